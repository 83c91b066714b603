import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from lit_sr import SearchConfig, Structure
from lit_sr.expression.formula import Apply, Constant, PowerLaw, columns, walk
from lit_sr.expression.operators import ADD, COS, EXP, LOG, MUL, SIN, SQRT, named
from lit_sr.expression.rows import Rows
from lit_sr.search.guide import Guide
from lit_sr.search.network import Network
from lit_sr.search.priors import MaxLength, default_priors
from lit_sr.search.sampler import GUIDED, Sampler
from lit_sr.search.starts import Starts
from lit_sr.search.vocabulary import Vocabulary

OPERATORS = [named(name) for name in SearchConfig().operators]


def make(priors, structure=None, width=4, seed=0):
    X = np.random.default_rng(seed).uniform(-1, 3, (50, width))
    rows = Rows.of(X, X[:, 0])
    vocabulary = Vocabulary(OPERATORS, rows)
    network = Network(8, torch.Generator().manual_seed(seed))
    return Sampler(network, vocabulary, Guide(vocabulary, structure), priors), Starts(
        vocabulary, rows
    )


def draw(sampler, starts, count, limit, seed=0):
    random = np.random.default_rng(seed)
    samples = sampler.sample(count, limit, random)
    programs = starts.programs(samples, sampler.guide, random)
    return samples, [programs.formula(row) for row in range(len(samples.lengths))]


def below(formula, *operators):
    return [n for n in walk(formula) if isinstance(n, Apply) and n.operator in operators]


@settings(max_examples=20)
@given(st.integers(1, 25), st.integers(1, 12), st.integers(0, 99))
def test_every_sample_is_complete_and_obeys_the_hard_priors(limit, width, seed):
    sampler, starts = make(default_priors(limit), width=width, seed=seed)
    sampler.network.scores.data.normal_(generator=torch.Generator().manual_seed(seed))
    samples, formulas = draw(sampler, starts, 100, limit, seed)
    assert len(formulas) == 100
    assert [len(list(walk(formula))) for formula in formulas] == samples.lengths.tolist()
    assert samples.lengths.max() <= limit
    for formula in formulas:
        assert not any(below(node.arguments[0], SIN, COS) for node in below(formula, SIN, COS))
        for node in below(formula, *OPERATORS):
            kinds = {type(argument) for argument in node.arguments}
            redundant = kinds == {Constant} or (node.operator is MUL and kinds == {PowerLaw})
            assert not redundant or len(list(walk(formula))) == limit
        assert not any(
            getattr(n.arguments[0], "operator", None) is LOG for n in below(formula, EXP)
        )


def test_the_network_sees_the_true_parent_and_sibling():
    sampler, starts = make(default_priors(15))
    samples, _ = draw(sampler, starts, 200, 15)
    none, arity = len(sampler.vocabulary), sampler.vocabulary.arity
    for tokens, length, seen in zip(
        samples.tokens, samples.lengths, samples.observations, strict=True
    ):
        expected = []

        def descend(parent, sibling, tokens=tokens, expected=expected):
            token, first = tokens[len(expected)], none
            expected.append([parent, sibling])
            for _ in range(arity[token]):
                first = descend(token, first)
            return token

        descend(none, none)
        assert (seen[:length, :2] % (none + 1)).tolist() == expected


def test_replayed_probabilities_are_the_frequencies_of_sampling():
    sampler, _ = make([MaxLength(2)], width=1)
    sampler.network.scores.data.normal_(0, 0.5, generator=torch.Generator().manual_seed(0))
    samples = sampler.sample(40_000, 2, np.random.default_rng(0))
    _, first, counts = np.unique(samples.tokens, axis=0, return_index=True, return_counts=True)
    replay = sampler.replay(samples.take(first))
    probability = (replay.log_probability * replay.mask).sum(dim=1).exp().detach().numpy()
    assert probability.sum() == pytest.approx(1, abs=1e-3)
    assert (np.abs(counts - 40_000 * probability) < 5 * np.sqrt(counts)).all()


def test_a_sample_that_meets_a_dead_end_is_dropped():
    def nothing_under_a_sum(drafts):
        is_sum = np.append(drafts.vocabulary.among(ADD), False)[drafts.parent]
        return np.where(is_sum, -np.inf, 0)[:, None]

    _, formulas = draw(*make([MaxLength(9), nothing_under_a_sum]), 300, 9)
    assert 0 < len(formulas) < 300
    assert not any(below(formula, ADD) for formula in formulas)


def test_the_tree_is_a_strong_prior_but_a_soft_one():
    left, right = Structure("leaf", (0, 2), ("a", "c")), Structure("leaf", (1,), ("b",))
    tree = Structure.over("sqrt", [Structure.over("add", [left, right])])

    def follows(formula):
        sums = [root.arguments[0] for root in below(formula, SQRT)]
        parts = [s.arguments for s in sums if isinstance(s, Apply) and s.operator is ADD]
        return any({0} <= columns(p) <= {0, 2} and columns(q) == {1} for p, q in parts)

    guided = draw(*make(default_priors(20), tree), 1000, 20)[1]
    unguided = draw(*make(default_priors(20)), 1000, 20)[1]
    assert 0.15 < np.mean([follows(formula) for formula in guided]) < GUIDED
    assert np.mean([follows(formula) for formula in unguided]) < 0.005
    assert any(3 in columns(formula) for formula in guided)


def test_one_set_of_weights_serves_any_number_of_columns():
    narrow, _ = make(default_priors(9), width=2)
    wide, starts = make(default_priors(9), width=30)
    wide.network = narrow.network
    assert set().union(*map(columns, draw(wide, starts, 300, 9)[1])) == set(range(30))

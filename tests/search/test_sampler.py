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
from lit_sr.search.parts import Parts
from lit_sr.search.priors import max_length
from lit_sr.search.sampler import Sampler
from lit_sr.search.starts import Starts
from lit_sr.search.vocabulary import Vocabulary

SETTINGS = SearchConfig(hidden=8)
OPERATORS, PRIORS = [named(name) for name in SETTINGS.operators], Parts.of(SETTINGS).priors


def make(priors, limit, structure=None, width=4, seed=0, settings=SETTINGS):
    X = np.random.default_rng(seed).uniform(-1, 3, (50, width))
    rows = Rows.of(X, X[:, 0])
    vocabulary = Vocabulary(settings, rows)
    network = Network(settings, torch.Generator().manual_seed(seed))
    sampler = Sampler(network, vocabulary, Guide(vocabulary, structure), priors, limit, guided=0.7)
    return sampler, Starts(vocabulary, rows)


def draw(sampler, starts, count, seed=0):
    random = np.random.default_rng(seed)
    samples = sampler.sample(count, random)
    samples = samples.take(np.flatnonzero(samples.complete))
    programs = starts.programs(samples, sampler.guide, random, ~samples.complete)
    return samples, [programs.formula(row) for row in range(len(samples.lengths))]


def below(formula, *operators):
    return [n for n in walk(formula) if isinstance(n, Apply) and n.operator in operators]


@settings(max_examples=20)
@given(st.integers(1, 25), st.integers(1, 12), st.integers(0, 99))
def test_every_sample_is_complete_and_obeys_the_hard_priors(limit, width, seed):
    sampler, starts = make(PRIORS, limit, width=width, seed=seed)
    sampler.network.scores.data.normal_(generator=torch.Generator().manual_seed(seed))
    samples, formulas = draw(sampler, starts, 100, seed)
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
    sampler, starts = make(PRIORS, 15)
    samples, _ = draw(sampler, starts, 200)
    none, arity = len(sampler.vocabulary), sampler.vocabulary.arity
    observations = samples.seen.rows.numpy()[samples.draws]
    for tokens, length, seen in zip(samples.tokens, samples.lengths, observations, strict=True):
        expected = []

        def descend(parent, sibling, tokens=tokens, expected=expected):
            token, first = tokens[len(expected)], none
            expected.append([parent, sibling])
            for _ in range(arity[token]):
                first = descend(token, first)
            return token

        descend(none, none)
        assert (seen[:length, :2] % (none + 1)).tolist() == expected


@pytest.mark.parametrize("cell", ["gru", "lstm"])
def test_replayed_probabilities_are_the_frequencies_of_sampling(cell):
    observes = ["parent", "sibling", "previous", "dangling"]
    settings = SearchConfig(["add", "sin", "exp"], cell=cell, hidden=8, observes=observes)
    sampler, _ = make([max_length], 3, width=1, settings=settings)
    sampler.network.scores.data.normal_(0, 0.5, generator=torch.Generator().manual_seed(0))
    samples = sampler.sample(40_000, np.random.default_rng(0))
    _, first, counts = np.unique(samples.tokens, axis=0, return_index=True, return_counts=True)
    replay = sampler.replay(samples.take(first))
    probability = (replay.log_probability * replay.mask).sum(dim=1).exp().detach().numpy()
    assert probability.sum() == pytest.approx(1, abs=1e-3)
    assert (np.abs(counts - 40_000 * probability) < 5 * np.sqrt(counts)).all()


def test_a_sample_that_meets_a_dead_end_is_discarded():
    def nothing_under_a_sum(drafts):
        is_sum = np.append(drafts.vocabulary.among(ADD), False)[drafts.parent]
        return np.where(is_sum, -np.inf, 0)[:, None]

    _, formulas = draw(*make([max_length, nothing_under_a_sum], 9), 300)
    assert 0 < len(formulas) < 300
    assert not any(below(formula, ADD) for formula in formulas)


def test_the_tree_is_a_strong_prior_but_a_soft_one():
    left, right = Structure("leaf", (0, 2), ("a", "c")), Structure("leaf", (1,), ("b",))
    tree = Structure.over("sqrt", [Structure.over("add", [left, right])])

    def follows(formula):
        sums = [root.arguments[0] for root in below(formula, SQRT)]
        parts = [s.arguments for s in sums if isinstance(s, Apply) and s.operator is ADD]
        return any({0} <= columns(p) <= {0, 2} and columns(q) == {1} for p, q in parts)

    guided = draw(*make(PRIORS, 20, tree), 1000)[1]
    unguided = draw(*make(PRIORS, 20), 1000)[1]
    assert 0.15 < np.mean([follows(formula) for formula in guided]) < 0.7
    assert np.mean([follows(formula) for formula in unguided]) < 0.005
    assert any(3 in columns(formula) for formula in guided)


def test_one_set_of_weights_serves_any_number_of_columns():
    narrow, _ = make(PRIORS, 9, width=2)
    wide, starts = make(PRIORS, 9, width=30)
    wide.network = narrow.network
    assert set().union(*map(columns, draw(wide, starts, 300)[1])) == set(range(30))


def test_a_named_constant_is_one_number_wherever_it_appears(random):
    settings = SearchConfig(["add", "mul"], power_laws=False, constants=2, numbers=[7.0])
    sampler, starts = make([max_length], 9, settings=settings)
    samples = sampler.sample(200, random)
    programs = starts.programs(samples, sampler.guide, random, scattered=samples.complete)
    words = np.array(sampler.vocabulary.names("abcd"))[samples.tokens]
    for row, length in enumerate(samples.lengths):
        numbers = {}
        for word, node in zip(words[row, :length], walk(programs.formula(row)), strict=True):
            if isinstance(node, Constant):
                numbers.setdefault(word, set()).add((node.value, node.free))
        assert numbers.pop("7", {(7, False)}) == {(7, False)}
        assert len(set().union(*numbers.values())) == len(numbers)

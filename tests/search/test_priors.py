import numpy as np
import pint
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from lit_sr import Policy, Structure, TableDataModule, preset
from lit_sr.data.dimensions import Dimensions
from lit_sr.search.drafts import Drafts
from lit_sr.search.priors import branch_length, soft_length

REGISTRY = pint.UnitRegistry()
UNITS = ["1", "m", "s", "kg", "m/s", "N", "J", "m**2", "1/s"]
UNDOES = {"exp": "log", "log": "exp", "sqrt": "square", "square": "sqrt"}
UNDOES |= {"neg": "neg", "inverse": "inverse"}


def prepared(method, units=None, target=None, structure=None, seed=0):
    names = list(units or "ab")
    X = np.random.default_rng(seed).uniform(1, 3, (20, len(names)))
    dimensions = units and Dimensions.of(names, units, target)
    policy = Policy(preset(method).search, structure, dimensions, seed=seed)
    policy.network.scores.data.normal_(
        0, 0.3 * bool(seed), generator=torch.Generator().manual_seed(seed)
    )
    policy.prepare(TableDataModule(X, X[:, 0]).train_batch)
    return policy, policy.vocabulary.names(names)


def trees(policy, words, count=300):
    """The complete samples, as nested lists."""
    samples = policy.sampler.sample(count, policy.random)

    def read(tokens):
        token = next(tokens)
        return [words[token], *(read(tokens) for _ in range(policy.vocabulary.arity[token]))]

    for tokens, length in zip(*(part[samples.complete] for part in samples[:2]), strict=True):
        remaining = iter(tokens[:length])
        yield read(remaining)
        assert next(remaining, None) is None


def nodes(tree):
    return [tree, *(node for child in tree[1:] for node in nodes(child))]


def depth(tree, family):
    return (tree[0] in family) + max((depth(child, family) for child in tree[1:]), default=0)


def dimension(tree, units):
    """By pint's own arithmetic."""
    word, (a, b, *_) = tree[0], [*(dimension(child, units) for child in tree[1:]), None, None]
    if word in ("add", "sub"):
        assert a == b
        return a
    if word in ("mul", "div"):
        return a * b if word == "mul" else a / b
    if power := {"neg": 1, "inverse": -1, "square": 2, "sqrt": 0.5}.get(word):
        return a**power
    assert not a
    return REGISTRY.parse_units(units.get(word, "1")).dimensionality


@settings(max_examples=15)
@given(st.lists(st.sampled_from(UNITS), min_size=1, max_size=5), st.integers(1, 99))
def test_paper_1s_samples_obey_every_hard_prior(chosen, seed):
    units = {f"x{j}": unit for j, unit in enumerate(["m", *chosen])}
    target = f"m * ({chosen[0]}) / ({chosen[-1]})**2"
    found = list(trees(*prepared("structure_prior", units, target, seed=seed)))
    assert len(found) > 150
    for tree in found:
        assert dimension(tree, units) == REGISTRY.parse_units(target).dimensionality
        assert len(nodes(tree)) <= 50 and depth(tree, ("sin", "cos")) <= 2
        assert depth(tree, ("exp",)) <= 1 and depth(tree, ("log",)) <= 1
        assert all(node[1][0] != UNDOES[node[0]] for node in nodes(tree) if node[0] in UNDOES)


@settings(max_examples=10)
@given(st.integers(1, 99))
def test_paper_2s_samples_obey_its_masks(seed):
    found = list(trees(*prepared("decoupled_clip", seed=seed)))
    assert len(found) == 300
    for node in (node for tree in found for node in nodes(tree) if node[1:]):
        assert len(nodes(node)) <= 16
        assert {child[0] for child in node[1:]} != {"const"}
        assert (node[0], node[1][0]) not in (("exp", "log"), ("log", "exp"))


def after(policy, words, text):
    guide = policy.sampler.guide
    drafts = Drafts(policy.vocabulary, guide, np.array([guide.root]), 50)
    for word in text.split():
        drafts.append(np.array([words.index(word)]), np.array([True]))
    return drafts


@pytest.mark.parametrize(
    ("text", "word", "allowed"),
    [
        ("", "L", False),
        ("", "sin", False),
        ("sqrt div L", "g", True),
        ("sqrt div L", "L", False),
        ("add t", "t", True),
        ("add t", "const1", False),
        ("mul t cos", "t", False),
        ("mul t cos div L", "L", True),
        ("div add L", "g", False),
        ("div mul square t t mul t", "t", True),
        ("div add L", "unknown", True),
        ("mul unknown", "g", True),
    ],
)
def test_dimensional_analysis(text, word, allowed):
    units = {"L": "km", "g": "m/s**2", "t": "ms", "unknown": None}
    policy, words = prepared("structure_prior", units, "s")
    logits = sum(prior(after(policy, words, text)) for prior in policy.priors)
    assert np.isfinite(logits[0, words.index(word)]) == allowed


def test_the_network_sees_the_units_around_a_token():
    policy, words = prepared("structure_prior", {"L": "m", "g": "m/s**2"}, "s")
    assert after(policy, words, "sqrt div L").units.tolist() == [[[0, 2], [1, 0], [1, -2]]]


@pytest.mark.parametrize(
    ("text", "word", "needed"),
    [("", "sqrt", 3), ("", "div", 4), ("sqrt div", "L", 1), ("sqrt div", "g", 4), ("", "add", 8)],
)
def test_the_look_ahead_knows_the_shortest_ending(text, word, needed):
    """A time is sqrt(L/g), or sqrt(L)/sqrt(g). After "sqrt div g", g**2/L is left."""
    policy, words = prepared("structure_prior", {"L": "m", "g": "m/s**2"}, "s")
    assert after(policy, words, text).tokens_needed()[0, words.index(word)] == needed


def test_the_length_prior_is_a_gaussian_on_the_shortest_ending():
    policy, words = prepared("structure_prior")
    logits = dict(zip(words, soft_length(after(policy, words, "sin sin"), 4, 2, 0)[0], strict=True))
    assert (logits["a"], logits["exp"], logits["add"]) == (-1 / 4, 0, -1 / 4)


def test_each_leaf_of_the_tree_has_its_own_length_prior():
    leaves = [Structure("leaf", (0,), ("a",)), Structure("leaf", (1,), ("b",))]
    policy, words = prepared("structure_prior", structure=Structure.over("add", leaves))

    def logit(text, word):
        return branch_length(after(policy, words, text), scale=1)[0, words.index(word)]

    assert logit("", "a") == logit("add", "sin") == logit("add sin", "a") == 0
    assert logit("add sin sin sin", "a") == -2
    assert logit("add", "a") == logit("add sin sin sin a", "b") == -1 / 2

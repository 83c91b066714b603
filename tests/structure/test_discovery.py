import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from lit_sr import Structure, StructureConfig, discover_structure
from lit_sr.benchmark.challenges import Challenge
from lit_sr.data.table import Table
from lit_sr.expression.formula import evaluate
from lit_sr.expression.text import parse
from lit_sr.structure.discovery import Discovery
from lit_sr.structure.fitting import Fitter
from lit_sr.tracking.printing import format_structure

QUICK = StructureConfig(precision=1e-3, iterations=80)


def sample(law, names="ab", noise=0.0, rows=1600, low=0.3, high=2.0):
    random = np.random.default_rng(1)
    X = random.uniform(low, high, (rows, len(names)))
    y = evaluate(parse(law, names), X)
    y = y + noise * np.sqrt(np.mean(y**2)) * random.normal(size=rows)
    return pd.DataFrame(X, columns=list(names)), y


def discover(*arguments, **options):
    return discover_structure(*sample(*arguments, **options), settings=QUICK)


@pytest.mark.parametrize("noise", [0, 0.01])
@pytest.mark.parametrize(
    ("law", "expected"),
    [
        ("sin(2*a) + b**2", "f(a) + f(b)"),
        ("sin(2*a)*exp(b)", "f(a) * f(b)"),
        ("sin(2*a)*exp(b) + 3", "f(a) * f(b) + const"),
        ("1/(a**2 + b)", "inverse(f(a) + f(b))"),
        ("(a - b)**2", "square(f(a) + f(b))"),
        ("sqrt(a**3 + b**2)", "sqrt(f(a) + f(b))"),
        ("log(a**3 + b**2)", "log(f(a) + f(b))"),
        ("exp(-a*b)", "exp(f(a) * f(b))"),
        ("3*cos(2*a + b)", "cos(f(a) + f(b))"),
        ("a*sin(a + b)", "f(a, b)"),
    ],
)
def test_each_kind_of_split(law, expected, noise):
    assert str(discover(law, noise=noise)) == expected


def test_a_link_is_learned_where_no_wrapper_fits():
    tree = discover("a - 2*b + tanh(4*(a - 2*b + 1))", noise=0.001)
    assert (tree.op, tree.children[0].formula) == ("link", "a - 2*b")


def test_it_recurses_and_the_leaves_put_together_give_the_law():
    X, y = sample("a*b**2 + 2*sqrt(c**2 + d**2)", "abcd")
    tree = discover_structure(X, y, settings=QUICK)
    assert str(tree) == "f(a) * f(b) + sqrt(f(c) + f(d))"
    assert [tree.children[0].formula, tree.children[1].children[0].formula] == [
        "a*b**2",
        "c**2 + d**2",
    ]

    def value(node):
        if node.op == "leaf":
            return node.table()["value"].to_numpy()
        below = np.array([value(child) for child in node.children])
        combine = {"add": below.sum, "mul": below.prod, "sqrt": lambda axis: np.sqrt(below[0])}
        return node.shift + node.scale * combine[node.op](axis=0)

    a, b, c, d = (leaf.table().iloc[:, 0] for leaf in tree.leaves())
    np.testing.assert_allclose(value(tree), a * b**2 + 2 * np.hypot(c, d), rtol=0.02)
    stored = json.loads(json.dumps(tree.to_dict(), allow_nan=False))
    assert Structure.from_dict(stored) == tree


@pytest.mark.parametrize(
    ("compound", "spellings"),
    [
        ("a - b", {"a - b", "b - a"}),
        ("a/b**2", {"a/b**2", "b/sqrt(a)"}),
        ("a**2 + b**2", {"a**2 + b**2"}),
        ("a*b/d", {"a*b/d", "d/(a*b)"}),
    ],
)
def test_compound_variables(compound, spellings):
    tree = discover(f"c*sin(c + ({compound})/2)", "abcd", rows=3000, low=1)
    assert tree.op == "leaf"
    [found] = tree.compounds
    assert found.formula in spellings


def test_idle_columns_are_dropped_and_the_noise_is_estimated():
    tree = discover("c*sin(2*k) + 4*m", "abcdefghijklmn", noise=0.05)
    assert str(tree) == "f(c) * f(k) + f(m)"
    assert tree.evidence["unused"] == list("abdefghijln")
    assert tree.evidence["relative_noise"] == pytest.approx(0.05, rel=0.15)


def test_the_order_and_the_units_of_the_columns_change_nothing():
    X, y = sample("a*(b + c**2)", "abc", noise=0.02)
    plain = discover_structure(X, y, settings=QUICK)
    moved = discover_structure(X[["c", "a", "b"]] * [1e-20, 3e7, 1e20], 1e-13 * y, settings=QUICK)
    assert str(plain) == "f(a) * (f(b) + f(c))"
    assert str(moved) == "(f(c) + f(b)) * f(a)"
    assert moved.evidence["z"] == pytest.approx(plain.evidence["z"], rel=1e-6)


@pytest.mark.parametrize(("rows", "noise"), [(20, 0.0), (120, 0.2)])
def test_it_cannot_tell_from_too_few_rows(rows, noise):
    tree = discover("a + b", rows=rows, noise=noise)
    assert (tree.op, tree.evidence["verdict"]) == ("leaf", "cannot tell")
    assert "rows" in format_structure(tree)


def test_a_power_law_over_many_decades(random):
    X = 10 ** random.uniform(-3, 3, (2000, 3))
    tree = discover_structure(X, X[:, 0] * X[:, 1] / X[:, 2] ** 2, settings=QUICK)
    assert str(tree) == "f(x0) * f(x1) * f(x2)"


@pytest.mark.parametrize("scatter", [0.03, 0.13])
def test_it_cannot_tell_between_correlated_columns(scatter, random):
    a = random.uniform(0.5, 2, 1000)
    b = a + random.normal(0, scatter, 1000)
    y = a * np.log(a + b) + random.normal(0, 0.05, 1000)
    tree = discover_structure(np.column_stack([a, b]), y, settings=QUICK)
    assert (tree.op, tree.evidence["verdict"]) == ("leaf", "cannot tell")
    assert "correlated" in tree.evidence["reason"]


@pytest.mark.parametrize("spread", [0, 1])
def test_a_target_that_depends_on_nothing(spread, random):
    tree = discover_structure(random.normal(size=(400, 3)), random.normal(2, spread, 400))
    assert (tree.variables, tree.evidence["verdict"]) == ((), "no structure")


@pytest.mark.parametrize("law", ["a + sin(40*b)", "sin(25*a*b)"])
def test_an_effect_too_fast_for_the_nets_is_not_called_absent(law):
    tree = discover(law, rows=4000)
    assert tree.variables == ("a", "b")
    assert tree.op == "add" or tree.evidence["verdict"] != "split"


def test_when_its_work_runs_out_it_returns_the_tree_so_far():
    table = Table.of(*sample("a*b + c*d", "abcd"))
    none, some, enough = (Discovery(table, Fitter(QUICK, work=work)).run() for work in (0, 0.3, 99))
    assert (str(none), none.evidence["verdict"]) == ("f(a, b, c, d)", "cannot tell")
    assert some.op == "add"
    assert "cannot tell" in [part.evidence["verdict"] for part in some.children]
    assert str(enough) == "f(a) * f(b) + f(c) * f(d)"


@pytest.mark.parametrize(
    "challenge",
    [
        Challenge("x1 + x2**2", "add", "1 | 2"),
        Challenge("x1*x2 + 1", "mul", "1 | 2"),
        Challenge("sqrt(x1**2 + x2**2)", "nested add", "1 | 2"),
        Challenge("x1*sin(x1 + x2)", "none", "1 2"),
    ],
    ids=lambda challenge: challenge.kind,
)
def test_the_printed_test(challenge):
    X, y = replace(challenge, rows=2000).sample(0, noise=0.01)
    tree = discover_structure(X, y, settings=StructureConfig(test="printed"))
    assert challenge.judge(tree) == "right"

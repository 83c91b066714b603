import re
from itertools import combinations

import numpy as np
import pytest
import sympy as sp
from scipy.sparse.csgraph import connected_components

from lit_sr import Structure
from lit_sr.benchmark.challenges import TABLE_4, TABLE_5, Challenge
from lit_sr.benchmark.composed import composed_laws
from lit_sr.benchmark.config import ProblemsConfig
from lit_sr.benchmark.problems import choose
from lit_sr.cli import main
from lit_sr.expression.symbolic import to_sympy
from lit_sr.expression.text import parse


def groups_by_sympy(challenge):
    """The groups of variables that the exact derivatives tie together, for the challenge's kind."""
    X, y = challenge.sample(0, 0.0)
    assert np.isfinite(y).all()
    x = sp.symbols(f"x1:{X.shape[1] + 1}")
    f = to_sympy(parse(challenge.formula, list(map(str, x))), x)
    tied = np.zeros((len(x), len(x)), bool)
    for (i, a), (j, b) in combinations(enumerate(x), 2):
        # Each is a sum of a function without a and one without b, if the two can be parted.
        inner = {"add": f, "mul": sp.log(f**2)}.get(
            challenge.kind, sp.log((f.diff(a) / f.diff(b)) ** 2)
        )
        at, corners = sp.lambdify(x, inner), np.repeat(X[None, :5], 4, axis=0)
        corners[[1, 3], :, i], corners[2:, :, j] = X[5:10, i], X[5:10, j]
        values = [at(*corner.T) for corner in corners]
        tied[i, j] = np.abs(values[0] - values[1] - values[2] + values[3]).max() > 1e-7
    count, labels = connected_components(tied, directed=False)
    return sorted(tuple(np.flatnonzero(labels == k)) for k in range(count))


@pytest.mark.parametrize(
    "challenge", [*TABLE_4, *TABLE_5, *composed_laws(24, 0)], ids=lambda c: c.kind
)
def test_each_laws_stated_split_is_true(challenge):
    groups = groups_by_sympy(challenge)
    if challenge.kind.startswith("nested"):  # This criterion is only necessary: it may part more.
        assert all(any(set(g) <= set(stated) for stated in challenge.partition) for g in groups)
    else:
        assert groups == challenge.partition


@pytest.mark.parametrize("problem", choose("nonseparable", ProblemsConfig()), ids=lambda p: p.name)
def test_the_nonseparable_laws_have_no_split(problem):
    formula = re.sub(r"\b[xyz]\b", lambda name: f"x{'xyz'.index(name[0]) + 1}", problem.formula)
    everything = "1 2 3"[: 2 * len(problem.variables) - 1]
    for kind in ("add", "mul", "nested add"):
        assert len(groups_by_sympy(Challenge(formula, kind, everything))) == 1


@pytest.mark.parametrize(
    ("op", "groups", "verdict"),
    [
        ("add", [(0, 1), (2,), (3,)], "right"),
        ("mul", [(0, 1), (2,), (3,)], "missed"),
        ("add", [(0, 1), (2, 3)], "missed"),
        ("add", [(0,), (1, 2, 3)], "false split"),
    ],
)
def test_the_judge(op, groups, verdict):
    tree = Structure.over(op, [Structure("leaf", g, tuple(map(str, g))) for g in groups])
    assert Challenge("x1*x2 + x3 + x4", "add", "1 2 | 3 | 4").judge(tree) == verdict


def test_the_command_runs_a_suite_on_workers(capsys):
    assert main(["benchmark", "separability", "--suites=[composed]", "--laws=2", "--n_jobs=1"]) == 0
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["RIGHT,", "%", "100.0"] in lines and ["false", "splits", "0.0"] in lines

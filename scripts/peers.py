"""Recovery beside pyoperon and RILS-ROLS: the same Feynman tables, one core each, SRBench's rule.

    pip install ".[benchmark]" pybind11 && pip install --no-build-isolation rils-rols
    python scripts/peers.py --laws 29
    python scripts/peers.py --laws 8 --simple    # the time to a short law, beside RILS-ROLS

The peers get ten times as long. They see 1,000 of the 10,000 rows, which lets them try ten times as
many formulas: on clean data, they lose nothing by it. Any member of pyoperon's front counts.
"""

import argparse
import contextlib
import io
import time

import numpy as np
import pandas as pd
import sympy as sp

from lit_sr import SymbolicRegressor
from lit_sr.benchmark.config import ProblemsConfig
from lit_sr.benchmark.problems import choose
from lit_sr.config import DataConfig
from lit_sr.errors import InputError
from lit_sr.expression.equivalence import Judge
from lit_sr.expression.symbolic import write
from lit_sr.expression.text import parse

PEER_ROWS = 1000


def lit_sr(X, y, seconds: float, seed: int):
    model = SymbolicRegressor(max_seconds=seconds, n_jobs=1, random_state=seed).fit(X, y)
    return model, [model.sympy()]


def operon(X, y, seconds: float, seed: int, noise: float = 1.0):
    """Its choice by description length, which needs the noise, and then its whole front."""
    from pyoperon.sklearn import SymbolicRegressor as Operon

    model = Operon(
        allowed_symbols="add,sub,mul,div,sqrt,square,exp,log,sin,cos,tanh,constant,variable",
        objectives=["r2", "length"],
        model_selection_criterion="minimum_description_length",
        uncertainty=[noise],
        optimizer_iterations=5,
        generations=10**6,
        max_evaluations=2**31 - 1,
        max_time=int(seconds),
        n_threads=1,
        random_state=seed,
    ).fit(np.asfortranarray(X), y)
    names = [f"x{j}" for j in range(X.shape[1])]
    trees = [model.model_, *(entry["tree"] for entry in model.pareto_front_)]
    return model, [sp.sympify(model.get_model_string(tree, 12, names)) for tree in trees]


def rils_rols(X, y, seconds: float, seed: int, calls: int = 10**9):
    from rils_rols.rils_rols import RILSROLSRegressor

    with contextlib.redirect_stdout(io.StringIO()):
        model = RILSROLSRegressor(max_fit_calls=calls, max_time=seconds, random_state=seed)
        model.fit(np.ascontiguousarray(X), y)
    return model, [model.model_simp]


def recovers(judge: Judge, found: sp.Expr) -> bool:
    try:
        return judge(parse(write(found), [f"x{j}" for j in range(judge.X.shape[1])])).symbolic
    except InputError:  # It holds something that is not real.
        return False


def simple_laws(count: int, seed: int) -> None:
    """RILS-ROLS gets its default budget, and then the least power of two with which it succeeds."""
    drawn, runs = ProblemsConfig(count=count, max_complexity=8, rows=PEER_ROWS), {}
    for problem in choose("feynman116", drawn):
        training, test = problem.tables(drawn, DataConfig(), seed)
        judge = Judge(problem.law(), test.X)

        def seconds(tool, *options, training=training, judge=judge) -> float:
            """The second of two runs, or NaN for a miss."""
            for _ in range(2):
                start = time.perf_counter()
                _, [found] = tool(training.X, training.y, 60, seed, *options)
                elapsed = time.perf_counter() - start
            return elapsed if recovers(judge, found) else np.nan

        budgets = (seconds(rils_rols, 2**power) for power in range(3, 17))
        runs[problem.name] = {
            "lit_sr": seconds(lit_sr),
            "RILS-ROLS": seconds(rils_rols, 100_000),
            "its least budget": next((t for t in budgets if t > 0), np.nan),
        }
    table = pd.DataFrame(runs).T
    print(table.round(3), table.median().round(3), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--laws", type=int, default=116, help="evenly spaced by complexity")
    parser.add_argument("--seconds", type=float, default=2.0, help="lit_sr's limit")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--simple", action="store_true")
    options = parser.parse_args()
    if options.simple:
        simple_laws(options.laws, options.seed)
        return

    drawn, runs = ProblemsConfig(count=options.laws), []
    for problem in choose("feynman116", drawn):
        training, test = problem.tables(drawn, DataConfig(), options.seed)
        judge = Judge(problem.law(), test.X)
        for tool, rows, factor in (
            (lit_sr, None, 1),
            (operon, PEER_ROWS, 10),
            (rils_rols, PEER_ROWS, 10),
        ):
            start = time.perf_counter()
            _, found = tool(
                training.X[:rows], training.y[:rows], factor * options.seconds, options.seed
            )
            seconds = time.perf_counter() - start
            recovered = any(recovers(judge, formula) for formula in found)
            runs.append((problem.name, tool.__name__, recovered, round(seconds, 2)))
            print(*runs[-1], flush=True)
    table = pd.DataFrame(runs, columns=["law", "tool", "recovered", "seconds"])
    print(table.groupby("tool").agg({"recovered": "sum", "seconds": ["median", "sum"]}))


if __name__ == "__main__":
    main()

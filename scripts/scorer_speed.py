"""Time the scorer beside pyoperon's, on the same formulas, starting values and rows.

    pip install ".[benchmark]" && python scripts/scorer_speed.py

Operon's own generator draws the formulas. Each of its variables carries a fitted weight, which
costs us two more nodes. Formulas that are not finite at the start are left out, since both
libraries give up on those at once. Operon works in float32 and lit_sr in float64.
"""

import argparse
import time
from collections.abc import Callable

import numpy as np
import pyoperon as operon
from rich import box, console, table

from lit_sr import Policy, TableDataModule
from lit_sr.expression.formula import Constant, Formula, Variable, apply, evaluate
from lit_sr.expression.least_squares import Effort
from lit_sr.expression.operators import MUL, named
from lit_sr.expression.programs import Programs
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import Scorer
from lit_sr.trainers import steady_process

COLUMNS = 5
SYMBOLS = ("Add", "Sub", "Mul", "Div", "Exp", "Log", "Sin", "Cos", "Sqrt", "Constant", "Variable")


class Operon:
    """Operon's objects hold raw pointers to each other, so this keeps them all alive."""

    def __init__(self, X: np.ndarray, y: np.ndarray, iterations: int) -> None:
        self.values = np.asfortranarray(np.column_stack([X, y]), np.float32)
        self.data = operon.Dataset(self.values)
        *inputs, target = sorted(self.data.Variables, key=lambda variable: variable.Index)
        self.columns = {variable.Hash: variable.Index for variable in inputs}
        self.problem = operon.Problem(self.data)
        self.problem.TrainingRange = self.problem.TestRange = operon.Range(0, len(y))
        self.problem.Target, self.problem.InputHashes = target, list(self.columns)
        self.problem.ConfigurePrimitiveSet(sum(int(getattr(operon.NodeType, s)) for s in SYMBOLS))
        self.primitives = self.problem.PrimitiveSet
        self.dispatch = operon.DispatchTable()
        self.solver = operon.LMOptimizer(self.dispatch, self.problem, iterations)
        self.optimizer = operon.CoefficientOptimizer(self.solver)
        self.random = operon.RandomGenerator(0)

    def draw(self, length: int) -> operon.Tree:
        creator = operon.BalancedTreeCreator(self.primitives, list(self.columns), 0.0)
        tree = creator(self.random, length, 1, 100)
        initializer = operon.NormalCoefficientInitializer()
        initializer.ParameterizeDistribution(1, 0.5)
        initializer(self.random, tree)
        return tree

    def translate(self, tree: operon.Tree) -> Formula:
        stack: list[Formula] = []
        for node in tree.Nodes:  # Postfix, with the first argument last.
            if node.IsConstant:
                stack.append(Constant(node.Value))
            elif node.IsVariable:
                variable = Variable(self.columns[node.HashValue])
                stack.append(apply(MUL, Constant(node.Value), variable))
            else:
                arguments = [stack.pop() for _ in range(node.Arity)]
                stack.append(apply(named(node.Type.name.lower()), *arguments))
        return stack.pop()

    def fit(self, trees: list[operon.Tree]) -> list[operon.Tree]:
        return [self.optimizer(self.random, tree)[0] for tree in trees]


def policy_batch(X: np.ndarray, y: np.ndarray, count: int) -> Programs:
    """What the search itself races. Operon has no power-law leaf, so it cannot run these."""
    policy = Policy()
    policy.prepare(TableDataModule(X, y).train_batch)
    samples = policy.sampler.sample(count, policy.random)
    scattered = np.zeros(count, np.bool_)
    return policy.grader.starts.programs(samples, policy.sampler.guide, policy.random, scattered)


def rates(jobs: dict[str, Callable[[], object]], count: int, repeats: int) -> dict[str, float]:
    """Candidates a second: the median over rounds in which the jobs take turns."""
    seconds: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(repeats):
        for name, job in jobs.items():
            start = time.perf_counter()
            job()
            seconds[name].append(time.perf_counter() - start)
    return {name: count / np.median(times) for name, times in seconds.items()}


def compare(rows: int, options: argparse.Namespace) -> dict[str, str]:
    X = np.random.default_rng(0).uniform(1, 5, (rows, COLUMNS))
    y = X[:, 0] * X[:, 1] / (X[:, 2] + X[:, 3]) + np.sin(X[:, 4])
    peer = Operon(X, y, options.iterations)
    trees: list[operon.Tree] = []
    while len(trees) < options.formulas:
        tree = peer.draw(options.length)
        if np.abs(evaluate(peer.translate(tree), X)).max() < 1e6:
            trees.append(tree)
    starts = Programs.of([peer.translate(tree) for tree in trees])

    own = policy_batch(X, y, len(trees))

    def fresh(programs: Programs = starts) -> Programs:
        return programs._replace(constants=programs.constants.copy())

    one, two = (Scorer(Rows.of(X, y), threads) for threads in (1, 2))
    effort = Effort(rows, options.iterations, tolerance=0.0, solve_linear=False)

    their_fits = Programs.of([peer.translate(tree) for tree in peer.fit(trees)])
    their_losses = one.fit(their_fits, effort._replace(iterations=0))
    raced = fresh()
    one.race(raced)
    losses = {
        "pyoperon": their_losses,
        "racing off": one.fit(fresh(), effort),
        "racing on": one.fit(raced, effort._replace(iterations=0)),
    }
    jobs = {
        "pyoperon": lambda: peer.fit(trees),
        "racing off": lambda: one.fit(fresh(), effort),
        "racing on": lambda: one.race(fresh()),
        "racing on, the policy's formulas": lambda: one.race(fresh(own)),
        "racing off, 2 threads": lambda: two.fit(fresh(), effort),
        "racing on, 2 threads": lambda: two.race(fresh()),
    }
    rate = rates(jobs, len(trees), options.repeats)
    report = {}
    for name in jobs:
        base = name.removesuffix(", 2 threads") if "threads" in name else "pyoperon"
        report[name] = f"{rate[name]:,.0f}/s, {rate[name] / rate[base]:.2f}x {base}"
    for name, loss in losses.items():
        report[f"NMSE, {name}"] = f"median {np.median(loss):.3f}, best {loss.min():.4f}"
    return report


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--length", type=int, default=15, help="nodes in each of Operon's trees")
    parser.add_argument("--iterations", type=int, default=5, help="LM steps with racing off")
    parser.add_argument("--formulas", type=int, default=1000)
    parser.add_argument("--repeats", type=int, default=9)
    options = parser.parse_args()
    with steady_process():
        small, large = compare(1000, options), compare(10_000, options)
    report = table.Table("", "1,000 rows", "10,000 rows", box=box.SIMPLE)
    for name in small:
        report.add_row(name, small[name], large[name])
    console.Console(width=120).print(report)


if __name__ == "__main__":
    main()

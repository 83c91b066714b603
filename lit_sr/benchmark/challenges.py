"""Laws whose separability is known, and the judge of a discovered tree.

Tables 4 and 5 are those of "Recursive Structure Discovery as an Inductive Bias for Symbolic
Regression" (anonymous authors).
"""

import re
from dataclasses import dataclass

import numpy as np

from lit_sr.expression.formula import Array, evaluate
from lit_sr.expression.text import parse
from lit_sr.tree import Structure

RIGHT, MISSED, FALSE_SPLIT = "right", "missed", "false split"


@dataclass(frozen=True)
class Challenge:
    """A law in x1, x2, ..., sampled uniformly.

    Attributes:
        formula: The law.
        kind: add, mul, nested add, nested mul or none.
        groups: The variables' numbers in the finest top-level split, such as "1 | 2 3".
        low: The lower end of every variable's range.
        high: The upper end, for all or for each.
        rows: How many to sample.
        idle: How many more columns there are, which the law does not use.
    """

    formula: str
    kind: str
    groups: str
    low: float = 0.1
    high: float | tuple[float, ...] = 2.0
    rows: int = 10_000
    idle: int = 0

    @property
    def partition(self) -> list[tuple[int, ...]]:
        groups = (sorted(int(n) - 1 for n in group.split()) for group in self.groups.split("|"))
        return sorted(map(tuple, groups))

    def sample(self, seed: int, noise: float) -> tuple[Array, Array]:
        """X and y, with Gaussian noise of `noise` times the RMS of y (equation 36)."""
        random = np.random.default_rng(seed)
        width = len(re.findall(r"\d+", self.groups)) + self.idle
        X = random.uniform(self.low, self.high, (self.rows, width))
        y = evaluate(parse(self.formula, [f"x{i + 1}" for i in range(width)]), X)
        return X, y + noise * np.sqrt(np.mean(y**2)) * random.standard_normal(self.rows)

    def judge(self, tree: Structure) -> str:
        """A split is false if it parts variables that belong together."""
        kind, partition = top_split(tree)
        if kind != "none":
            home = {column: k for k, group in enumerate(partition) for column in group}
            if any(len({home[c] for c in group if c in home}) > 1 for group in self.partition):
                return FALSE_SPLIT
        # g(a * b) is also g(exp(log a + log b)), so either inner operator is right.
        same = kind == self.kind or (kind.startswith("nested") and self.kind.startswith("nested"))
        return RIGHT if same and partition == self.partition else MISSED


def top_split(tree: Structure) -> tuple[str, list[tuple[int, ...]]]:
    """The kind of the tree's first split, and its groups of columns."""
    nested = False
    while len(tree.children) == 1:
        nested |= tree.op != "offset"
        [tree] = tree.children
    if not tree.children:
        return "none", [tree.columns]
    return "nested " * nested + tree.op, sorted(child.columns for child in tree.children)


TABLE_5 = (
    Challenge("x1 + x2", "add", "1 | 2"),
    Challenge("x1*x2 + x3*x4", "add", "1 2 | 3 4"),
    Challenge("(x1 - x2)**2 + (x3 - x4)**2", "add", "1 2 | 3 4"),
    Challenge("x2*exp(-x1) + sin(x3*x4)", "add", "1 2 | 3 4"),
    Challenge("x1*x2", "mul", "1 | 2"),
    Challenge("x1/x2", "mul", "1 | 2"),
    Challenge("(x1 + x2)/(x3 + x4)", "mul", "1 2 | 3 4"),
    Challenge("(x1 + x2 + x3)*(x4 + x5 + x6)", "mul", "1 2 3 | 4 5 6"),
    Challenge("x2*exp(-x1)", "mul", "1 | 2"),
    Challenge("x1*x2**2", "mul", "1 | 2"),
    Challenge("exp(-x1)*cos(x2 + x3)", "mul", "1 | 2 3"),
    Challenge("x1*log(x2 + x3)", "mul", "1 | 2 3"),
    Challenge("exp(-x1)/(x2 + x3)", "mul", "1 | 2 3"),
    Challenge("log(x3 + x4)*cos(x1 + x2)", "mul", "1 2 | 3 4"),
    Challenge("(x1 + x2)**2*(x3 + x4)**2", "mul", "1 2 | 3 4"),
    Challenge("cos(x1 + x2)", "nested add", "1 | 2"),
    Challenge("(x1 + x2)**2", "nested add", "1 | 2"),
    Challenge("sqrt(x1 + x2)", "nested add", "1 | 2"),
    Challenge("sqrt((x1 + x2)**2 + (x3 + x4)**2)", "nested add", "1 2 | 3 4"),
    Challenge("sqrt(x1**2 + x2**2)", "nested add", "1 | 2"),
    Challenge("cos(x1*x2)", "nested mul", "1 | 2"),
    Challenge("x1*log(x1 + x2)", "none", "1 2"),
    Challenge("x3 + cos(x1 + x2)/(x2 + x3)", "none", "1 2 3"),
    # x3 stops short of a pole that would hold nearly all of the signal.
    Challenge("sqrt(x1**2/x2**2 + 1)/(x1*cos(x3)/x2 + 1)", "none", "1 2 3", high=(2, 2, 1.5)),
)

TABLE_4 = tuple(
    Challenge(formula, "mul", groups, high=1.0, rows=1000)
    for formula, groups in (
        ("x1*x2", "1 | 2"),
        ("exp(-x1)*x2", "1 | 2"),
        ("cos(x1)*atan(1/x2)", "1 | 2"),
        ("cos(1/x1)*sin(1/x2)", "1 | 2"),
        ("cos(x1*x2)/x3", "1 2 | 3"),
        ("exp(-x1*x2)*tan(x3)", "1 2 | 3"),
        ("(x1 + x2)*cos(x3*x4)", "1 2 | 3 4"),
        ("(x1 + x2)/(x3 + x4)", "1 2 | 3 4"),
        ("(x1 + x2)*(x3 + x4)", "1 2 | 3 4"),
        ("x1/x2*x3/x4", "1 | 2 | 3 | 4"),
        ("(x1 + x2)**2*(x3 + x4)**2", "1 2 | 3 4"),
        ("cos(x1 + x2)*log(x3 + x4)", "1 2 | 3 4"),
    )
)

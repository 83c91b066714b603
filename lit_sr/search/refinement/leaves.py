"""Solve each leaf of the tree alone, and assemble the law.

At first a leaf is solved on the values that its net learned. After that, it is solved on the values
that it must take for the rest of the assembled formula to fit the data, which are more precise.
"""

from collections.abc import Callable, Iterator
from itertools import cycle

import numpy as np

from lit_sr.expression.folding import fold
from lit_sr.expression.formula import (
    Constant,
    Formula,
    Variable,
    apply,
    chained,
    decimals,
    substituted,
)
from lit_sr.expression.operators import ADD, MUL, named
from lit_sr.expression.rows import Rows
from lit_sr.search.polish import Candidate, Polisher
from lit_sr.search.relations.holes import Hole
from lit_sr.search.shortest import ByDescription
from lit_sr.search.terms import Terms
from lit_sr.tree import Structure, Values

ROWS = 256
# A net's errors are smooth, and a long formula would fit them. This much noise, as a share of a
# leaf's spread, hides them.
BLUR = 0.005
LAPS = 3  # Around all the leaves, with nothing gained, before giving up.


type Solve = Callable[[Rows], Formula]
"""A short search on a table of its own."""


def assemblies(
    tree: Structure, archive: ByDescription, solve: Solve, random: np.random.Generator
) -> Iterator[Formula]:
    """The assembled law, and then that with each leaf solved again, for as long as that helps."""

    def polished(formula: Formula) -> Candidate:
        rows = min(ROWS, len(archive.scorer.rows.y))
        *_, last = Polisher(archive.scorer, rows, archive.budget, archive.describer).polish(formula)
        return last

    current, leaves, in_vain = polished(assemble(tree, solve, random)), tree.leaves(), 0
    yield current.formula
    for leaf in cycle(leaves):
        if (in_vain := in_vain + 1) > LAPS * len(leaves):
            return
        if again := _solved_again(current.formula, leaf, archive.scorer.rows, solve):
            if (rival := polished(again)).length < current.length - 1:
                current, in_vain = rival, 0
            yield rival.formula


def assemble(tree: Structure, solve: Solve, random: np.random.Generator) -> Formula:
    """The tree as a formula, with what `solve` finds in the place of each learned function."""

    def solved(values: Values, inputs: list[Formula]) -> Formula:
        X, y = values.inputs[:ROWS], values.outputs[:ROWS]
        found = solve(Rows.of(X, y + random.normal(0, BLUR * np.std(y), len(y))))
        return substituted(found, dict(enumerate(inputs)))

    def compound(node: Structure) -> Formula:
        return node.parsed() or written(node)

    def written(node: Structure) -> Formula:
        if node.op == "leaf":
            inside = {column for part in node.compounds for column in part.columns}
            inputs = {part.columns: compound(part) for part in node.compounds}
            inputs |= {(j,): Variable(j) for j in node.columns if j not in inside}
            ordered = [inputs[columns] for columns in sorted(inputs)]
            return solved(node.values, ordered) if node.values else chained(MUL, ordered)
        if node.op == "link":
            [child] = node.children
            learned = any(below.values for below in child.walk())
            inner = written(child) if learned else compound(child)
            return solved(node.values, [inner]) if node.values else inner
        parts = [*map(written, node.children)]
        if node.op in ("add", "offset"):
            return chained(ADD, [*parts, Constant(node.shift)])
        if node.op == "mul":
            return chained(MUL, parts)
        return apply(MUL, Constant(node.scale), apply(named(node.op), *parts))

    return fold(written(tree))


@np.errstate(all="ignore")
def _solved_again(formula: Formula, leaf: Structure, rows: Rows, solve: Solve) -> Formula | None:
    """With a new part in the leaf's columns, if its part there has more than one fitted number."""
    X, y, weight = rows.x.T[: 2 * ROWS], rows.y[: 2 * ROWS], rows.weight[: 2 * ROWS]
    carved = Hole.carved(formula, {*leaf.columns}, X)
    if not carved or decimals(carved[1]) < 2:
        return None
    hole = carved[0].corrected(y)
    weight = weight * np.abs(hole.slope())
    if not (np.isfinite(hole.values).all() and 0 < weight.min() <= weight.max() < np.inf):
        return None
    found = solve(Rows.of(Terms.of(hole.atoms, X).values.T, hole.values, weight))
    return fold(hole.filled(substituted(found, dict(enumerate(hole.atoms)))))

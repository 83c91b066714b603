"""Solve each leaf of the tree alone, on the values that its net learned, and assemble the law."""

from collections.abc import Callable

import numpy as np

from lit_sr.expression.folding import fold
from lit_sr.expression.formula import Constant, Formula, Variable, apply, chained, substituted
from lit_sr.expression.operators import ADD, MUL, named
from lit_sr.expression.rows import Rows
from lit_sr.tree import Structure, Values

ROWS = 256
# A net's errors are smooth, and a long formula would fit them. This much noise, as a share of a
# leaf's spread, hides them.
BLUR = 0.005


def assemble(
    tree: Structure, solve: Callable[[Rows], Formula], random: np.random.Generator
) -> Formula:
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

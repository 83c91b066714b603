"""A formula with one part left open, and the values that the part must take to fit the data."""

from collections.abc import Iterator, Set
from typing import NamedTuple

import numpy as np

from lit_sr.expression.folding import chain_factors, chain_terms, rechained
from lit_sr.expression.formula import (
    Apply,
    Array,
    Formula,
    PowerLaw,
    Variable,
    apply,
    columns,
    evaluate,
    exactly,
    replaced,
    substituted,
    walk,
)
from lit_sr.expression.operators import ADD, DIV, MUL, SUB
from lit_sr.expression.text import parse
from lit_sr.search.relations.groups import monomial_groups

OPEN = Variable(-1)  # It reads the last column, where a hole keeps its values.
STEP = 1e-6

# Functions that a part may stand under, each with its inverse.
LINKS = [
    (substituted(parse(link, ["u"]), {0: OPEN}), parse(inverse, ["u"]))
    for link, inverse in {
        "1/u": "1/u",
        "-1/sqrt(u)": "1/u**2",
        "sqrt(u)": "u**2",
        "exp(u)": "log(u)",
        "log(u)": "exp(u)",
        "1/sqrt(u)": "1/u**2",
        "u**2": "sqrt(u)",
        "acos(u)": "cos(u)",
        "asin(u)": "sin(u)",
        "atan(u)": "tan(u)",
        "1/(1 + exp(u))": "log(1/u - 1)",
    }.items()
]


class Hole(NamedTuple):
    """`frame` holds OPEN in place of a function of the `atoms`, which is `values` on the rows X."""

    frame: Formula
    atoms: tuple[Formula, ...]
    X: Array
    values: Array

    @classmethod
    def whole(cls, X: Array, y: Array) -> Hole:
        return cls(OPEN, tuple(map(Variable, np.flatnonzero(np.ptp(X, axis=0)).tolist())), X, y)

    @classmethod
    def carved(cls, formula: Formula, inside: Set[int], X: Array) -> tuple[Hole, Formula] | None:
        """Open the largest part of a formula that has only the columns `inside`. Return both."""
        parts = [(frame, part) for frame, part in _carve(formula, inside) if columns(part)]
        if not parts:
            return None
        frame, part = max(parts, key=lambda pair: len([*walk(pair[1])]))
        return cls(frame, tuple(map(Variable, sorted(columns(part)))), X, evaluate(part, X)), part

    def reduced(self, approximation: Formula) -> Hole:
        """In the approximation's own columns or groups, with its power law moved into the frame."""
        if not (found := monomial_groups(approximation, self.X)):
            used = tuple(map(Variable, sorted(columns(approximation))))
            return self._replace(atoms=used or self.atoms)
        law, groups = found
        values, frame = self.values / evaluate(law, self.X), self.filled(apply(MUL, law, OPEN))
        return Hole(frame, groups, self.X, values) if np.isfinite(values).all() else self

    def filled(self, part: Formula) -> Formula:
        return substituted(self.frame, {OPEN.column: part})

    def slope(self) -> Array:
        """The frame's derivative by the part."""
        step = STEP * np.abs(self.values)
        return np.nan_to_num(
            (self._at(self.values + step) - self._at(self.values - step)) / step / 2
        )

    def corrected(self, y: Array) -> Hole:
        """After a Newton step on each row, towards the value at which the frame is y."""
        step = (y - self._at(self.values)) / self.slope()
        return self._replace(values=self.values + np.where(np.isfinite(step), step, 0))

    def linked(self) -> list[Hole]:
        """The hole inside each link that can reach all the values."""
        holes = []
        for link, inverse in LINKS:
            inner = evaluate(inverse, self.values[:, None])
            if (np.abs(evaluate(link, inner[:, None]) / self.values - 1) < STEP).all():
                holes.append(self._replace(frame=self.filled(link), values=inner))
        return holes

    def head(self, rows: int) -> Hole:
        return self._replace(X=self.X[:rows], values=self.values[:rows])

    def _at(self, values: Array) -> Array:
        return evaluate(self.frame, np.column_stack([self.X, values]))


def _carve(node: Formula, inside: Set[int]) -> Iterator[tuple[Formula, Formula]]:
    """Frames with their parts. Sums and products are regrouped to gather a part."""
    if columns(node) <= inside:
        yield OPEN, node
    elif isinstance(node, Apply):
        factors = [(part, power) for f, power in chain_factors(node) for part in _by_column(f)]
        for pieces, neutral, operators in (
            (list(chain_terms(node)), 0, (ADD, SUB)),
            (factors, 1, (MUL, DIV)),
        ):
            if within := [piece for piece in pieces if set() < columns(piece[0]) <= inside]:
                others = [piece for piece in pieces if piece not in within]
                yield (
                    rechained(OPEN, others, *operators),
                    rechained(exactly(neutral), within, *operators),
                )
        for i, argument in enumerate(node.arguments):
            for frame, part in _carve(argument, inside):
                yield replaced(node, (i,), frame), part


def _by_column(factor: Formula) -> list[Formula]:
    if not isinstance(factor, PowerLaw):
        return [factor]
    return [factor.coefficient, *(PowerLaw(exactly(1), (f,)) for f in factor.factors)]

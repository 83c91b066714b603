"""The ways in which two inputs can combine into one."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import sympy as sp

from lit_sr.expression.formula import Array
from lit_sr.expression.symbolic import write
from lit_sr.structure.task import Input
from lit_sr.tree import Structure, Values

LARGEST_POWER = 6.0
SIMPLE = tuple(
    map(sp.Rational, ("1", "2", "1/2", "3", "1/3", "3/2", "2/3", "4", "1/4", "5", "5/2"))
)
LEAST_TOLERANCE, GREATEST_TOLERANCE = 0.003, 0.05  # For writing a ratio as a simple number.
PRODUCT = (0, 0)


def simple_number(value: float, tolerance: float) -> sp.Expr:
    """A small fraction if `value` is within that share of one, and else `value`."""
    tolerance = min(max(tolerance, LEAST_TOLERANCE), GREATEST_TOLERANCE)
    near = (s for s in SIMPLE if abs(abs(value) - s) < tolerance * s)
    return int(np.sign(value)) * next(near, sp.Float(abs(value)))


@dataclass(frozen=True)
class Combination:
    """a**p + ratio * b**q for `powers` (p, q), or for PRODUCT, a * b**ratio."""

    a: Input
    b: Input
    powers: tuple[int, int]
    ratio: float = 1.0

    @classmethod
    def kinds(cls, a: Input, b: Input) -> Iterator[Combination]:
        """Sums and differences; products, ratios and power laws; norms, and a norm's next term."""
        yield from (cls(a, b, powers) for powers in ((1, 1), PRODUCT, (2, 2)))
        for first, second in ((a, b), (b, a)):
            if first.origin.op == "add":
                yield cls(first, second, (1, 2))

    def slopes(self) -> tuple[Array, Array]:
        """The slopes of the two terms before `ratio`, up to a common factor."""
        if self.powers == PRODUCT:
            return self.b.raw, self.a.raw
        p, q = self.powers
        return p * self.a.raw ** (p - 1), q * self.b.raw ** (q - 1)

    def with_ratio(self, ratio: float) -> Combination | None:
        """None if that gives no usable column. A signed b only multiplies or divides plainly."""
        if self.powers == PRODUCT:
            if not 1 / LARGEST_POWER < abs(ratio) < LARGEST_POWER:
                return None
            if self.b.raw.min() <= 0 <= self.b.raw.max() and abs(abs(ratio) - 1) < 0.4:
                ratio = float(np.sign(ratio))
        combination = replace(self, ratio=ratio)
        values = combination.values()
        return combination if np.isfinite(values).all() and np.ptp(values) else None

    def values(self) -> Array:
        first, second = self._term(0, self.a.raw), self._term(1, self.b.raw)
        with np.errstate(all="ignore"):
            return first * second if self.powers == PRODUCT else first + second

    def as_input(self, uncertainty: float = 0.0, evidence: dict[str, Any] | None = None) -> Input:
        """The new column. Its formula has a simple ratio if one is within three `uncertainty`."""
        a, b, ratio = self.a.formula, self.b.formula, simple_number(self.ratio, 3 * uncertainty)
        op = "mul" if self.powers == PRODUCT else "add"
        formula = a * b**ratio if op == "mul" else a ** self.powers[0] + ratio * b ** self.powers[1]
        children = [*self._children(0, op), *self._children(1, op)]
        origin = Structure.over(
            op,
            children,
            formula=write(formula, 4),
            power_law=op == "mul" and all(child.power_law for child in children),
            evidence=evidence or {},
        )
        return Input.of(self.values(), origin, formula)

    def _term(self, side: int, values: Array) -> Array:
        ratio = self.ratio if side else 1.0
        with np.errstate(all="ignore"):
            if self.powers == PRODUCT:
                return np.sign(values) * np.abs(values) ** ratio
            return ratio * values ** self.powers[side]

    def _children(self, side: int, op: str) -> Iterator[Structure]:
        """One term as nodes. A sum inside a sum, or a product inside a product, is opened up."""
        term = (self.a, self.b)[side]
        if term.origin.op == op and self.powers[side] < 2:
            for child in term.origin.children:
                assert child.values is not None
                outputs = self._term(side, child.values.outputs)
                yield replace(child, values=child.values._replace(outputs=outputs))
            return
        values = Values((term.name,), term.raw[:, None], self._term(side, term.raw))
        if term.origin.op == "leaf":
            yield replace(term.origin, values=values, power_law=True)
        else:
            yield Structure.over("link", [term.origin], values=values)

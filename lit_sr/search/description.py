"""Description length: one scale, in nats, for a formula's size and its error."""

import math
from dataclasses import dataclass

import numpy as np

from lit_sr.data.units import Dimensions
from lit_sr.expression.exact import recognise
from lit_sr.expression.formula import (
    Apply,
    Constant,
    Formula,
    PowerLaw,
    Variable,
    decimals,
    walk,
)
from lit_sr.expression.programs import Mask
from lit_sr.expression.rows import Rows

# A relative error this small is rounding. It leaves room for five digits lost to cancellation.
EXACT = 1e-10
FEW_DECIMALS, FAR_BELOW = 3, 1e-7

# Nats, besides what each operator costs.
COLUMN = 2.0
NUMBER = 1.0
DECIMAL = 3.0  # For a fitted number, before its digits are paid for.
DIMENSIONAL = 5.0  # For a constant that must have a unit.
ODD_ONE_OUT = 5.0  # For a power of a signed column that needs abs or sign to be written.


@dataclass(frozen=True)
class Describer:
    """Measures formulas on one problem.

    Attributes:
        floor: The loss at which a formula is exact. Nothing is gained below it.
        negative: Which columns have a value below zero.
        dimensions: The columns' and the target's units, if any are known.
    """

    floor: float
    negative: Mask
    dimensions: Dimensions | None = None

    @classmethod
    def of(cls, rows: Rows, dimensions: Dimensions | None = None) -> "Describer":
        magnitude = float(np.mean((rows.weight * rows.y) ** 2)) or 1.0
        # A law that varies by less than rounding must not make every formula exact.
        return cls(min(EXACT**2 * magnitude, 1e-8), rows.x.min(axis=1) < 0, dimensions)

    def is_exact(self, formula: Formula, loss: float) -> bool:
        """Enough fitted constants bring any smooth curve down to the floor, but not far below."""
        return bool(loss <= self.floor * (1 if decimals(formula) <= FEW_DECIMALS else FAR_BELOW))

    def length(self, formula: Formula, loss: float, rows: int) -> float:
        """Nats for the form, for its fitted constants, and for the residuals of `rows` rows.

        Each constant is stated to the precision that the data give it, which costs as much as one
        residual saves, plus half of log(rows).
        """
        fitted = decimals(formula)
        spare = rows - fitted
        if spare < 2 or not math.isfinite(loss):
            return math.inf
        residuals = spare / 2 * math.log(max(loss * rows / spare, self.floor))
        return self.form(formula) + fitted * math.log(rows) / 2 + residuals

    def form(self, formula: Formula) -> float:
        """Nats for the formula alone."""
        total = DIMENSIONAL * self.dimensions.mismatches(formula) if self.dimensions else 0.0
        for node in walk(formula):
            match node:
                case Apply(operator):
                    total += operator.cost
                case Variable():
                    total += COLUMN
                case Constant():
                    total += NUMBER + _digits(node)
                case PowerLaw(coefficient, factors):
                    total += _digits(coefficient)
                    for factor in factors:
                        power = factor.exponent
                        plain = not power.free and power.value % 2 == factor.odd
                        awkward = self.negative[factor.column] and not plain
                        total += COLUMN + _digits(power) + ODD_ONE_OUT * awkward
        return total


def _digits(number: Constant) -> float:
    if number.free:
        return DECIMAL
    exact = recognise(number.value)
    return exact.nats if exact else 2 * DECIMAL

"""Description length: one scale, in nats, for a formula's size and its error."""

import math
from dataclasses import dataclass

import numpy as np

from lit_sr.data.dimensions import Dimensions
from lit_sr.expression.domain import has_pole
from lit_sr.expression.exact import recognise
from lit_sr.expression.folding import printed_size
from lit_sr.expression.formula import (
    Apply,
    Array,
    Constant,
    Factor,
    Formula,
    PowerLaw,
    Variable,
    decimals,
    evaluate,
    walk,
)
from lit_sr.expression.operators import COS, POW, SIN, SQUARE, named
from lit_sr.expression.programs import Mask
from lit_sr.expression.rows import Rows

# A relative error this small is rounding. It leaves room for five digits lost to cancellation.
EXACT = 1e-10
FEW_DECIMALS, FAR_BELOW = 3, 1e-7

ZERO_POINTS = (273.15, 459.67)  # Of Celsius and Fahrenheit. They come with the unit, for nothing.
PERIODIC = (SIN, COS, named("tan"))

# Nats, besides what each operator costs.
COLUMN = 2.0
NUMBER = 1.0
DECIMAL = 3.0  # For a fitted number, before its digits are paid for.
COMPOSITE = 2.0  # For being more than one power law, as about half of all laws are not.
NESTED = 3.0  # For a function inside another, as in a**b. Approximations have them, laws seldom.
FRACTIONAL = 1.0  # For an exponent that is not whole.
REPEAT = 3.0  # For a subformula that stands elsewhere in the formula, too.
DIMENSIONAL = 7.0  # For a constant that must have a unit.
COINCIDENCE = 3  # Times that, if the constant is also a plain number in just these units.
FORBIDDEN = 1e9  # For one that may not. It is finite, so that polishing can work it off.
ODD_ONE_OUT = 5.0  # For a power of a signed column that needs abs or sign to be written.
# A long search of few noisy rows finds coincidences. There, each printed node and a pole cost more.
FEW_ROWS, PRINTED, POLE = 1000, 1.0, 10.0


@dataclass(frozen=True)
class Describer:
    """Measures formulas on one problem.

    Attributes:
        floor: The loss at which a formula is exact. Nothing is gained below it.
        negative: Which columns have a value below zero.
        X: The inputs.
        dimensions: The columns' and the target's units, if any are known.
        max_size: The most operations and operands that the user allows.
    """

    floor: float
    negative: Mask
    X: Array
    dimensions: Dimensions | None = None
    max_size: int | None = None

    @classmethod
    def of(
        cls, rows: Rows, dimensions: Dimensions | None = None, max_size: int | None = None
    ) -> Describer:
        squares = (rows.weight * rows.y) ** 2  # Their mean could be that of a few huge rows.
        magnitude = float(min(squares.mean(), 100 * np.median(squares)) or squares.mean() or 1.0)
        # A law that varies by less than rounding must not make every formula exact.
        floor = min(EXACT**2 * magnitude, 1e-8)
        return cls(floor, rows.x.min(axis=1) < 0, rows.x.T, dimensions, max_size)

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
        digits = fitted * math.log(rows) / 2 + self._phases(formula)
        form = self.form(formula) + FORBIDDEN * self.breaches(formula)
        if len(self.X) <= FEW_ROWS and loss > self.floor:
            form += PRINTED * printed_size(formula) + POLE * has_pole(formula, self.X)
        return form + digits + residuals

    def _phases(self, formula: Formula) -> float:
        """A constant inside a wave needs more digits the more cycles the wave has."""
        waves = (n for n in walk(formula) if isinstance(n, Apply) and n.operator in PERIODIC)
        inside = ((decimals(wave), wave.arguments[0]) for wave in waves)
        spans = ((count, np.ptp(evaluate(angle, self.X[:32]))) for count, angle in inside if count)
        return sum(min(count, 2) * math.log1p(span / math.pi) for count, span in spans)

    def breaches(self, formula: Formula) -> int:
        """Its nodes beyond the limit, and its constants with a unit, if none may have one."""
        excess = max(printed_size(formula) - self.max_size, 0) if self.max_size else 0
        strict = self.dimensions if self.dimensions and self.dimensions.strict else None
        return excess + (strict.mismatches(formula) if strict else 0)

    def form(self, formula: Formula) -> float:
        """Nats for the formula alone."""
        total = (
            DIMENSIONAL * self.dimensions.mismatches(formula, COINCIDENCE)
            if self.dimensions
            else 0.0
        )
        return total + COMPOSITE * isinstance(formula, Apply) + self._nats(formula, set(), 0)

    def _nats(self, node: Formula, seen: set[object], depth: int) -> float:
        """A part that was written before is only pointed to. `depth` counts the functions above."""
        part: object
        match node:
            case Variable():
                return COLUMN
            case Constant():
                return NUMBER + _digits(node)
            case PowerLaw(coefficient, factors):
                own, part, nats = _digits(coefficient), factors, self._factors(factors)
            case Apply(operator, (base, Constant() as power)) if operator is POW:
                own, part = 0.0, node
                nats = SQUARE.cost + _exponent(power) + self._nats(base, seen, depth)
            case Apply(operator, arguments):
                own, part, is_function = 0.0, node, not operator.powers
                nats = operator.cost + NESTED * (depth * is_function + (operator is POW))
                nats += sum([self._nats(a, seen, depth + is_function) for a in arguments])
        repeated = part in seen
        seen.add(part)
        return own + (min(nats, REPEAT + DECIMAL * decimals(node)) if repeated else nats)

    def _factors(self, factors: tuple[Factor, ...]) -> float:
        """An exponent that an earlier factor has, as in (a/b)**2, costs half."""
        nats, sizes = 0.0, set()
        for column, power, odd in factors:
            plain = not power.free and power.value % 2 == odd
            nats += COLUMN + ODD_ONE_OUT * (self.negative[column] and not plain)
            nats += _exponent(power) / (2 if abs(power.value) in sizes else 1)
            sizes.add(abs(power.value))
        return nats


def _digits(number: Constant) -> float:
    if number.free:
        return DECIMAL
    exact = recognise(number.value)
    return exact.nats if exact else 2 * DECIMAL * (abs(number.value) not in ZERO_POINTS)


def _exponent(power: Constant) -> float:
    """Laws favour plain exponents far more than plain coefficients."""
    return 2 * _digits(power) + FRACTIONAL * (power.value % 1 != 0) - 0.3 * (power.value < 0)

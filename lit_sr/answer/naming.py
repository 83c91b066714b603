"""Write a formula's decimals as products of the constants that the user knows.

The search sees only numbers. With units, it works in natural ones, where those constants are 1.
"""

from itertools import combinations, product

import numpy as np

from lit_sr.answer.writing import Writer
from lit_sr.data.constant_units import dimension_of
from lit_sr.data.dimensions import SAME_UNIT
from lit_sr.expression.exact import TOLERANCE, recognise
from lit_sr.expression.formula import (
    Array,
    Constant,
    Formula,
    apply,
    chained,
    exactly,
    parameters,
    with_coefficients,
)
from lit_sr.expression.operators import MUL, POW
from lit_sr.expression.programs import Mask
from lit_sr.result import Equation

POWERS = (1, -1, 2, -2, 3, -3, 4, -4, 5, -5, 0.5, -0.5, 1.5, -1.5)
CHOICES = (POWERS, POWERS, POWERS, POWERS[:6])  # In a product of one known constant, of two, ...
FACTOR = 2.5  # Nats for each of them, besides its power.
ERRORS = 3.0  # How many standard errors a decimal may be from a plain multiple of a product.
ROUNDED = 2e-3  # Or what share from that of a lone constant, as 9.81 is from the standard g.
_SMALL = np.array([1, 2, 3, 4, 8])
PLAIN = np.outer(np.unique(np.outer(_SMALL, 1 / _SMALL)), np.pi ** np.arange(-2, 3)).ravel()


class Namer:
    """Holds every small product of a table's known constants, with its logarithm and its nats."""

    def __init__(self, write: Writer) -> None:
        self.write, self.values = write, write.table.known_values
        count = len(self.values)
        self.powers = np.array(
            [
                np.bincount(places, powers, count)
                for width, choices in enumerate(CHOICES, 1)
                for places in combinations(range(count), width)
                for powers in product(choices, repeat=width)
            ]
        )
        sizes = np.abs(self.powers) + (self.powers == 0)
        self.logs = self.powers @ np.log(np.abs([*self.values.values()]))
        self.nats = (FACTOR * (self.powers != 0) + np.abs(np.log(sizes)) + sizes % 1).sum(axis=1)
        self.plain_nats = np.array([exact.nats for q in PLAIN if (exact := recognise(q))])

    def __call__(self, entry: Equation, exact: bool) -> Formula:
        """What is left of a decimal is still to be fitted, unless it is 1 or the law is `exact`."""
        formula = self.write.read(entry)
        found = self.write.units(self.write.sympy(formula))
        units = {float(constant): unit for constant, unit in found.items() if constant.is_Float}
        spreads = entry.uncertainty.errors if entry.uncertainty else []
        errors = {n.value: error for n, error in zip(parameters(formula), spreads, strict=False)}

        def named(number: Constant) -> Formula:
            value = number.value
            if not value or number.name in (*self.values, *dict(entry.named)):
                return number
            error = TOLERANCE if exact else max(ERRORS * errors.get(value, 0) / value, TOLERANCE)
            is_decimal = number.free or value in entry.fixed
            if not is_decimal or (best := self._product(value, error, units.get(value))) is None:
                return number
            pairs = zip(self.values.items(), self.powers[best].tolist(), strict=True)
            used = [(Constant(v, False, name), power) for (name, v), power in pairs if power]
            rest = value / np.prod([known.value**power for known, power in used])
            left = number._replace(value=float(rest))
            if abs(abs(rest) - 1) < error:
                left = exactly(np.sign(rest))
            elif exact and (plain := recognise(left.value)):
                left = exactly(plain.value)
            return chained(MUL, [left, *(apply(POW, known, exactly(p)) for known, p in used)])

        return with_coefficients(formula, named)

    def _product(self, value: float, error: float, unit: Array | None) -> int | None:
        """The plainest with the decimal's unit. Without one, any that explains its digits."""
        allowed, settled = self._with_unit(unit)
        allowed &= ~(self.powers[:, np.array([*self.values.values()]) < 0] % 1).any(axis=1)
        allowed &= settled | (np.abs(np.log(value) - self.logs) < np.log(PLAIN.max()))
        if not len(options := np.flatnonzero(allowed)):
            return None
        gaps = np.abs(np.log(value) - self.logs[options, None] - np.log(PLAIN))
        nats = self.nats[options, None] + self.plain_nats + np.log(np.maximum(gaps, error))
        if not settled:
            lone = np.count_nonzero(self.powers[options], axis=1)[:, None] == 1
            nats[gaps > np.maximum(error, ROUNDED * lone)] = np.inf
        best = int(nats.min(axis=1).argmin())
        return int(options[best]) if settled or nats[best].min() < -1 else None

    def _with_unit(self, unit: Array | None) -> tuple[Mask, bool]:
        """The products that may have it, and whether they must. None is no unit, or any."""
        dimensions, width = self.write.table.dimensions, len(self.write.variables)
        if not dimensions:
            return np.ones(len(self.logs), np.bool_), False
        own, others = dimensions.columns[width:], dimensions.powers[[*range(width), -1]]
        needed = 0 if unit is None else dimension_of(unit, dimensions.powers)
        matches = (np.abs(self.powers @ np.nan_to_num(own) - needed) < SAME_UNIT).all(axis=1)
        unitless = self.powers[:, np.isnan(own).any(axis=1)].any(axis=1)
        if unit is not None and (matches & ~unitless).any():
            return matches & ~unitless, True
        return matches | unitless | (unit is None and np.isnan(others).any()), False

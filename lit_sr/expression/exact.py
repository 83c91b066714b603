"""Recognise the numbers that laws are written with: fractions, powers of pi, and their roots."""

import math
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

# With these bounds a number that is none of them passes, at 1e-9, less than once in 10,000 tries.
LARGEST_NUMERATOR = 1000
LARGEST_DENOMINATOR = 1000
POWERS_OF_PI = (0, 1, -1, 2, -2, 3, -3, 4, -4)
TOLERANCE = 1e-9


class Exact(NamedTuple):
    """sign * (fraction * pi**pi_power) ** (1 / root)."""

    sign: int
    fraction: Fraction
    pi_power: int
    root: int

    @property
    def value(self) -> float:
        return self.sign * (float(self.fraction) * math.pi**self.pi_power) ** (1 / self.root)

    @property
    def nats(self) -> float:
        """The information that it takes to name this number. 1 takes none."""
        digits = math.log(max(self.fraction.numerator, 1) * self.fraction.denominator)
        return 0.3 * (self.sign < 0) + digits + abs(self.pi_power) + 2 * (self.root - 1)


@lru_cache(maxsize=4096)
def recognise(value: float) -> Exact | None:
    """The simplest exact number that equals `value`, if there is one."""
    if value == 0:
        return Exact(1, Fraction(0), 0, 1)
    if not 1e-6 < abs(value) < 1e6:
        return None
    for root in (1, 2):
        for pi_power in POWERS_OF_PI:
            rest = abs(value) ** root / math.pi**pi_power
            fraction = Fraction(rest).limit_denominator(LARGEST_DENOMINATOR)
            if abs(fraction - rest) < TOLERANCE * rest and fraction.numerator <= LARGEST_NUMERATOR:
                if pi_power == 0 and root == 1 and _reads_better_as_decimal(fraction):
                    return None
                return Exact(1 if value > 0 else -1, fraction, pi_power, root)
    return None


def _reads_better_as_decimal(fraction: Fraction) -> bool:
    """9.81, 0.96 and 0.885, rather than 981/100, 24/25 and 100/113."""
    above, below = fraction.as_integer_ratio()
    return (below > 8 and 1000 % below == 0) or min(above, below) > 40

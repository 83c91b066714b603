"""How well the data fix a formula's constants and its values, given that its form is right."""

from dataclasses import dataclass

import numpy as np

from lit_sr.expression.formula import Array, Formula, constants, evaluate, with_constants

STEP = 1e-3  # Of a constant's standard error, for central differences.


@dataclass(frozen=True)
class Uncertainty:
    """From the fit's linearisation, with the size of the noise read from its residuals.

    Attributes:
        covariance: Of the formula's decimals, from left to right.
        freedom: The rows, less the decimals.
        noise: A measurement scatters by noise[0] + noise[1] * |prediction|.
    """

    covariance: tuple[tuple[float, ...], ...]
    freedom: int
    noise: tuple[float, float]

    @property
    def errors(self) -> list[float]:
        return [row[k] ** 0.5 for k, row in enumerate(self.covariance)]

    def half_width(self, formula: Formula, X: Array, level: float, noisy: bool) -> Array:
        """Of the interval for the law's value at each row, or for a `noisy` measurement there."""
        from scipy.special import stdtrit  # Loading a run need not wait for scipy.

        numbers = list(constants(formula))
        places = [k for k, number in enumerate(numbers) if number.free]

        def moved(place: int, step: float) -> Array:
            number = numbers[place]._replace(value=numbers[place].value + step)
            changed = [*numbers[:place], number, *numbers[place + 1 :]]
            return evaluate(with_constants(formula, iter(changed)), X)

        slopes = np.zeros((len(places), len(X)))
        with np.errstate(all="ignore"):
            for row, (place, error) in enumerate(zip(places, self.errors, strict=True)):
                step = max(STEP * error, 1e-9 * abs(numbers[place].value), 1e-300)
                slopes[row] = (moved(place, step) - moved(place, -step)) / (2 * step)
            covariance = np.reshape(self.covariance, (len(places), len(places)))
            variance = np.maximum((covariance @ slopes * slopes).sum(axis=0), 0)
            scatter = self.noise[0] + self.noise[1] * np.abs(evaluate(formula, X))
            return stdtrit(self.freedom, (1 + level) / 2) * np.hypot(variance**0.5, noisy * scatter)

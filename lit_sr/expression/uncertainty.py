"""How well the data fix a formula's constants and its values, given that its form is right."""

from dataclasses import dataclass

import numpy as np

from lit_sr.expression.formula import Array, Formula, evaluate, parameters, with_parameters

STEP = 1e-3  # Of a constant's standard error, for central differences.


@dataclass(frozen=True)
class Uncertainty:
    """From the fit's linearisation, with the size of the noise read from its residuals.

    Attributes:
        covariance: Of the formula's fitted constants, from left to right.
        freedom: The rows, less those constants.
        noise: A measurement scatters by noise[0] + noise[1] * |prediction|.
    """

    covariance: tuple[tuple[float, ...], ...]
    freedom: int
    noise: tuple[float, float]

    @property
    def errors(self) -> list[float]:
        return [abs(row[k]) ** 0.5 for k, row in enumerate(self.covariance)]

    def half_width(self, formula: Formula, X: Array, level: float, noisy: bool) -> Array:
        """Of the interval for the law's value at each row, or for a `noisy` measurement there."""
        from scipy.special import stdtrit  # Loading a run need not wait for scipy.

        values = np.array([number.value for number in parameters(formula)])
        steps = np.maximum(STEP * np.array(self.errors), 1e-9 * np.abs(values) + 1e-300)
        slopes = np.zeros((len(values), len(X)))
        with np.errstate(all="ignore"):
            for k, step in enumerate(np.diag(steps)):
                up, down = (
                    evaluate(with_parameters(formula, values + s), X) for s in (step, -step)
                )
                slopes[k] = (up - down) / (2 * steps[k])
            covariance = np.reshape(self.covariance, (len(values), len(values)))
            variance = np.maximum((covariance @ slopes * slopes).sum(axis=0), 0)
            scatter = self.noise[0] + self.noise[1] * np.abs(evaluate(formula, X))
            return stdtrit(self.freedom, (1 + level) / 2) * np.hypot(variance**0.5, noisy * scatter)

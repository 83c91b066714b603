"""Data laid out for the compiled scorer."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lit_sr.expression.formula import Array

# Stands for log 0. It is finite, so that 0**0 is 1 and the slope of 0**e is 0, not NaN.
LOG_ZERO = -1e30


class Rows(NamedTuple):
    """A regression problem, column-major. Racing takes leading rows, so shuffle them first.

    Attributes:
        x: The inputs, (columns, rows).
        log_x: log |x|.
        centre: Each column's mean log |x|, zeros aside.
        y: The target.
        weight: Multiplies each row's residual, as 1/sigma does. It is scaled so that the mean
            squared weighted residual, the scorer's loss, is 1 for the best constant: an NMSE.
        units: Each column's powers of the base dimensions, NaN if unknown, (columns, bases).
    """

    x: Array
    log_x: Array
    centre: Array
    y: Array
    weight: Array
    units: Array

    @classmethod
    def of(
        cls, X: Array, y: Array, weight: Array | None = None, units: Array | None = None
    ) -> Rows:
        x = np.array(X.T, np.float64, order="C")
        y = np.array(y, np.float64)
        nonzero = x != 0
        log_x = np.log(np.abs(x), out=np.full_like(x, LOG_ZERO), where=nonzero)
        centre = log_x.sum(axis=1, where=nonzero) / np.maximum(nonzero.sum(axis=1), 1)
        units = np.zeros((len(x), 0)) if units is None else np.array(units, np.float64, order="C")
        return cls(x, log_x, centre, y, _normalised(weight, y), units)

    @property
    def varying(self) -> NDArray[np.intp]:
        """The columns that are not constant."""
        return np.flatnonzero(np.ptp(self.x, axis=1))

    def take(self, chosen: NDArray[np.intp]) -> Rows:
        x, log_x = self.x.take(chosen, axis=1), self.log_x.take(chosen, axis=1)
        return self._replace(x=x, log_x=log_x, y=self.y[chosen], weight=self.weight[chosen])

    def weighted(self, weight: Array) -> Rows:
        return self._replace(weight=_normalised(weight, self.y))


def _normalised(weight: Array | None, y: Array) -> Array:
    weight = np.ones(len(y)) if weight is None else weight / weight.max()
    magnitude = np.abs(weight * y).max() or 1.0
    scaled = y / magnitude
    spread = np.sqrt(np.mean((weight * (scaled - np.average(scaled, weights=weight**2))) ** 2))
    return weight / (magnitude * (spread if np.ptp(y) else 1.0))

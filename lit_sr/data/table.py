"""The checked numbers that a run starts from."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lit_sr.config import DataConfig
from lit_sr.data.units import Dimensions
from lit_sr.errors import InputError
from lit_sr.expression.formula import Array

MIN_ROWS = 4  # A straight line, and two rows to check it on.
MAX_COLUMNS = 1000


@dataclass(frozen=True)
class Table:
    """Finite inputs X, of shape (rows, columns), and the target y, with their names.

    If the user knows each row's noise, `weight` is in proportion to 1/sigma. `units` holds
    those that are known, by name.
    """

    X: Array
    y: Array
    names: tuple[str, ...]
    target: str = "y"
    dimensions: Dimensions | None = None
    weight: Array | None = None
    units: dict[str, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.X.ndim != 2 or self.y.shape != (len(self.X),):
            raise InputError(
                f"X has shape {self.X.shape} and y {self.y.shape}."
                " They must be (rows, columns) and (rows,)."
            )
        if len(self.y) < MIN_ROWS:
            rows = "is 1 sample" if len(self.y) == 1 else f"are {len(self.y)} samples"
            raise InputError(f"Too few rows: there {rows}, and a law needs at least {MIN_ROWS}.")
        if not 1 <= len(self.names) <= MAX_COLUMNS:
            raise InputError(
                f"There are {len(self.names)} input columns. Choose from 1 to {MAX_COLUMNS}."
            )
        for name, values in zip((*self.names, self.target), (*self.X.T, self.y), strict=True):
            if not np.isfinite(values).all():
                row = np.flatnonzero(~np.isfinite(values))[0]
                raise InputError(f'Column "{name}" is {values[row]} in row {row}. Drop that row.')
        if len(set(self.names)) < len(self.names):
            twice = next(name for name in self.names if self.names.count(name) > 1)
            raise InputError(f'Two columns are named "{twice}". Rename one.')

    @classmethod
    def of(cls, X: Any, y: Any) -> Table:
        """From arrays or pandas objects. Columns without names become x0, x1, ..."""
        try:
            inputs, target = np.array(X, np.float64), np.array(y, np.float64)
        except (TypeError, ValueError) as error:
            raise InputError(f"X and y must hold only numbers: {error}") from None
        names = tuple(getattr(X, "columns", ()))
        if not names or not all(isinstance(name, str) for name in names):
            names = tuple(f"x{i}" for i in range(inputs.shape[-1] if inputs.ndim else 0))
        name = getattr(y, "name", None)
        return cls(inputs, target, names, name if isinstance(name, str) else "y")

    def shuffled(self, seed: int, rows: int | None = None) -> Table:
        """All the rows, or that many, in random order."""
        order = np.random.default_rng(seed).permutation(len(self.y))[:rows]
        return self.take(order)

    def take(self, rows: NDArray[np.intp]) -> Table:
        weight = None if self.weight is None else self.weight[rows]
        return replace(self, X=self.X[rows], y=self.y[rows], weight=weight)

    def with_errors(self, sigma: Any = None, sample_weight: Any = None) -> Table:
        """Each row's standard deviation, or its share of the squared error. 0 leaves a row out."""
        if sigma is None and sample_weight is None:
            return self
        if sigma is not None and sample_weight is not None:
            raise InputError("Give either sigma or weights, not both.")
        name, given = ("sigma", sigma) if sample_weight is None else ("weight", sample_weight)
        values = np.asarray(given, np.float64)
        if values.shape not in ((), self.y.shape):
            raise InputError(f"The {name}s have shape {values.shape}, not {self.y.shape}.")
        values = np.broadcast_to(values, self.y.shape)
        valid = np.isfinite(values) & ((values > 0) | ((values == 0) & (sigma is None)))
        if not valid.all():
            raise InputError(f"A {name} is {values[valid.argmin()]}, but each must be positive.")
        if not values.any():
            raise InputError("Every weight is zero. At least one must be positive.")
        weight = np.sqrt(values / values.max()) if sigma is None else values.min() / values
        return replace(self, weight=weight).take(np.flatnonzero(weight))

    def with_units(self, config: DataConfig) -> Table:
        """The settings' units override those that the table has."""
        units = {name: str(unit) for name, unit in (config.units or {}).items()}
        units = {name: self.units[name] for name in self.names if name in self.units} | units
        target = (
            self.units.get(self.target) if config.target_unit is None else str(config.target_unit)
        )
        dimensions = Dimensions.of(self.names, units, target)
        units |= {self.target: target} if target else {}
        strict = not config.constants_with_units
        return replace(
            self, units=units, dimensions=dimensions and replace(dimensions, strict=strict)
        )

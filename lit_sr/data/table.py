"""The checked numbers that a run starts from."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from lit_sr.config import DataConfig
from lit_sr.data.dimensions import Dimensions
from lit_sr.data.known import Known, known_constants
from lit_sr.errors import InputError
from lit_sr.expression.formula import Array
from lit_sr.expression.programs import Indices

MIN_ROWS = 4  # A straight line, and two rows to check it on.
MAX_ROWS, MAX_COLUMNS = 20_000_000, 1000
SPARED_FROM, MOST_UNSEEN = 100, 500  # A smaller table needs every row, and more would add little.


@dataclass(frozen=True)
class Table:
    """Finite inputs X, of shape (rows, columns), and the target y, with their names.

    Attributes:
        dimensions: Those of the inputs, then of the known constants, and of the target.
        weight: In proportion to each row's 1/sigma, if the user knows that.
        sigma: That of a row whose weight is 1, if the user knows that, too.
        units: Those that are known, by name.
        known: Constants that a formula may name.
        labels: What the user calls each row: its line in the file, or its position.
        unseen: This many rows at the end are kept from the search.
    """

    X: Array
    y: Array
    names: tuple[str, ...]
    target: str = "y"
    dimensions: Dimensions | None = None
    weight: Array | None = None
    sigma: float | None = None
    units: dict[str, str] = field(default_factory=dict)
    known: dict[str, Known] = field(default_factory=dict)
    labels: Indices | None = None
    unseen: int = 0

    def __post_init__(self) -> None:
        if self.X.ndim != 2 or self.y.shape != (len(self.X),):
            raise InputError(
                f"X has shape {self.X.shape} and y {self.y.shape}."
                " They must be (rows, columns) and (rows,)."
            )
        if len(self.y) < MIN_ROWS:
            rows = "is 1 sample" if len(self.y) == 1 else f"are {len(self.y)} samples"
            raise InputError(f"Too few rows: there {rows}, and a law needs at least {MIN_ROWS}.")
        if len(self.y) > MAX_ROWS:
            raise InputError(
                f"There are {len(self.y):,} rows. Take a sample of {MAX_ROWS:,} or less."
            )
        if not 1 <= len(self.names) <= MAX_COLUMNS:
            raise InputError(
                f"There are {len(self.names)} input columns. Choose from 1 to {MAX_COLUMNS}."
            )
        for names, values in ((self.names, self.X), ((self.target,), self.y[:, None])):
            if not np.isfinite(values).all():
                row, j = np.argwhere(~np.isfinite(values))[0]
                raise InputError(
                    f'Column "{names[j]}" is {values[row, j]} in row {row}. Drop that row.'
                )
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

    @property
    def known_values(self) -> dict[str, float]:
        return {name: constant.value for name, constant in self.known.items()}

    @cached_property
    def natural(self) -> Dimensions | None:
        """What the search sees of the units: the part that the known constants cannot supply."""
        if self.dimensions and self.known:
            return self.dimensions.natural(len(self.known))
        return self.dimensions

    @property
    def seen(self) -> Table:
        return self.head(len(self.y) - self.unseen)

    def shuffled(self, seed: int, rows: int | None = None) -> Table:
        """All the rows, or that many, in random order."""
        order = np.random.default_rng(seed).permutation(len(self.y))[:rows]
        return self.take(order)

    def holding_out(self, share: float) -> Table:
        """With some rows unseen. Each column's extremes are seen, since a law must hold on them."""
        count = len(self.y)
        if not (wanted := min(int(share * count), MOST_UNSEEN) * (count >= SPARED_FROM)):
            return self
        columns = (*self.X.T, self.y)
        extremes = [k for x in columns for k in (x.argmin(), x.argmax(), np.abs(x).argmin())]
        last = np.setdiff1d(np.arange(count - wanted, count), extremes)
        order = np.append(np.delete(np.arange(count), last), last)
        return replace(self.take(order), unseen=len(last))

    def head(self, rows: int) -> Table:
        return self.take(slice(rows))

    def take(self, rows: Indices | slice) -> Table:
        """The unseen rows that are among them must come last."""
        places = np.arange(len(self.y))[rows]
        return replace(
            self,
            X=self.X[rows],
            y=self.y[rows],
            weight=None if self.weight is None else self.weight[rows],
            labels=places if self.labels is None else self.labels[rows],
            unseen=int((places >= len(self.y) - self.unseen).sum()),
        )

    def rows_not_in(self, part: Table) -> tuple[int, ...]:
        assert self.labels is not None and part.labels is not None
        return tuple(np.setdiff1d(self.labels, part.labels).tolist())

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
        least = None if sigma is None else float(values.min())
        return replace(self, weight=weight, sigma=least).take(np.flatnonzero(weight))

    def with_units(self, config: DataConfig) -> Table:
        """And with the known constants. The settings' units override those that the table has."""
        units = {
            name: self.units[name] for name in (*self.names, self.target) if name in self.units
        }
        units |= {name: str(unit) for name, unit in (config.units or {}).items()}
        units |= {} if config.target_unit is None else {self.target: str(config.target_unit)}
        inputs = {
            name: unit for name, unit in units.items() if name in self.names or name != self.target
        }
        dimensions = Dimensions.of(self.names, inputs, target := units.get(self.target))
        known = known_constants(config.constants or {}, self.names, [*units.values()])
        if known:
            inputs |= {name: constant.unit for name, constant in known.items() if constant.unit}
            dimensions = Dimensions.of((*self.names, *known), inputs, target)
        strict = not config.constants_with_units
        dimensions = dimensions and replace(dimensions, strict=strict)
        return replace(self, units=units, known=known, dimensions=dimensions)

"""What a run found, and the JSON that stores it. Loading a run executes nothing from it."""

from __future__ import annotations

import json
import math
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np
import sympy as sp

from lit_sr.errors import InputError
from lit_sr.expression.exports import to_c, to_python
from lit_sr.expression.formula import Array, Formula, columns, constants, evaluate
from lit_sr.expression.symbolic import to_latex, to_sympy, write
from lit_sr.expression.text import identifiers, parse
from lit_sr.expression.uncertainty import Uncertainty
from lit_sr.tree import Structure

FORMAT_VERSION = 1
RESULT_FILE = "result.json"
Status = Literal["running", "finished", "interrupted"]
Quality = Literal["exact", "noise", "approximation"]


@dataclass(frozen=True)
class Equation:
    """One formula, measured on all the rows.

    Attributes:
        formula: In Python syntax, over the columns' identifiers, with constants in full.
        complexity: Its number of operations and operands.
        loss: Its mean squared error.
        r2: The share of the target's variance that it explains.
        units: The size and the unit of each constant that is not dimensionless.
        uncertainty: None if the data do not fix the constants, or the run has not finished.
    """

    formula: str
    complexity: int
    loss: float
    r2: float
    units: tuple[tuple[float, str], ...] = ()
    uncertainty: Uncertainty | None = None


class Quantity(NamedTuple):
    """A fitted constant, its standard error, and its unit if it is known to have one."""

    value: float
    error: float
    unit: str


@dataclass(frozen=True)
class Result:
    """The outcome of a fit.

    Attributes:
        status: How far the run got.
        columns: The inputs' names, in order.
        target: The target's name.
        best: The formula with the shortest description of the data.
        verdict: Whether `best` is `exact`, matching every row to rounding error; leaves residuals
            that look like `noise`; or is only an `approximation`.
        front: From the simplest formula to the most accurate. It includes `best`.
        structure: The law's tree, if the run got far enough to have one.
        evaluations: Candidates sent to the scorer.
        seconds: The time that the fit took.
        units: Those that the formulas expect and give, by the column's name, where they are known.
    """

    status: Status
    columns: tuple[str, ...]
    target: str
    best: Equation
    verdict: Quality
    front: tuple[Equation, ...]
    structure: Structure | None
    evaluations: int
    seconds: float
    units: dict[str, str] = field(default_factory=dict)

    @property
    def exact(self) -> bool:
        return self.verdict == "exact"

    def predict(self, X: Any, index: int | None = None) -> Array:
        """The value of `best`, or of `front[index]`. A DataFrame's columns are matched by name."""
        return evaluate(self.formula(index), self._inputs(X, index))

    def interval(
        self, X: Any, index: int | None = None, level: float = 0.95, noisy: bool = False
    ) -> tuple[Array, Array]:
        """The bounds for the law's value at each row or, if `noisy`, for a measurement there."""
        if not 0 < level < 1:
            raise InputError(f"level is {level}, but must be between 0 and 1.")
        if (uncertainty := self.equation(index).uncertainty) is None:
            raise InputError("This formula has no intervals: the data do not fix its constants.")
        formula, inputs = self.formula(index), self._inputs(X, index)
        middle, half = (
            evaluate(formula, inputs),
            uncertainty.half_width(formula, inputs, level, noisy),
        )
        return middle - half, middle + half

    def constants(self, index: int | None = None) -> list[Quantity]:
        """The formula's decimals from left to right, without their signs."""
        entry = self.equation(index)
        values = [number.value for number in constants(self.formula(index)) if number.free]
        errors = entry.uncertainty.errors if entry.uncertainty else [math.nan] * len(values)
        units = dict(entry.units)
        return [
            Quantity(v, error, units.get(v, "")) for v, error in zip(values, errors, strict=True)
        ]

    def sympy(self, index: int | None = None) -> sp.Expr:
        """`best`, or `front[index]`, over symbols named after the columns."""
        return to_sympy(self.formula(index), [sp.Symbol(name) for name in self.columns])

    def latex(self, index: int | None = None) -> str:
        return to_latex(self.sympy(index))

    def python(self, index: int | None = None) -> str:
        """The source of a module that needs only numpy."""
        return to_python(self.equation(index).formula, self.columns, self.target)

    def c(self, index: int | None = None) -> str:
        """The source of a C function."""
        return to_c(self.equation(index).formula, self.columns, self.target)

    def rounded(self, index: int | None = None, digits: int = 6) -> str:
        """The formula's text with shorter decimals, for reading."""
        symbols = [sp.Symbol(name) for name in identifiers(self.columns)]
        return write(to_sympy(self.formula(index), symbols), digits)

    def to_dict(self) -> dict[str, Any]:
        return (
            {"format_version": FORMAT_VERSION}
            | vars(self)
            | {
                "identifiers": identifiers(self.columns),
                "best": asdict(self.best),
                "front": [asdict(equation) for equation in self.front],
                "structure": self.structure and self.structure.to_dict(),
            }
        )

    def equation(self, index: int | None = None) -> Equation:
        if index is not None and not -len(self.front) <= index < len(self.front):
            raise InputError(f"index is {index}, but the front has {len(self.front)} formulas.")
        return self.best if index is None else self.front[index]

    def formula(self, index: int | None = None) -> Formula:
        return _parsed(self.equation(index).formula, self.columns)

    def _inputs(self, X: Any, index: int | None) -> Array:
        names = list(getattr(X, "columns", ()))
        if names and all(isinstance(name, str) for name in names):
            inputs = np.zeros((len(X), len(self.columns)), order="F")
            for j in columns(self.formula(index)):
                inputs[:, j] = X[self._header(self.columns[j], names)]
        else:
            inputs = np.asarray(X, np.float64)
        if inputs.ndim != 2 or inputs.shape[1] != len(self.columns):
            raise InputError(f"X has shape {inputs.shape}, not (rows, {len(self.columns)}).")
        return inputs

    def _header(self, name: str, headers: list[str]) -> str:
        """The name, or the name with the very unit that the formula expects, as a file has it."""
        unit = self.units.get(name)
        spellings = {
            f"{name}{a}{unit}{b}".replace(" ", "") for a, b in (("(", ")"), ("[", "]")) if unit
        }
        matches = (
            [name] if name in headers else [h for h in headers if h.replace(" ", "") in spellings]
        )
        if not matches:
            raise InputError(
                f'The formula needs the column "{name}"{f", in {unit}" if unit else ""}.'
            )
        return matches[0]


def load(folder: str | Path) -> Result:
    """Read a run folder."""
    path = Path(folder) / RESULT_FILE
    try:
        data = json.loads(path.read_text(encoding="utf-8"))
        if (version := data.pop("format_version")) != FORMAT_VERSION:
            raise ValueError(f"its format is {version}, so it needs a newer lit_sr")
        del data["identifiers"]
        data["columns"] = tuple(data["columns"])
        data["best"] = _equation(data["best"])
        data["front"] = tuple(map(_equation, data["front"]))
        data["structure"] = data["structure"] and Structure.from_dict(data["structure"])
        return Result(**data)
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{path} cannot be read as a run's result: {error}") from None


def _equation(data: dict[str, Any]) -> Equation:
    units = tuple(map(tuple, data.pop("units")))
    if known := data.pop("uncertainty"):
        covariance = tuple(map(tuple, known["covariance"]))
        known = Uncertainty(covariance, known["freedom"], tuple(known["noise"]))
    return Equation(**data, units=units, uncertainty=known)


@lru_cache(maxsize=64)
def _parsed(formula: str, names: tuple[str, ...]) -> Formula:
    return parse(formula, identifiers(names))

"""What a run found, and the JSON that stores it. Loading a run executes nothing from it."""

from __future__ import annotations

import json
from dataclasses import asdict, dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
import sympy as sp

from lit_sr.errors import InputError
from lit_sr.expression.formula import Array, Formula, columns, evaluate
from lit_sr.expression.symbolic import to_latex, to_sympy, write
from lit_sr.expression.text import identifiers, parse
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
    """

    formula: str
    complexity: int
    loss: float
    r2: float
    units: tuple[tuple[float, str], ...] = ()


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

    @property
    def exact(self) -> bool:
        return self.verdict == "exact"

    def predict(self, X: Any, index: int | None = None) -> Array:
        """The value of `best`, or of `front[index]`. A DataFrame's columns are matched by name."""
        formula = self._formula(index)
        names = list(getattr(X, "columns", ()))
        if names and all(isinstance(name, str) for name in names):
            inputs = np.zeros((len(X), len(self.columns)), order="F")
            for j in columns(formula):
                if self.columns[j] not in names:
                    raise InputError(f'The formula needs the column "{self.columns[j]}".')
                inputs[:, j] = X[self.columns[j]]
        else:
            inputs = np.asarray(X, np.float64)
        if inputs.ndim != 2 or inputs.shape[1] != len(self.columns):
            raise InputError(f"X has shape {inputs.shape}, not (rows, {len(self.columns)}).")
        return evaluate(formula, inputs)

    def sympy(self, index: int | None = None) -> sp.Expr:
        """`best`, or `front[index]`, over symbols named after the columns."""
        return to_sympy(self._formula(index), [sp.Symbol(name) for name in self.columns])

    def latex(self, index: int | None = None) -> str:
        return to_latex(self.sympy(index))

    def rounded(self, index: int | None = None, digits: int = 6) -> str:
        """The formula's text with shorter decimals, for reading."""
        symbols = [sp.Symbol(name) for name in identifiers(self.columns)]
        return write(to_sympy(self._formula(index), symbols), digits)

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

    def _formula(self, index: int | None) -> Formula:
        return _parsed((self.best if index is None else self.front[index]).formula, self.columns)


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
    return Equation(**data, units=units)


@lru_cache(maxsize=64)
def _parsed(formula: str, names: tuple[str, ...]) -> Formula:
    return parse(formula, identifiers(names))

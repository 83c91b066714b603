"""What a run found, and all that can be done with it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np
import sympy as sp

from lit_sr.errors import InputError
from lit_sr.expression.exports import to_c, to_python
from lit_sr.expression.formula import (
    Array,
    Constant,
    Formula,
    columns,
    constants,
    evaluate,
    parameters,
    with_constants,
)
from lit_sr.expression.symbolic import to_latex, to_sympy, write
from lit_sr.expression.text import identifiers, parse
from lit_sr.expression.uncertainty import Uncertainty
from lit_sr.tree import Structure

FORMAT_VERSION = 1
type Status = Literal["running", "finished", "interrupted"]
type Quality = Literal["exact", "noise", "approximation"]
type Pairs = tuple[tuple[str, float], ...]


@dataclass(frozen=True)
class Equation:
    """One formula, measured on all the rows.

    Attributes:
        formula: In Python syntax, over the columns' identifiers, with constants in full.
        complexity: Its number of operations and operands.
        loss: Its mean squared error.
        r2: The share of the target's variance that it explains.
        units: The size and the unit of each constant that is not dimensionless.
        named: The names and values of a fixed form's constants.
        fixed: The decimals in it that were given, and not fitted.
        uncertainty: None if the data do not fix the constants, or the run has not finished.
        held_out: Its mean squared error on rows that its constants were not fitted to.
        undefined: Where it has no value although each input is within the data's range.
    """

    formula: str
    complexity: int
    loss: float
    r2: float
    units: tuple[tuple[float, str], ...] = ()
    named: Pairs = ()
    fixed: tuple[float, ...] = ()
    uncertainty: Uncertainty | None = None
    held_out: float | None = None
    undefined: tuple[str, ...] = ()

    def parsed(self, columns: tuple[str, ...], known: Mapping[str, float]) -> Formula:
        """A decimal that stands twice is one fitted constant."""
        return _parsed(self.formula, columns, self.named, (*known.items(),), self.fixed)


class Quantity(NamedTuple):
    """A fitted constant, its standard error, and its unit and its name if it has them."""

    value: float
    error: float
    unit: str
    name: str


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
        known: The values of the constants that the user supplied. `units` has theirs, too.
        chi_squared: That of `best` for each degree of freedom, if each row's sigma was given.
        unseen: The rows that were kept from the search. With none, errors are cross-validated.
        outliers: The rows that the robust loss set aside. Every figure leaves them out.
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
    known: dict[str, float] = field(default_factory=dict)
    chi_squared: float | None = None
    unseen: int = 0
    outliers: tuple[int, ...] = ()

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
        middle = evaluate(formula, inputs)
        half = uncertainty.half_width(formula, inputs, level, noisy)
        return middle - half, middle + half

    def constants(self, index: int | None = None) -> list[Quantity]:
        """Those that were fitted, from left to right. A decimal comes without its sign."""
        entry, numbers = self.equation(index), parameters(self.formula(index))
        errors = entry.uncertainty.errors if entry.uncertainty else [math.nan] * len(numbers)
        units, named = dict(entry.units), dict(entry.named)
        return [
            Quantity(value, error, units.get(abs(value), ""), str(name) * (name in named))
            for (value, _, name), error in zip(numbers, errors, strict=True)
        ]

    def sympy(self, index: int | None = None, named: bool = False) -> sp.Expr:
        """Over symbols named after the columns and, if `named`, after the constants with names."""
        return self._expression(index, self.columns, named)

    def latex(self, index: int | None = None) -> str:
        return to_latex(self.sympy(index, named=True))

    def python(self, index: int | None = None) -> str:
        """The source of a module that needs only numpy."""
        return to_python(self._text(index), self.columns, self.target)

    def c(self, index: int | None = None) -> str:
        """The source of a C function."""
        return to_c(self._text(index), self.columns, self.target)

    def rounded(self, index: int | None = None, digits: int = 6) -> str:
        """The formula's text with shorter decimals, for reading."""
        return write(self._expression(index, identifiers(self.columns), named=True), digits)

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
        return self.equation(index).parsed(self.columns, self.known)

    def _expression(self, index: int | None, columns: Sequence[str], named: bool) -> sp.Expr:
        names = [*self.known, *dict(self.equation(index).named)] if named else []
        constants = {name: sp.Symbol(name) for name in names}
        return to_sympy(self.formula(index), [*map(sp.Symbol, columns)], constants)

    def _text(self, index: int | None) -> str:
        """Written afresh, since the stored text may have been edited. All constants are numbers."""
        return write(self._expression(index, identifiers(self.columns), named=False))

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


@lru_cache(maxsize=64)
def _parsed(
    text: str, names: tuple[str, ...], named: Pairs, known: Pairs, fixed: tuple[float, ...]
) -> Formula:
    formula = parse(text, identifiers(names), dict(named), dict(known))
    numbers = (
        Constant(n.value, n.value not in fixed, repr(n.value)) if n.free and not n.name else n
        for n in constants(formula)
    )
    return with_constants(formula, numbers)

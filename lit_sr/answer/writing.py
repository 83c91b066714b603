"""A formula as the user reads it: tidied, in their names, and measured as it will be read back."""

from collections.abc import Collection
from contextlib import suppress
from functools import cached_property

import numpy as np
import sympy as sp

from lit_sr.data.constant_units import constant_units
from lit_sr.data.table import Table
from lit_sr.errors import InputError
from lit_sr.expression.formula import Apply, Formula, constants, evaluate, r_squared, walk
from lit_sr.expression.symbolic import signed_symbols, size, to_sympy, write
from lit_sr.expression.text import FUNCTIONS, identifiers, parse
from lit_sr.expression.tidying import tidy
from lit_sr.result import Equation

IN_POWERS = ("sqrt", "abs", "sign")  # A power law is written with these, whatever the operators.
COMPARED = 20_000  # Rows on which a rewritten formula must equal the original.


class Writer:
    """Writes formulas for one table.

    Args:
        table: The data, and the known constants.
        operators: Those that tidying may bring in.
        names: The constants of a fixed form, which is written as it stands. None without one.
    """

    def __init__(
        self, table: Table, operators: Collection[str], names: Collection[str] | None = None
    ) -> None:
        self.table, self.operators, self.names = table, {*operators, *IN_POWERS}, names
        self.variables = identifiers(table.names)

    def __call__(self, formula: Formula, rows: slice = slice(None)) -> Equation | None:
        """Measured on those rows. None if it cannot be written, or is undefined on any row."""
        table, numbers = self.table, list(constants(formula))
        named = {n.name: n.value for n in numbers if n.name and n.name in (self.names or ())}
        expression = self.sympy(formula)
        expected = evaluate(formula, table.X[:COMPARED])
        tolerance = 1e-9 * (np.abs(expected) + np.abs(expected).mean())
        allowed = self.operators | _functions(formula)
        for form in (self._tidied(expression), expression) if self.names is None else (expression,):
            try:
                read = parse(text := write(form), self.variables, named, table.known_values)
            except InputError:  # sympy brought in something that formulas cannot hold, such as cot.
                continue
            predicted = evaluate(read, table.X)
            with np.errstate(all="ignore"):
                same = (np.abs(predicted[:COMPARED] - expected) <= tolerance).all()
                loss = float(np.mean((table.y[rows] - predicted[rows]) ** 2))
            is_allowed = form is expression or _functions(read) <= allowed
            if same and is_allowed and np.isfinite(predicted).all():
                decimals = {abs(float(number)) for number in form.atoms(sp.Float)}
                fixed = decimals & {abs(n.value) for n in numbers if not n.free}
                r2, units = r_squared(table.y[rows], predicted[rows]), self._units(form, named)
                return Equation(text, size(form), loss, r2, units, (*named.items(),), (*fixed,))
        return None

    def read(self, entry: Equation) -> Formula:
        return entry.parsed(self.table.names, self.table.known_values)

    def sympy(self, formula: Formula) -> sp.Expr:
        return to_sympy(formula, self._columns, self._constants)

    def units(self, expression: sp.Expr) -> dict[sp.Expr, np.ndarray]:
        names, dimensions = [*self.variables, *self.table.known], self.table.dimensions
        return constant_units(expression, names, dimensions) if dimensions else {}

    def _tidied(self, expression: sp.Expr) -> sp.Expr:
        """And without an abs whose argument is never negative in the table."""

        def needed(inner: sp.Expr) -> sp.Expr:
            with suppress(InputError):
                part = parse(write(inner), self.variables, known=self.table.known_values)
                if (evaluate(part, self.table.X) >= 0).all():
                    return inner
            return sp.Abs(inner)

        return tidy(expression).replace(sp.Abs, needed)

    def _units(self, expression: sp.Expr, named: dict[str, float]) -> tuple[tuple[float, str], ...]:
        if not (dimensions := self.table.dimensions):
            return ()
        return tuple(
            (abs(named[c.name] if c.is_Symbol else float(c)), dimensions.product(unit))
            for c, unit in self.units(expression).items()
        )

    @cached_property
    def _columns(self) -> list[sp.Symbol]:
        if self.names is not None:  # Knowing signs, sympy would take the form's roots apart.
            return [*map(sp.Symbol, self.variables)]
        return signed_symbols(self.variables, self.table.X)

    @cached_property
    def _constants(self) -> dict[str, sp.Symbol]:
        values = self.table.known_values
        known = signed_symbols([*values], np.array([[*values.values()]]))
        return {s.name: s for s in (*known, *map(sp.Symbol, self.names or ()))}


def _functions(formula: Formula) -> set[str]:
    return {node.operator.name for node in walk(formula) if isinstance(node, Apply)} & {*FUNCTIONS}

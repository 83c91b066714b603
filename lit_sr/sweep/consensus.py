"""Which distinct laws a sweep's runs found."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from lit_sr.data.table import Table
from lit_sr.expression.formula import Array, parameters
from lit_sr.result import Result

ROWS = 2000
# Two spellings of one law, fitted to the same rows, differ by far less than these shares of its
# residuals or, if it is exact, of its values.
OF_THE_NOISE, OF_THE_VALUES = 0.01, 1e-9
DECIMAL = re.compile(r"(?<![\w.])(\d+\.\d*(e[-+]?\d+)?|\d+e[-+]?\d+)")


class Consensus(NamedTuple):
    """A row for each law, the most often found first, and each run's law by its number there."""

    table: pd.DataFrame
    numbers: dict[str, int]


class _Find(NamedTuple):
    run: str
    result: Result
    X: Array
    values: Array

    def agrees_with(self, other: _Find) -> bool:
        """If they differ only in their decimals, or as many decimals give them the same values."""
        a, b = self.result, other.result
        if (a.target, a.columns) != (b.target, b.columns):
            return False
        if DECIMAL.sub("c", a.best.formula) == DECIMAL.sub("c", b.best.formula):
            return True
        values = other.values if np.array_equal(self.X, other.X) else b.predict(self.X)
        allowed = OF_THE_NOISE * a.best.loss**0.5 + OF_THE_VALUES * np.abs(self.values)
        alike = a.exact or len(parameters(a.formula())) == len(parameters(b.formula()))
        return alike and np.mean(np.abs(values - self.values) <= allowed) > 0.99


def consensus(runs: Sequence[tuple[str, Result, Table]]) -> Consensus:
    """Each law is shown as its shortest, and then most accurate, run wrote it."""
    groups: list[list[_Find]] = []
    for name, result, table in sorted(runs, key=lambda r: (r[1].best.complexity, r[1].best.loss)):
        find = _Find(name, result, X := table.X[:ROWS], result.predict(X))
        if group := next((group for group in groups if group[0].agrees_with(find)), None):
            group.append(find)
        else:
            groups.append([find])
    groups.sort(key=len, reverse=True)
    rows = [
        {
            "law": number,
            "runs": len(group),
            "verdict": (result := group[0].result).verdict,
            "size": result.best.complexity,
            "r2": result.best.r2,
            "example": group[0].run,
            "formula": f"{result.target} = {result.rounded()}",
        }
        for number, group in enumerate(groups, 1)
    ]
    numbers = {find.run: number for number, group in enumerate(groups, 1) for find in group}
    return Consensus(pd.DataFrame(rows), numbers)

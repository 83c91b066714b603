"""The tokens that the policy chooses from, each described by features."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lit_sr.config import SearchConfig
from lit_sr.data.dimensions import Dimensions
from lit_sr.expression.operators import CODES, Operator, named
from lit_sr.expression.programs import CONSTANT, POWER_LAW, UNUSED, VARIABLE, Mask
from lit_sr.expression.rows import Rows

KINDS = max(CONSTANT, VARIABLE, POWER_LAW) + 1
NOTHING = KINDS  # The kind of a parent or sibling that is not there.
TRAITS = 4
SIGNATURE = 8  # Random features that tell tokens of one kind and the same traits apart.
FEATURES = KINDS + TRAITS + SIGNATURE


class _Token(NamedTuple):
    name: str
    kind: int
    arity: int = 0
    column: int = UNUSED
    value: float = 1.0
    is_fitted: bool = False
    is_tied: bool = False


class Vocabulary:
    """The operators, then the numbers, the power law, and a token for each column that varies.

    The policy sees only `features`, so its weights serve any number of columns, and a vocabulary
    may be swapped for a larger one in the middle of a run. Arrays have one entry a token.

    Attributes:
        kind: Its node code.
        arity: Its number of arguments.
        column: Its column, or UNUSED.
        value: A fixed number's value, or where a free constant starts.
        is_fitted: Whether it holds a free constant.
        is_tied: Whether that is the same constant wherever it appears.
        units: A leaf's powers of the base dimensions, or NaN if it may have any. Without units
            there are no base dimensions.
        target_units: Those of the whole formula.
        features: What the policy knows of it.
    """

    def __init__(
        self, settings: SearchConfig, rows: Rows, dimensions: Dimensions | None = None
    ) -> None:
        self.operators = tuple(map(named, dict.fromkeys(settings.operators)))
        self.varying: Mask = np.ptp(rows.x, axis=1) > 0
        columns = np.flatnonzero(self.varying).tolist()
        tokens = [_Token(op.name, CODES[op], op.arity) for op in self.operators]
        tokens += _numbers(settings)
        if settings.power_laws and columns:
            tokens.append(_Token("power_law", POWER_LAW, is_fitted=True))
        tokens += [_Token("", VARIABLE, column=column) for column in columns]
        self._names, *fields = zip(*tokens, strict=True)
        self.kind, self.arity, self.column, self.value = map(np.array, fields[:4])
        self.is_fitted, self.is_tied = map(np.array, fields[4:])
        self.is_variable: Mask = self.kind == VARIABLE

        self.target_units = dimensions.target if dimensions else np.zeros(0)
        self.units = np.zeros((len(tokens), len(self.target_units)))
        if dimensions:
            self.units[self.kind == POWER_LAW] = np.nan
            self.units[self.is_variable] = dimensions.columns[columns]

        self.features = np.zeros((len(tokens), FEATURES), np.float32)
        self.features[np.arange(len(tokens)), self.kind] = 1
        for token, column in zip(np.flatnonzero(self.is_variable), columns, strict=True):
            self.features[token, KINDS:] = [*_traits(rows, column), *_signature(column)]
        for number, token in enumerate(np.flatnonzero(self.kind == CONSTANT)[1:]):
            self.features[token, -SIGNATURE:] = _signature(len(rows.x) + number)

    def __len__(self) -> int:
        return len(self.kind)

    def among(self, *operators: Operator) -> Mask:
        """Which tokens are one of these operators."""
        return np.isin(self.kind, [CODES[operator] for operator in operators])

    def names(self, columns: Sequence[str]) -> list[str]:
        """What to call each token, given what to call the columns."""
        return [name or columns[j] for name, j in zip(self._names, self.column, strict=True)]


def _numbers(settings: SearchConfig) -> list[_Token]:
    fixed = [_Token(f"{value:g}", CONSTANT, value=value) for value in settings.numbers]
    if settings.constants is None:
        return [_Token("const", CONSTANT, is_fitted=True), *fixed]
    names = (f"const{k + 1}" for k in range(settings.constants))
    return [*(_Token(name, CONSTANT, is_fitted=True, is_tied=True) for name in names), *fixed]


def _traits(rows: Rows, column: int) -> list[float]:
    """Whether a column is signed, whether it has zeros, its decades, and whether it is near 1."""
    x = rows.x[column]
    decades = np.log10(np.abs(x[x != 0])).std()
    return [x.min() < 0, (x == 0).any(), np.tanh(decades), np.exp(-abs(rows.centre[column]) / 3)]


def _signature(seed: int) -> np.ndarray:
    return np.random.default_rng(seed).normal(0, SIGNATURE**-0.5, SIGNATURE)

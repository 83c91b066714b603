"""The tokens that the policy chooses from, each described by features."""

from collections.abc import Sequence

import numpy as np

from lit_sr.expression.operators import CODES, Operator
from lit_sr.expression.programs import CONSTANT, POWER_LAW, UNUSED, VARIABLE, Mask
from lit_sr.expression.rows import Rows

KINDS = max(CONSTANT, VARIABLE, POWER_LAW) + 1
NOTHING = KINDS  # The kind of a parent or sibling that is not there.
TRAITS = 4
SIGNATURE = 8  # Random features that tell columns with the same traits apart.
FEATURES = KINDS + TRAITS + SIGNATURE


class Vocabulary:
    """Operators, a constant, a power law, and a token for each column that varies.

    The policy sees only `features`, so its weights serve any number of columns, and a vocabulary
    may be swapped for a larger one in the middle of a run.

    Attributes:
        kind: Each token's node code.
        arity: Each token's number of arguments.
        column: Each token's column, or UNUSED.
        features: One row a token.
    """

    def __init__(self, operators: Sequence[Operator], rows: Rows) -> None:
        self.operators = tuple(operators)
        self.varying: Mask = np.ptp(rows.x, axis=1) > 0
        columns = np.flatnonzero(self.varying)
        leaves = [CONSTANT, *[POWER_LAW][: len(columns)], *[VARIABLE] * len(columns)]
        self.kind = np.array([*(CODES[operator] for operator in operators), *leaves])
        self.arity = np.array([operator.arity for operator in operators] + [0] * len(leaves))
        self.is_variable: Mask = self.kind == VARIABLE
        self.column = np.full(len(self.kind), UNUSED)
        self.column[self.is_variable] = columns

        self.features = np.zeros((len(self.kind), FEATURES), np.float32)
        self.features[np.arange(len(self.kind)), self.kind] = 1
        for token, column in zip(np.flatnonzero(self.is_variable), columns, strict=True):
            signature = np.random.default_rng(column).normal(0, SIGNATURE**-0.5, SIGNATURE)
            self.features[token, KINDS:] = [*_traits(rows, int(column)), *signature]

    def __len__(self) -> int:
        return len(self.kind)

    def among(self, *operators: Operator) -> Mask:
        """Which tokens are one of these operators."""
        return np.isin(self.kind, [CODES[operator] for operator in operators])


def _traits(rows: Rows, column: int) -> list[float]:
    """Whether a column is signed, whether it has zeros, its decades, and whether it is near 1."""
    x = rows.x[column]
    decades = np.log10(np.abs(x[x != 0])).std()
    return [x.min() < 0, (x == 0).any(), np.tanh(decades), np.exp(-abs(rows.centre[column]) / 3)]

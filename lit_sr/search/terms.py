"""Thousands of terms that a formula might lack, as values. Only the chosen become formulas."""

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from lit_sr.expression.formula import Array, Constant, Formula, apply, evaluate
from lit_sr.expression.interpreter import mapped
from lit_sr.expression.operators import MUL, Operator
from lit_sr.expression.programs import Indices, Mask
from lit_sr.search.description import DECIMAL


class Terms(NamedTuple):
    """Each term's values on some rows and its nats, and a way to write the k-th as a formula.

    That function holds those of the terms it was made from, but never their values.
    """

    values: Array
    costs: Array
    formula: Callable[[int], Formula]

    @classmethod
    def of(cls, formulas: Sequence[Formula], X: Array, cost: float = 0.0) -> Terms:
        values = np.reshape([evaluate(formula, X) for formula in formulas], (-1, len(X)))
        return cls(values, np.full(len(formulas), float(cost)), formulas.__getitem__)

    @classmethod
    def all(cls, parts: Sequence[Terms]) -> Terms:
        starts = [0, *accumulate(len(part.costs) for part in parts)]
        values, costs, writers = zip(*parts, strict=True)

        def formula(k: int) -> Formula:
            part = bisect(starts, k) - 1
            return writers[part](k - starts[part])

        return cls(np.concatenate(values), np.concatenate(costs), formula)

    def take(self, chosen: Indices) -> Terms:
        write = self.formula
        return Terms(self.values[chosen], self.costs[chosen], lambda k: write(chosen[k]))

    def join(self, operator: Operator, other: Terms) -> Terms:
        """Each term with the one of `other` in the same place."""
        left, right = self.formula, other.formula
        return Terms(
            operator.numpy(self.values, other.values),
            self.costs + other.costs + operator.cost,
            lambda k: apply(operator, left(k), right(k)),
        )

    def cross(self, operator: Operator, other: Terms) -> Terms:
        """Each term with every one of `other`."""
        left, right, (count, rows) = self.formula, other.formula, other.values.shape
        return Terms(
            operator.numpy(self.values[:, None], other.values).reshape(-1, rows),
            (self.costs[:, None] + other.costs).ravel() + operator.cost,
            lambda k: apply(operator, left(k // count), right(k % count)),
        )

    def under(self, operator: Operator) -> Terms:
        values, write = mapped(operator, self.values), self.formula
        return Terms(values, self.costs + operator.cost, lambda k: apply(operator, write(k)))

    def scaled(self, scales: Array, free: Mask) -> Terms:
        """Each times a number. One that is `free` only starts at its scale."""
        write = self.formula
        return Terms(
            scales[:, None] * self.values,
            self.costs + np.where(free, DECIMAL, scales != 1),
            lambda k: apply(MUL, Constant(float(scales[k]), bool(free[k])), write(k)),
        )

"""Thousands of terms that a formula might lack, as values. Only the chosen become formulas."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from lit_sr.expression.formula import Array, Constant, Formula, apply
from lit_sr.expression.operators import MUL, Operator
from lit_sr.expression.programs import Indices, Mask
from lit_sr.search.description import DECIMAL


class Terms(NamedTuple):
    """Each term's values on some rows and its nats, and a way to write the k-th as a formula."""

    values: Array
    costs: Array
    formula: Callable[[int], Formula]

    @classmethod
    def all(cls, parts: Sequence[Terms]) -> Terms:
        starts = [0, *accumulate(len(part.costs) for part in parts)]

        def formula(k: int) -> Formula:
            part = bisect(starts, k) - 1
            return parts[part].formula(k - starts[part])

        values, costs, _ = zip(*parts, strict=True)
        return cls(np.vstack(values), np.concatenate(costs), formula)

    def take(self, chosen: Indices) -> Terms:
        return Terms(self.values[chosen], self.costs[chosen], lambda k: self.formula(chosen[k]))

    def join(self, operator: Operator, other: Terms) -> Terms:
        return Terms(
            operator.numpy(self.values, other.values),
            self.costs + other.costs + operator.cost,
            lambda k: apply(operator, self.formula(k), other.formula(k)),
        )

    def under(self, operator: Operator) -> Terms:
        values, costs = operator.numpy(self.values), self.costs + operator.cost
        return Terms(values, costs, lambda k: apply(operator, self.formula(k)))

    def scaled(self, scales: Array, free: Mask) -> Terms:
        """Each times a number. One that is `free` only starts at its scale."""
        return Terms(
            scales[:, None] * self.values,
            self.costs + np.where(free, DECIMAL, scales != 1),
            lambda k: apply(MUL, Constant(float(scales[k]), bool(free[k])), self.formula(k)),
        )

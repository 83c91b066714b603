"""Derivatives propose where to split. Refitting decides.

If f = g(A + B), then for a column i of A and a column j of B,

    f_ij = kappa(f) f_i f_j,    with kappa = g'' / g'^2.

kappa is 0 for a sum (equation 4), 1 / (f - beta) for a product (equation 5), and some other
function of f for a split nested in any g. So one net ranks the cuts for every kind of split.
"""

import math
from itertools import combinations

import numpy as np

from lit_sr.expression.formula import Array
from lit_sr.structure.nodes import Node
from lit_sr.structure.task import Task

type Partition = tuple[tuple[int, ...], ...]

BINS = 12  # Steps in which kappa may vary with f.
MOST_CUTS = 5000
RIVALS = 2.5  # Cuts that score within this factor of the best may all be true.
TRIMMED = 0.1  # The share of rows, at the edges of the data, whose derivatives are not trusted.


class Proposals:
    """For each kind of split, the partitions of the task's columns to try, in order."""

    def __init__(self, tree: Node, task: Task) -> None:
        self.columns = np.array(task.columns)
        self.cuts = _cuts(len(task.columns))
        i, j = np.triu_indices(len(task.columns), 1)
        self._crosses = (self.cuts[:, i] != self.cuts[:, j]).astype(float)

        f, gradient, hessian = (part.numpy() for part in task.jet(tree))
        weight = task.probe.weight.numpy()
        edge = np.abs(task.probe.X[:, task.columns].numpy()).max(axis=1)
        rows = np.flatnonzero((edge <= np.quantile(edge, 1 - TRIMMED)) & np.isfinite(f))
        rows = rows[np.argsort(f[rows])]
        # Weighted as the residuals are. Each side of the equation is one row per pair of columns.
        f, mixed = f[rows], (hessian[i, j] * weight)[:, rows]
        slopes = (gradient[i] * gradient[j] * weight)[:, rows]

        size = self._across(slopes**2)
        self.add = self._partitions(self._across(mixed**2) / size)
        self.mul = self._partitions(self._unexplained(mixed * f - slopes, mixed) / size)
        bins = zip(*(np.array_split(side, BINS, axis=1) for side in (mixed, slopes)), strict=True)
        self.nested = self._partitions(sum(self._unexplained(*sides) for sides in bins) / size)

    def _across(self, values: Array) -> Array:
        """For each cut, the sum over the rows and over the pairs that it separates."""
        return self._crosses @ values.sum(axis=1) + np.finfo(float).tiny

    def _unexplained(self, left: Array, right: Array) -> Array:
        """For each cut, the squared residual of left = k * right at the best k."""
        explained = self._across(left * right) ** 2 / self._across(right**2)
        return np.maximum(self._across(left**2) - explained, 0)

    def _partitions(self, scores: Array) -> list[Partition]:
        """All the likely cuts at once, then the best two alone. Ties go to the smaller group."""
        order = np.argsort(scores, kind="stable")
        likely = order[scores[order] <= RIVALS**2 * scores[order[0]]]
        tries = [likely, *order[:2, None]]
        return list(dict.fromkeys(self._refine(self.cuts[cuts]) for cuts in tries if len(cuts)))

    def _refine(self, cuts: np.ndarray) -> Partition:
        """The groups of columns that none of the cuts separates."""
        labels = np.unique(cuts.T, axis=0, return_inverse=True)[1]
        return tuple(sorted(tuple(self.columns[labels == k].tolist()) for k in set(labels)))


def _cuts(count: int) -> np.ndarray:
    """Ways to cut the columns in two, as masks of the second group, the smallest first."""
    groups: list[tuple[int, ...]] = []
    for size in range(1, count // 2 + 1):
        if size > 1 and len(groups) + math.comb(count, size) > MOST_CUTS:
            break
        groups += [g for g in combinations(range(count), size) if 2 * size < count or 0 not in g]
    return np.array([np.isin(np.arange(count), group) for group in groups])

"""Trees for each kind of split, started from slices of the unsplit net."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
import scipy.linalg
import torch
from scipy.optimize import least_squares
from torch import Tensor

from lit_sr.structure.fitting import Fitter
from lit_sr.structure.layers import leaf_like, link_like
from lit_sr.structure.nodes import Affine, Node, Product, Sum, Wrapper
from lit_sr.structure.proposals import Partition
from lit_sr.structure.task import Task

ANCHORS = 6
LEAST_COUPLING = 0.02  # A product this close to a sum has an offset of 50 times its spread.


@dataclass
class Splitter:
    """Builds candidates from `whole`, the unsplit net.

    A slice holds all columns but one group's at an anchor row. If the split is true, it shows that
    group's function.
    """

    whole: Node
    task: Task
    fitter: Fitter

    def __post_init__(self) -> None:
        self.x, self.weight = self.task.probe.X.T, self.task.probe.weight
        self.f, self.gradient, _ = self.task.jet(self.whole)
        central = self.x[self.task.columns].norm(dim=0).argsort()[: len(self.f) // 2]
        self.anchors = central[:: max(1, len(central) // ANCHORS)][:ANCHORS].tolist()

    def sum(self, partition: Partition) -> Node:
        parts = torch.stack([self._slices(partition, anchor) for anchor in self.anchors]).mean(0)
        parts[0] += (self.f - parts.sum(dim=0)).mean()
        return Sum(*self.leaves(partition, parts))

    def product(self, partition: Partition, offset: bool = True) -> Affine:
        """f = beta + (f0 - beta) * product(1 + k * slice), where k = 1 / (f0 - beta)."""
        tries = (self._coupled(partition, anchor, offset) for anchor in self.anchors)
        _, factors, k, f0 = min(tries, key=lambda found: found[0])
        sizes = factors.square().mean(dim=1).sqrt()
        pairs = zip(factors / sizes[:, None], partition, strict=True)
        inner = Product(*(self._factor(values, group) for values, group in pairs))
        return Affine(inner, float(sizes.prod()) / k, f0 - 1 / k if offset else None)

    def linked_sums(self, partition: Partition) -> Iterator[Node]:
        """Slices fold where the link turns, so the gradient's direction gives a second start."""
        for inner in (self.sum(partition), Sum(*self.leaves(partition, self.aligned(partition)))):
            yield link_like(self.f, inner, self.task)

    def linked_product(self, partition: Partition) -> Node:
        return link_like(self.f, self.product(partition).branches[0], self.task)

    def leaves(self, partition: Partition, values: Tensor) -> list[Node]:
        pairs = zip(values, partition, strict=True)
        return [leaf_like(v, group, self.task, self.fitter, self.whole) for v, group in pairs]

    def _factor(self, values: Tensor, group: tuple[int, ...]) -> Node:
        """In logs if the unsplit net did best that way, unless it is a curve of a plain column."""
        in_logs = any(isinstance(node, Wrapper) for node in self.whole.walk())
        hard = len(group) > 1 or self.task.inputs[group[0]].logged
        if not (in_logs and hard and (values > 0).double().mean() > 0.98):
            return leaf_like(values, group, self.task, self.fitter, self.whole)
        logs = values.where(values > 0, values.quantile(0.03)).log()
        return Wrapper("exp", leaf_like(logs, group, self.task, self.fitter, self.whole))

    def _slices(self, partition: Partition, anchor: int) -> Tensor:
        """The change of f from the anchor as each group moves alone, (groups, rows)."""
        slices = []
        for group in partition:
            x = self.x[:, anchor, None].expand_as(self.x).clone()
            x[list(group)] = self.x[list(group)]
            slices.append(self.task.trace(self.whole, x).value - self.f[anchor])
        return torch.stack(slices).nan_to_num(0, 0, 0)

    def _coupled(
        self, partition: Partition, anchor: int, offset: bool
    ) -> tuple[float, Tensor, float, float]:
        """The misfit of the product through one anchor, its factors, k and f0."""
        slices, f0 = self._slices(partition, anchor).numpy(), float(self.f[anchor])
        change, weight = np.nan_to_num(self.f.numpy() - f0), self.weight.numpy()

        def errors(k: np.ndarray) -> np.ndarray:
            return weight * (((1 + k * slices).prod(axis=0) - 1) / k - change)

        k = 1 / (f0 or 1e-9)
        if offset:
            k = least_squares(errors, [LEAST_COUPLING], method="lm", max_nfev=20).x[0]
            k = np.copysign(max(abs(k), LEAST_COUPLING), k)
        misfit = float(np.abs(errors(np.array([k]))).mean())
        return misfit, torch.from_numpy(1 + k * slices), float(k), f0

    def aligned(self, partition: Partition) -> Tensor:
        """A quadratic in each group, whose sum has a gradient most nearly parallel to f's."""
        x, columns = self.x[self.task.columns].numpy(), self.task.columns
        x = np.vstack([x, np.ones(x.shape[1])])  # A term is x[i] * x[j], and x[-1] is 1.
        terms = [
            (group, i, j)
            for group, members in enumerate(partition)
            for i, j in combinations_with_replacement([*map(columns.index, members), -1], 2)
            if i >= 0
        ]
        slopes = np.zeros((len(terms), *x.shape))
        for slope, (_, i, j) in zip(slopes, terms, strict=True):
            slope[i] += x[j]
            slope[j] += x[i]
        gradient = (self.gradient * self.weight).nan_to_num(0, 0, 0).numpy()
        along = (slopes[:, :-1] * gradient).sum(axis=1)
        total = (slopes[:, :-1] * np.linalg.norm(gradient, axis=0)).reshape(len(terms), -1)
        norm = total @ total.T
        norm += (1e-9 * norm.trace() + 1e-300) * np.eye(len(terms))
        best = scipy.linalg.eigh(along @ along.T, norm)[1][:, -1]
        parts = np.zeros((len(partition), x.shape[1]))
        for coefficient, (group, i, j) in zip(best, terms, strict=True):
            parts[group] += coefficient * x[i] * x[j]
        return torch.from_numpy(parts / parts.sum(axis=0).std())

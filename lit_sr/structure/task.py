"""A function to explain: the whole law, or what one part of its tree should be."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import sympy as sp
import torch
from torch import Tensor

from lit_sr.data.module import Batch
from lit_sr.expression.formula import Array
from lit_sr.structure import calculus
from lit_sr.structure.calculus import Jet
from lit_sr.structure.nodes import Node
from lit_sr.tree import Structure

PROBE_ROWS = 1000  # Derivatives and starting values come from this many rows.


@dataclass(frozen=True, eq=False)
class Input:
    """A column of the table, or a compound of columns, and how the nets see it.

    Attributes:
        raw: Its values.
        origin: What it is, as a leaf or a compound's tree.
        formula: The same in sympy.
        logged: Whether the nets see its logarithm.
    """

    raw: Array
    origin: Structure
    formula: sp.Expr
    logged: bool

    @classmethod
    def of(cls, raw: Array, origin: Structure, formula: sp.Expr, may_log: bool = True) -> Input:
        """Takes the logarithm of a column of one sign if that makes it less skewed."""
        one_sign = may_log and bool((raw > 0).all() or (raw < 0).all())
        return cls(raw, origin, formula, one_sign and _skew(np.log(np.abs(raw))) < _skew(raw) - 0.2)

    @property
    def name(self) -> str:
        return self.origin.formula or self.origin.variables[0]

    @cached_property
    def view(self) -> Array:
        return standardised(self._transformed)

    @cached_property
    def stretch(self) -> Array:
        """d view / d raw."""
        peak = np.abs(self._transformed).max()
        slope = 1 / self.raw if self.logged else np.ones(len(self.raw))
        return slope / (peak * (self._transformed / peak).std())

    @property
    def _transformed(self) -> Array:
        return np.log(np.abs(self.raw)) if self.logged else self.raw


@dataclass(frozen=True, eq=False)
class Task:
    """Fit y as a function of some inputs. The first half of the rows trains, the rest is held out.

    Attributes:
        inputs: All the inputs so far. Nodes refer to them by index.
        columns: The ones that y may depend on.
        y: The target, divided by `scale`. It is not centred, since offsets matter.
        weight: Scaled so that an error of 1 is as large as the function's own spread.
        scale: Turns y back into what was asked for.
        shiftable: Whether the parent would absorb any constant added to y.
    """

    inputs: tuple[Input, ...]
    columns: list[int]
    y: Tensor
    weight: Tensor
    scale: float = 1.0
    shiftable: bool = False

    @classmethod
    def of(cls, inputs: list[Input], y: Array, weight: Array) -> Task:
        peak = np.abs(y).max()
        target, weights = (torch.from_numpy(_rounded(a)) for a in (y / peak, weight))
        task = cls(tuple(inputs), list(range(len(inputs))), target, weights, float(peak))
        return task.normalised(target)

    def normalised(self, smooth: Tensor) -> Task:
        """Rescaled by the spread of `smooth`, which is y without its noise."""
        weight = self.weight / self.weight.square().mean().sqrt()
        spread = _spread(smooth, weight) or 1.0
        return replace(self, y=self.y / spread, weight=weight, scale=self.scale * spread)

    def for_part(self, tree: Node, part: Node, shiftable: bool) -> Task:
        """What `part` should be, to first order, with the rest of the fitted tree held fixed."""
        whole = self.trace(tree)
        nodes = calculus.adjoints(whole, torch.ones_like(self.y))
        at, slope = next(pair for pair in nodes if pair[0].node is part)
        y = (at.value + (self.y - whole.value) / slope).nan_to_num(0, 0, 0)
        weight = (self.weight * slope.abs()).nan_to_num(0, 0, 0)
        return Task(self.inputs, part.all_columns(), y, weight, 1.0, shiftable).normalised(at.value)

    @cached_property
    def x(self) -> Tensor:
        """The views of all inputs, (inputs, rows)."""
        return torch.from_numpy(np.stack([column.view for column in self.inputs]))

    @property
    def cut(self) -> int:
        return (len(self.y) + 1) // 2

    @cached_property
    def training(self) -> Batch:
        return Batch(self.x[:, : self.cut].T, self.y[: self.cut], self.weight[: self.cut])

    @cached_property
    def held_out(self) -> Batch:
        return Batch(self.x[:, self.cut :].T, self.y[self.cut :], self.weight[self.cut :])

    @cached_property
    def probe(self) -> Batch:
        return Batch(*(part[:PROBE_ROWS] for part in self.training))

    @torch.no_grad()
    def trace(self, tree: Node, x: Tensor | None = None) -> calculus.Trace:
        return calculus.trace(tree, self.x if x is None else x)

    @torch.no_grad()
    def jet(self, tree: Node) -> Jet:
        """The tree's derivatives on the probe rows, by the views of `columns`."""
        return calculus.jet(calculus.trace(tree, self.probe.X.T), self.columns)


def standardised(values: Array) -> Array:
    values = values / np.abs(values).max()
    return _rounded((values - values.mean()) / values.std())


def _rounded(values: Array) -> Array:
    """To float32, far below a net's error, so that a change of units leaves the very same bits."""
    return values.astype(np.float32).astype(np.float64)


def _skew(values: Array) -> float:
    return abs(float(np.mean(standardised(values) ** 3)))


def _spread(values: Tensor, weight: Tensor) -> float:
    mean = (weight**2 * values).sum() / (weight**2).sum()
    return float((weight * (values - mean)).square().mean().sqrt())

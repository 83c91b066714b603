"""Derivatives of a whole tree in closed form (paper 1, appendix A.2).

Rows are the last axis throughout, and x is (columns, rows). The paper gives each rule for sums,
products and wrappers apart. They are all the chain rule on a node's slopes and curvature.
"""

from collections.abc import Iterator
from typing import NamedTuple

import torch
from torch import Tensor

from lit_sr.structure.nodes import Local, Node


class Trace(NamedTuple):
    """A tree evaluated on some rows."""

    node: Node
    local: Local
    branches: tuple[Trace, ...]

    @property
    def value(self) -> Tensor:
        return self.local.value


class Jet(NamedTuple):
    """A value (rows,) with its gradient (columns, rows) and Hessian (columns, columns, rows)."""

    value: Tensor
    gradient: Tensor
    hessian: Tensor


def trace(node: Node, x: Tensor) -> Trace:
    branches = tuple(trace(branch, x) for branch in node.branches)
    u = torch.stack([branch.value for branch in branches]) if branches else x[node.columns]
    return Trace(node, node.at(u), branches)


def jet(at: Trace, columns: list[int]) -> Jet:
    """Derivatives by the given columns, which include the tree's own (equations 15 to 20)."""
    slopes, curvature = at.node.slopes(at.local), at.node.curvature(at.local)
    if not at.branches:
        index = torch.tensor([columns.index(column) for column in at.node.columns])
        gradient = slopes.new_zeros(len(columns), len(at.value))
        hessian = slopes.new_zeros(len(columns), *gradient.shape)
        gradient[index], hessian[index[:, None], index] = slopes, curvature
        return Jet(at.value, gradient, hessian)
    below = [jet(branch, columns) for branch in at.branches]
    gradients = torch.stack([branch.gradient for branch in below])
    hessian = torch.einsum("kln,kin,ljn->ijn", curvature, gradients, gradients)
    for slope, branch in zip(slopes, below, strict=True):
        hessian = hessian + slope * branch.hessian
    return Jet(at.value, (slopes[:, None] * gradients).sum(dim=0), hessian)


def jvp(at: Trace, direction: Tensor) -> Tensor:
    """The derivative along a direction in the inputs, one entry a column (equations 21 to 24)."""
    if at.branches:
        tangents = torch.stack([jvp(branch, direction) for branch in at.branches])
    else:
        tangents = direction[at.node.columns, None]
    return (at.node.slopes(at.local) * tangents).sum(dim=0)


@torch.no_grad()
def adjoints(at: Trace, omega: Tensor) -> Iterator[tuple[Trace, Tensor]]:
    """Each node from the top down, with omega * d root / d node (equations 25 to 29)."""
    yield at, omega
    if at.branches:
        for branch, slope in zip(at.branches, at.node.slopes(at.local), strict=True):
            yield from adjoints(branch, omega * slope)


@torch.no_grad()
def parameter_jacobian(at: Trace, omega: Tensor) -> Tensor:
    """omega * d root / d theta, (parameters, rows), in the order of `parameters()`."""
    nodes = list(adjoints(at, omega))
    sizes = [len(below.node.theta) for below, _ in nodes]
    jacobian = omega.new_empty(sum(sizes), len(omega))
    for (below, adjoint), block in zip(nodes, jacobian.split(sizes), strict=True):
        below.node.sensitivities(below.local, adjoint, block)
    return jacobian


def vjp(at: Trace, omega: Tensor) -> Tensor:
    """omega' J, for the Jacobian by the parameters."""
    return parameter_jacobian(at, omega).sum(dim=1)


def gauss_newton_diagonal(at: Trace) -> Tensor:
    """diag(J'J). Equations 31 to 33 hold for each row, so the rows are summed last."""
    return parameter_jacobian(at, torch.ones_like(at.value)).square().sum(dim=1)

"""Layers that start close to given values, so that training only has to finish the job."""

import copy
import math
from collections.abc import Sequence

import torch
from torch import Tensor

from lit_sr.structure.fitting import Fitter
from lit_sr.structure.nodes import Affine, Layer, Leaf, Link, Node, softplus
from lit_sr.structure.task import Task

CURVE_UNITS = 8  # Enough for a function of one input.
GENTLE, SHARP = 2.0, 12.0  # Their slopes, and those of the units that a curve grows later.
ROWS_FOR_A_PARAMETER = 4
RIDGE = 1e-7


def leaf_like(
    values: Tensor, columns: Sequence[int], task: Task, fitter: Fitter, donor: Node | None = None
) -> Leaf:
    """A leaf with about these values on the probe rows.

    It takes its units' directions from the `donor`, a fitted tree with one leaf on more columns.
    """
    u = task.probe.X.T[list(columns)]
    hidden = affordable_units(fitter.settings.hidden, len(columns), task)
    is_curve = len(columns) == 1
    K, b = (
        _knots(u[0], min(hidden, CURVE_UNITS))
        if is_curve
        else _random_units(hidden, len(u), fitter)
    )
    if donor is not None and len(columns) > 1:
        source = next(node for node in donor.walk() if isinstance(node, Leaf))
        old_K, old_b, a, _ = (part.detach() for part in source.unpack())
        old_K = old_K[:, [source.columns.index(column) for column in columns]]
        strongest = (a.abs() * old_K.norm(dim=1)).argsort(descending=True)[:hidden]
        K[: len(strongest)] = old_K[strongest] + 0.1 * K[: len(strongest)]
        b[: len(strongest)] = old_b[strongest]
    return Leaf(columns, theta=_solve_outputs(K, b, u, values, task.probe.weight))


def link_like(values: Tensor, child: Node, task: Task) -> Link:
    """A link that takes the child's values on the probe rows to about these."""
    u = task.trace(child, task.probe.X.T).value
    child = Affine(child, 1 / float(u.std()))
    u = u / u.std()
    K, b = _knots(u, affordable_units(CURVE_UNITS, 1, task))
    return Link(child, _solve_outputs(K, b, u[None], values, task.probe.weight))


def grown(tree: Node, task: Task, fitter: Fitter) -> Node:
    """A copy whose layers have more units. The new ones start silent."""
    tree, settings = copy.deepcopy(tree), fitter.settings
    for layer in (node for node in tree.walk() if isinstance(node, Layer)):
        wanted = settings.large_hidden if layer.inputs > 1 else 3 * CURVE_UNITS
        extra = max(affordable_units(wanted, layer.inputs, task) - layer.hidden, 0)
        K, b, a, c = (part.detach() for part in layer.unpack())
        new_K, new_b = (2 * part for part in _random_units(extra, layer.inputs, fitter))
        if len(layer.columns) == 1 and extra:
            new_K, new_b = _knots(task.probe.X[:, layer.columns[0]], extra, SHARP)
        parts = torch.cat([K, new_K]), torch.cat([b, new_b]), torch.cat([a, 0 * new_b])
        layer.theta, layer.hidden = torch.nn.Parameter(Layer.pack(*parts, c)), layer.hidden + extra
    return tree


def affordable_units(wanted: int, inputs: int, task: Task) -> int:
    return max(2, min(wanted, task.cut // (ROWS_FOR_A_PARAMETER * (inputs + 2))))


def _random_units(hidden: int, inputs: int, fitter: Fitter) -> tuple[Tensor, Tensor]:
    return fitter.normal(hidden, inputs) / math.sqrt(inputs), fitter.normal(hidden)


def _knots(u: Tensor, hidden: int, slope: float = GENTLE) -> tuple[Tensor, Tensor]:
    """Units that bend at even quantiles of u, each facing outwards."""
    quantiles = torch.linspace(0, 1, hidden, dtype=u.dtype)
    K = torch.where(quantiles < 0.5, -slope, slope).double()
    return K[:, None], -K * u.quantile(quantiles)


def _solve_outputs(K: Tensor, b: Tensor, u: Tensor, values: Tensor, weight: Tensor) -> Tensor:
    design = torch.cat([softplus(K @ u + b[:, None]), torch.ones_like(u[:1])]) * weight
    ridge = torch.full([len(design)], RIDGE * len(weight), dtype=u.dtype)
    ridge[-1] = 1e-12
    target = (weight * values).nan_to_num(0, 0, 0)
    solution = torch.linalg.solve(design @ design.T + ridge.diag(), design @ target)
    return Layer.pack(K, b, solution[:-1], solution[-1])

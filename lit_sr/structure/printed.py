"""Paper 1's test as printed: medians of raw derivatives against thresholds (section 2.2).

Its verdicts change with the units of the columns, so it is not the default.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
import torch
from scipy.sparse.csgraph import connected_components
from torch import Tensor

from lit_sr.expression.formula import Array
from lit_sr.structure.evidence import Judge
from lit_sr.structure.fitting import Fit, Fitter
from lit_sr.structure.layers import leaf_like
from lit_sr.structure.nodes import WRAPPERS, Affine, Node, Wrapper
from lit_sr.structure.proposals import Partition
from lit_sr.structure.reference import large_if_poor
from lit_sr.structure.splits import Splitter
from lit_sr.structure.task import Task
from lit_sr.tree import NO_STRUCTURE, SPLIT

ADDITIVE, MULTIPLICATIVE, SCATTER = 1e-4, 1e-12, 1e-3  # Table 2.
ALPHA, LOOSEST = 4.0, 0.1  # Equation 37.
# The thresholds want second derivatives to 1e-4, so the plain net trains longer and further.
LONGER, PRECISION = 4.0, 1e-7


def threshold(base: float, rmse: float) -> float:
    """Equation 37."""
    return min(ALPHA * rmse + base, LOOSEST)


def additive_interaction(mixed: Array) -> float:
    """Equation 4."""
    return float(np.median(np.abs(mixed)))


def multiplicative_interaction(y: Array, slopes: Array, mixed: Array) -> tuple[float, float]:
    """Equations 5 and 6, given the product of the two first derivatives."""
    with np.errstate(all="ignore"):
        betas = y - slopes / mixed
        beta = np.median(betas)
        interaction = np.median(np.abs(mixed / (y - beta) - slopes / (y - beta) ** 2))
        return float(interaction), float(np.median(np.abs(betas - beta)) / np.median(np.abs(y)))


def printed_split(task: Task, fitter: Fitter) -> Node:
    """The first split found in the plain net, or else inside one of the six wrappers."""
    start = leaf_like(task.probe.y, task.columns, task, fitter)
    plain = large_if_poor(fitter.fit(start, task, share=LONGER, precision=PRECISION), task, fitter)
    for wrapper, inner, fit in _nets(plain, task, fitter):
        rmse = task.scale * float(fit.residuals.square().mean().sqrt())
        if found := _test(inner, task, rmse):
            op, partition = found
            splitter = Splitter(inner, task, fitter)
            tree = splitter.sum(partition) if op == "add" else splitter.product(partition)
            tree = Wrapper(wrapper, tree) if wrapper else tree
            tree = fitter.fit(Affine(tree, 1 / task.scale), task).tree
            tree.evidence = {"verdict": SPLIT, "error": fit.error, "rmse": rmse}
            return tree
    plain.tree.evidence = {"verdict": NO_STRUCTURE, "error": plain.error}
    return plain.tree


def _nets(plain: Fit, task: Task, fitter: Fitter) -> Iterator[tuple[str | None, Node, Fit]]:
    """Each wrapper g for which some g(f) fits y as well as the plain net does, with that net f."""
    yield None, Affine(plain.tree, task.scale), plain
    judge = Judge(plain, task, fitter.settings.precision)
    splitter = Splitter(plain.tree, task, fitter)
    y = task.scale * splitter.f
    for name in WRAPPERS:
        for guess in _starts_inside(name, y, splitter):
            size = float(guess.std()) or 1.0
            inner = Affine(leaf_like(guess / size, task.columns, task, fitter), size)
            fit = fitter.fit(Affine(Wrapper(name, inner), 1 / task.scale), task, plain.error)
            if judge.passes(fit):
                yield name, inner, fit


def _starts_inside(name: str, y: Tensor, splitter: Splitter) -> Iterator[Tensor]:
    """Rough values for f. They only start the fit of g(f) to y; y itself is never transformed."""
    size = y.abs().clamp(min=float(y.abs().quantile(0.02)) + 1e-300)
    yield {
        "inverse": y.sign() / size,
        "square": size.sqrt(),
        "sqrt": size**2,
        "exp": size.log(),
        "log": y.clamp(-30, 30).exp(),
        "cos": torch.acos(y.clamp(-1, 1)),
    }[name]
    if name in ("square", "cos"):  # They have no inverse, and the start above may be folded.
        u = splitter.aligned(tuple((column,) for column in splitter.task.columns)).sum(dim=0)
        grid = torch.cartesian_prod(torch.arange(0.1, 4, 0.1), torch.arange(-4, 4, 0.2)).double()
        lines = grid[:, :1] * (u - u.mean()) + grid[:, 1:]
        yield lines[(WRAPPERS[name][0](lines) - y).square().sum(dim=1).argmin()]


def _test(net: Node, task: Task, rmse: float) -> tuple[str, Partition] | None:
    """Additive first, since beta is not defined for a sum."""
    y, gradient, hessian = (part.numpy() for part in task.jet(net))
    stretch = [task.inputs[column].stretch[0] for column in task.columns]
    tied = {op: np.zeros((len(stretch), len(stretch)), bool) for op in ("add", "mul")}
    for i, j in combinations(range(len(stretch)), 2):
        slopes, mixed = (
            stretch[i] * stretch[j] * d for d in (gradient[i] * gradient[j], hessian[i, j])
        )
        interaction, scatter = multiplicative_interaction(y, slopes, mixed)
        tied["add"][i, j] = not additive_interaction(mixed) < threshold(ADDITIVE, rmse)
        tied["mul"][i, j] = not (
            interaction < threshold(MULTIPLICATIVE, rmse) and scatter < threshold(SCATTER, rmse)
        )
    for op, graph in tied.items():
        count, labels = connected_components(graph, directed=False)
        if count > 1:
            second = labels == np.bincount(labels).argmin()  # The smallest second group.
            columns = np.array(task.columns)
            return op, (tuple(columns[~second].tolist()), tuple(columns[second].tolist()))
    return None

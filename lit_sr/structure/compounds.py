"""Find two inputs that act only through one combination, such as a - b, a / b or a**2 + b**2.

For each kind, f depends on t(a) + k * t(b) alone just when f_b / t'(b) = k * f_a / t'(a) on every
row. The net's gradients propose the pair and k, and a net on the combination must fit as well.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

import numpy as np

from lit_sr.expression.formula import Array
from lit_sr.structure.calculus import jvp
from lit_sr.structure.combination import Combination
from lit_sr.structure.evidence import Judge
from lit_sr.structure.fitting import Fit, Fitter
from lit_sr.structure.layers import grown
from lit_sr.structure.reference import small_net
from lit_sr.structure.relevance import visibility
from lit_sr.structure.separability import SHARPNESS
from lit_sr.structure.task import Input, Task

PLAUSIBLE = 0.25  # The largest sine of the angle by which the gradients may miss the rule.
TRIES = 3
NUDGE = 1e-3


class Proposal(NamedTuple):
    miss: float
    effect: float
    first: int
    second: int
    combination: Combination


def find_compound(reference: Fit, task: Task, fitter: Fitter) -> tuple[Task, Fit] | None:
    """The task with one pair of inputs replaced by their compound, and its net, if there is one."""
    judge = Judge(reference, task, fitter.settings.precision)
    proposals = sorted(_proposals(reference, task), key=lambda proposal: proposal.miss)
    values = task.trace(reference.tree, task.probe.X.T).value
    for miss, effect, first, second, combination in proposals[:TRIES]:
        visible = effect * visibility([[first], [second]], task)
        if miss > PLAUSIBLE or judge.blind_spot(reference) > SHARPNESS * visible:
            continue
        others = [column for column in task.columns if column not in (first, second)]
        reduced = _with(combination.as_input(), replace(task, columns=[*others, len(task.inputs)]))
        fit = small_net(values, reduced, fitter)
        for _ in range(2):
            combination, uncertainty = _corrected(combination, fit, reduced)
            reduced = _with(combination.as_input(), reduced)
            fit = fitter.fit(fit.tree, reduced, reference.error, share=0.3)
        if not judge.passes(fit) and judge.deserves_more(fit):
            fit = fitter.fit(grown(fit.tree, reduced, fitter), reduced, reference.error)
        if judge.passes(fit):
            return _with(combination.as_input(uncertainty, judge.report(fit)), reduced), fit
    return None


def _proposals(reference: Fit, task: Task) -> Iterator[Proposal]:
    gradient = (task.jet(reference.tree).gradient * task.probe.weight).nan_to_num(0, 0, 0).numpy()
    rows = gradient.shape[1]
    effects = np.sqrt(np.mean(gradient**2, axis=1)).tolist()
    by_raw = {
        task.inputs[column]: slope * task.inputs[column].stretch[:rows]
        for column, slope in zip(task.columns, gradient, strict=True)
    }
    for (i, first), (j, second) in combinations(enumerate(task.columns), 2):
        for combination in Combination.kinds(task.inputs[first], task.inputs[second]):
            slope_a, slope_b = combination.slopes()
            # Multiplied out, so that a slope of zero divides nothing.
            left, right, ratio = _balanced(
                by_raw[combination.b] * slope_a[:rows], by_raw[combination.a] * slope_b[:rows]
            )
            cosine = float(left @ right)
            proposed = combination.with_ratio(float(np.sign(cosine) * ratio))
            miss = float(np.sqrt(max(1 - cosine**2, 0)))
            if proposed is not None and np.isfinite(miss):
                yield Proposal(miss, min(effects[i], effects[j]), first, second, proposed)


def _balanced(left: Array, right: Array) -> tuple[Array, Array, float]:
    """Both as unit vectors, with the largest rows shrunk, and the ratio of their lengths."""
    with np.errstate(all="ignore"):
        size = np.hypot(left / np.abs(left).mean(), right / np.abs(right).mean())
        shrink = 1 / np.maximum(size, np.median(size))
        lengths = [float(np.linalg.norm(side * shrink)) for side in (left, right)]
        return left * shrink / lengths[0], right * shrink / lengths[1], lengths[0] / lengths[1]


def _with(compound: Input, task: Task) -> Task:
    """The task with the compound as its last column, in logs only if what it replaces was."""
    column = task.columns[-1]
    if column < len(task.inputs):
        compound = replace(compound, logged=task.inputs[column].logged)
    return replace(task, inputs=(*task.inputs[:column], compound))


def _corrected(combination: Combination, fit: Fit, task: Task) -> tuple[Combination, float]:
    """One Gauss-Newton step in log |k|, and the standard error of log |k|."""
    nudged = replace(combination, ratio=combination.ratio * (1 + NUDGE))
    at, direction = task.trace(fit.tree), task.x.new_zeros(len(task.x))
    direction[-1] = 1
    slope = (task.weight * jvp(at, direction)).detach().nan_to_num(0, 0, 0).numpy()
    view = task.inputs[-1].view
    change = slope * (_with(nudged.as_input(), task).inputs[-1].view - view) / NUDGE
    # The net would follow a smooth change of the compound itself, so that is fitted alongside.
    design = np.column_stack([change, slope, slope * view, slope * view**2])[: task.cut]
    residuals = (task.weight * (task.y - at.value)).nan_to_num(0, 0, 0).numpy()[: task.cut]
    inverse = np.linalg.pinv(design.T @ design)
    step = float(np.clip((inverse @ design.T @ residuals)[0], -0.2, 0.2))
    stepped = combination.with_ratio(combination.ratio * np.exp(step)) or combination
    return stepped, fit.error * float(np.sqrt(inverse[0, 0])) + abs(step)

"""Which columns does the law depend on, and can their effects be told apart?"""

from dataclasses import replace

import numpy as np
import torch
from scipy import stats
from sklearn.ensemble import ExtraTreesRegressor

from lit_sr.structure.evidence import Judge, misfit
from lit_sr.structure.fitting import Fit, Fitter, capped_rms
from lit_sr.structure.reference import small_net
from lit_sr.structure.task import Task

WIDEST = 10  # Columns that the first net gets. Others join if the residuals ask for them.
MOST = 24  # Columns that any net gets.
PREDICTORS = 40  # Columns that a screening step looks at together, however wide the table.
FALSE_ALARM = 1e-3  # The chance that any irrelevant column is called back.
# A net can miss an effect altogether, such as a fast oscillation. Then neighbouring rows share at
# least this much of its error, and the column stays.
UNSEEN = 0.3
ENTANGLED = 0.95  # The share of a column's variance that the others may explain.


def relevant_net(task: Task, fitter: Fitter) -> tuple[Task, Fit | None]:
    """The task on just the columns that matter, and its net. If none does, there is no net."""
    everything, task = task.columns, replace(task, columns=_shortlist(task))
    fit = small_net(task.probe.y, task, fitter)
    while True:
        task, fit = _without_idle(task, fit, fitter)
        missing = _asked_for([c for c in everything if c not in task.columns], task, fit)
        if not missing or len(task.columns) >= MOST:
            break
        wider = replace(task, columns=sorted(task.columns + missing[: MOST - len(task.columns)]))
        task, fit = wider, small_net(_smooth(fit, task), wider, fitter)
        everything = [column for column in everything if column not in missing]
    y, weight = task.held_out.y, task.held_out.weight
    constant = Fit(fit.tree, weight * (y - (weight**2 * y).sum() / (weight**2).sum()))
    as_good = Judge(fit, task, fitter.settings.precision).passes(constant)
    return task, None if as_good and misfit(constant, task) < UNSEEN * constant.error else fit


def entangled(task: Task) -> list[int]:
    """The task's columns that the table's other columns all but determine."""
    everything = range(len(task.inputs))
    return [
        column
        for column in task.columns
        if _dependence(column, [other for other in everything if other != column], task) > ENTANGLED
    ]


def visibility(groups: list[list[int]], task: Task) -> float:
    """How much of an interaction shows. Where a follows b, a * b passes for (a**2 + b**2) / 2.

    This is the share that is left for two normal columns, at the strongest tie between groups.
    """
    r2 = max(
        _dependence(column, [other for other in task.columns if other not in group], task)
        for group in groups
        for column in group
    )
    return max(1 - r2, 1e-6) / (1 + r2) ** 0.5


def _dependence(column: int, others: list[int], task: Task) -> float:
    """The share of a column's variance that cubics in the others explain, beyond chance."""
    x, predictors = task.x[column, :4000].numpy(), task.x[others, :4000].numpy()
    predictors = predictors[np.argsort(-np.abs(predictors @ x))[: min(PREDICTORS, len(x) // 3)]]
    degree = 3 if len(x) > 15 * len(predictors) else 1
    design = np.vstack([np.ones(len(x)), *(predictors**k for k in range(1, degree + 1))]).T
    left = x - design @ np.linalg.lstsq(design, x)[0]
    return max(float(1 - left @ left / (len(x) - design.shape[1]) / x.var()), 0.0)


def _shortlist(task: Task) -> list[int]:
    if len(task.columns) <= WIDEST:
        return task.columns
    X, y, _ = (part[:2000].numpy() for part in task.training)
    forest = ExtraTreesRegressor(
        20, min_samples_leaf=5, max_features=min(1.0, PREDICTORS / X.shape[1]), random_state=0
    )
    importance = forest.fit(X, stats.rankdata(y)).feature_importances_
    return sorted(np.argsort(-importance, kind="stable")[:WIDEST].tolist())


def _without_idle(task: Task, fit: Fit, fitter: Fitter) -> tuple[Task, Fit]:
    """Drop the columns that the net hardly uses, if it fits as well without them."""
    slopes = (task.jet(fit.tree).gradient * task.probe.weight).nan_to_num(0, 0, 0)
    effects = np.array([capped_rms(slope) for slope in slopes])
    order = np.argsort(effects, kind="stable")
    count = min(int((effects < 0.7 * fit.error).sum()), len(order) - 1)
    judge = Judge(fit, task, fitter.settings.precision)
    while count:
        narrower = replace(task, columns=sorted(task.columns[k] for k in order[count:]))
        refit = small_net(_smooth(fit, task), narrower, fitter, fit.tree)
        unseen = misfit(refit, task, task.columns) - misfit(refit, task)
        if judge.passes(refit) and unseen < UNSEEN * refit.error:
            return narrower, refit
        count //= 2
    return task, fit


def _asked_for(columns: list[int], task: Task, fit: Fit) -> list[int]:
    """The left-out columns that explain some of the residuals, alone or with one that is in."""
    value = task.trace(fit.tree).value
    residuals = (task.weight * (task.y - value)).nan_to_num(0, 0, 0)
    residuals = residuals.clamp(*5 * capped_rms(residuals) * torch.tensor([-1.0, 1.0]).double())
    partners = torch.cat([task.x[task.columns], (task.weight * value).nan_to_num(0, 0, 0)[None]])
    found = []
    for column in columns:
        x = task.x[column]
        probes = torch.cat([torch.stack([x, x**2 - 1, x**3 - 2 * x]), x * partners]) * residuals
        z = float((probes.sum(dim=1) / probes.norm(dim=1)).abs().max())
        if z > stats.norm.isf(FALSE_ALARM / (2 * len(probes) * len(columns))):
            found.append((-z, column))
    return [column for _, column in sorted(found)]


def _smooth(fit: Fit, task: Task) -> torch.Tensor:
    return task.trace(fit.tree, task.probe.X.T).value

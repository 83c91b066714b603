"""What held-out residuals say: whether one fit is worse than another, and how much could hide."""

import math
from typing import NamedTuple

import numpy as np
import torch
from scipy.spatial import KDTree

from lit_sr.structure.fitting import OUTLIER, Fit
from lit_sr.structure.task import Task

SIGNIFICANT = 2.5  # Standard errors.
# Without noise both errors are the nets' own. A true split may then be this many times worse than
# the unsplit net's misfit, by the luck of training, but never by more than LARGEST_ALLOWANCE.
MARGIN = 4.0
LARGEST_ALLOWANCE = 0.005
FLAW_WEIGHT = 2.0  # Neighbouring rows show only part of a misfit.
# A failure by less than NEAR_MISS blind spots, kept between NEAR and FAR, gets larger nets.
NEAR_MISS, NEAR, FAR = 4.0, 0.01, 0.1
NEIGHBOUR_COLUMNS = 10  # Beyond this many, no row has a near neighbour.


class Comparison(NamedTuple):
    """A fit against a rival. `z` is how many standard errors worse it is, `excess` by how much."""

    z: float
    excess: float


def compare(fit: Fit, rival: Fit) -> Comparison:
    """A paired test on the squared residuals. Noise is common to both, so it mostly cancels."""
    both = torch.stack([fit.residuals, rival.residuals]).abs()
    squares = both.clamp(max=OUTLIER * both.mean(dim=1).min()).square()
    spread, mean = torch.std_mean(squares[0] - squares[1])
    z = float(mean / spread) * math.sqrt(both.shape[1]) if spread else 0.0
    return Comparison(z, math.sqrt(max(fit.error**2 - rival.error**2, 0)))


def misfit(fit: Fit, task: Task, columns: list[int] | None = None) -> float:
    """The part of the error that is the net's and not noise: what neighbouring rows share.

    Rows are neighbours in the tree's own columns, or in the `columns` given.
    """
    points = task.held_out.X[:, (columns or fit.tree.all_columns())[:NEIGHBOUR_COLUMNS]].numpy()
    residuals = fit.residuals.numpy()
    residuals = residuals.clip(*OUTLIER * np.abs(residuals).mean() * np.array([-1, 1]))
    pairs = KDTree(points).query(points, k=2, eps=0.5)[1]
    products = residuals[pairs[:, 0]] * residuals[pairs[:, 1]]
    return math.sqrt(max(products.mean() - 2 * products.std() / math.sqrt(len(products)), 0))


class Judge:
    """Holds fits of one task against the best of them, starting from the unsplit net."""

    def __init__(self, reference: Fit, task: Task, precision: float) -> None:
        self.reference = self.best = reference
        self.task = task
        self.misfit = misfit(reference, task)
        self.allowance = max(min(MARGIN * self.misfit, LARGEST_ALLOWANCE), 3 * precision)

    def see(self, fit: Fit) -> Fit:
        self.best = min(self.best, fit, key=lambda one: one.error)
        return fit

    def passes(self, fit: Fit) -> bool:
        z, excess = compare(fit, self.best)
        return z < SIGNIFICANT or excess < self.allowance

    def deserves_more(self, fit: Fit) -> bool:
        """Whether a failing fit is close enough that its nets may just be too small."""
        reach = NEAR_MISS * max(self.allowance, self.blind_spot(self.reference))
        return compare(fit, self.best).excess < min(max(reach, NEAR), FAR)

    def blind_spot(self, fit: Fit, caution: float = 1.0) -> float:
        """The largest effect that a passing fit could have missed, by chance or among its flaws."""
        chance = 2 * SIGNIFICANT * fit.error / math.sqrt(len(fit.residuals))
        flaws = self.misfit if fit is self.reference else misfit(fit, self.task)
        return math.hypot(caution * chance, FLAW_WEIGHT * flaws)

    def report(self, fit: Fit) -> dict[str, float]:
        z = compare(fit, self.reference).z
        return {"error": fit.error, "unsplit_error": self.reference.error, "z": z}

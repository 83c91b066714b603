"""Once a formula leaves only noise: the rows that say most, and a few that stand for all.

A law and an approximation may differ by less than the noise on any thousand rows. But they differ
smoothly, so averages over groups of like rows tell them apart almost as well as all the rows do.
"""

from dataclasses import dataclass

import numpy as np
import scipy.linalg
from scipy.spatial import KDTree

from lit_sr.expression.formula import Array, Formula, evaluate
from lit_sr.expression.least_squares import Effort
from lit_sr.expression.programs import Indices, Programs
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import Scorer
from lit_sr.search.refinement.screening import Screen

STAND_INS = 256
EVEN_SHARE = 0.3  # Of the draws, which ignore a row's signal: a small term may show elsewhere.


@dataclass(frozen=True)
class Averaged(Scorer):
    """Fits one row for each group of rows. Its losses include the scatter `within` the groups."""

    formula: Formula | None = None
    within: float = 0.0

    @classmethod
    def of(cls, scorer: Scorer, formula: Formula) -> Averaged:
        """Each leading row stands for those on which the formula's parts contribute most alike."""
        rows = scorer.rows
        with np.errstate(all="ignore"):
            sites = Screen(formula, rows, len(rows.y), evidence=0).sites
        parts = np.nan_to_num([site.slope for site in sites if site.relative], posinf=0, neginf=0)
        points = scipy.linalg.orth(np.vstack([parts, rows.weight]).T, rcond=1e-6)
        group = KDTree(points[:STAND_INS]).query(points)[1]

        predicted = evaluate(formula, rows.x.T)
        mass = np.bincount(group, rows.weight**2, STAND_INS)
        total = np.bincount(group, rows.weight**2 * (rows.y - predicted), STAND_INS)
        shift = total / np.where(mass > 0, mass, 1)
        within = np.mean((rows.weight * (rows.y - predicted - shift[group])) ** 2)
        y, weight = predicted[:STAND_INS] + shift, np.sqrt(mass * STAND_INS / len(rows.y))
        stand_ins = rows.take(np.arange(STAND_INS))._replace(y=y, weight=weight)
        return cls(stand_ins, scorer.threads, formula, float(within))

    def following(self, scorer: Scorer, formula: Formula) -> Averaged:
        return self if formula == self.formula else self.of(scorer, formula)

    def fit(self, programs: Programs, effort: Effort, which: Indices | None = None) -> Array:
        return super().fit(programs, effort, which) + self.within


def loudest_first(rows: Rows, formula: Formula, random: np.random.Generator) -> Rows:
    """In a random order that favours the rows where the formula stands far above the noise."""
    signal = np.nan_to_num((rows.weight * evaluate(formula, rows.x.T)) ** 2, posinf=0) + 1e-300
    odds = EVEN_SHARE / len(signal) + (1 - EVEN_SHARE) * signal / signal.sum()
    return rows.take(np.argsort(random.exponential(size=len(odds)) / odds))

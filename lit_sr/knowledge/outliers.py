"""The robust loss: squared error up to a threshold, and beyond it a fixed price for the row.

Minimising that is least squares on the rows within the threshold, so the others are set aside.
"""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import scipy.linalg
from scipy.special import ndtri, stdtrit

from lit_sr.budget import Budget
from lit_sr.data.noise import KNEES, relative_weights
from lit_sr.data.table import Table
from lit_sr.expression.formula import Array, Formula, decimals, evaluate
from lit_sr.expression.programs import Mask
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import FINAL, Scorer
from lit_sr.search.description import EXACT, Describer
from lit_sr.search.refinement.residuals import is_noise
from lit_sr.search.shortest import FIRST_ROWS

SOUND = 0.7  # At least this share of the rows is taken to be sound, and shows the noise's size.
FALSE_ALARM = 0.01  # The chance that a table with Gaussian noise loses a row.
CAUCHY = 2.4  # Standard deviations at which a row's weight is halved, while constants are refitted.
REFITS = 6
SCHEDULE = (1, 1, 2, 2, 4, 4, 8, 16, 32)  # The steps of each search for a law to judge rows by.

type Search = Callable[[Table, int, Sequence[Formula]], list[Formula]]
"""From a table, a number of steps and some guesses to formulas."""


class Noise(NamedTuple):
    """Each row's standard deviation, its residual in those, if it is sound, and the nats of all."""

    sigma: Array
    scores: Array
    kept: Mask
    nats: float


class Trimmed(NamedTuple):
    """A formula's description length with its outliers paid for, and the rows that are not."""

    length: float
    formula: Formula
    kept: Mask


def find_law(
    table: Table, search: Search, guesses: Sequence[Formula], budget: Budget
) -> list[Formula]:
    """Short searches, each without the outliers of the last. The best formula comes first."""
    table, found = table.head(FIRST_ROWS), [*guesses]
    kept = np.ones(len(table.y), np.bool_)
    for steps in SCHEDULE:
        sound = table.take(np.flatnonzero(kept))
        ranked = _ranked([*found[:1], *search(sound, steps, found)], table)
        found, settled = [t.formula for t in ranked], np.array_equal(kept, ranked[0].kept)
        kept = ranked[0].kept
        rows = Rows.of(sound.X, sound.y, 1 / _noise(found[0], sound).sigma)
        if budget.spent or (settled and steps > 2 and is_noise(found[0], rows)):
            break
    return found


def sound_rows(formulas: Sequence[Formula], table: Table) -> tuple[Formula, Table]:
    """The formula with the least robust loss, and the rows that it explains."""
    best = _ranked(formulas, table.head(FIRST_ROWS))[0].formula
    _, formula, kept = _trimmed(best, table)
    return formula, table.take(np.flatnonzero(kept))


def _ranked(formulas: Sequence[Formula], table: Table) -> list[Trimmed]:
    return sorted((_trimmed(f, table) for f in dict.fromkeys(formulas)), key=lambda t: t.length)


@np.errstate(all="ignore")
def _trimmed(formula: Formula, table: Table) -> Trimmed:
    """Refitted by reweighting: gently at first, and at last on the sound rows alone."""
    rows, noise = Rows.of(table.X, table.y), _noise(formula, table)
    effort = FINAL._replace(rows=len(table.y), tolerance=1e-9)
    for turn in range(REFITS if noise.nats < math.inf else 0):
        share = noise.kept if turn >= REFITS - 2 else 1 / np.hypot(1, noise.scores / CAUCHY)
        scorer = Scorer(rows.weighted(share * noise.sigma.min() / noise.sigma))
        [formula], _ = scorer.refit_named([formula], effort)
        noise = _noise(formula, table)
    length = Describer.of(rows, table.natural).length(formula, 1.0, len(table.y))
    return Trimmed(length + noise.nats, formula, noise.kept)


@np.errstate(all="ignore")
def _noise(formula: Formula, table: Table) -> Noise:
    """Of the likeliest kind, absolute or relative, unless the user has given its shape."""
    predicted, count = evaluate(formula, table.X), len(table.y)
    unknown = Noise(np.ones(count), np.zeros(count), np.ones(count, np.bool_), math.inf)
    if not np.isfinite(predicted).all():
        return unknown
    residuals, freedom = np.abs(table.y - predicted), max(count - decimals(formula), 1)
    threshold = -stdtrit(freedom, FALSE_ALARM / count / 2)
    rounding = EXACT * (np.abs(predicted) + (np.median(np.abs(table.y)) or 1.0))
    # A fit can pass through as many rows as it has constants, so those say nothing of the noise.
    typical = count - 1 - int((1 - SOUND) * freedom)

    def judged(weight: Array) -> Noise:
        scaled = weight * residuals
        scale = np.partition(scaled, typical)[typical] / ndtri((1 + SOUND) / 2)
        for _ in range(2):  # That quantile is a rough start for the sound rows' own spread.
            sound = scaled[residuals <= threshold * np.maximum(scale / weight, rounding)]
            scale = scipy.linalg.norm(sound) / max(len(sound) - count + freedom, 1) ** 0.5
        scores = residuals / (sigma := np.maximum(scale / weight, rounding))
        kept, price = scores <= threshold, np.log(count * residuals) + threshold
        return Noise(
            sigma, scores, kept, np.where(kept, np.log(sigma) + scores**2 / 2, price).sum()
        )

    kinds = [np.ones(count), *(relative_weights(predicted, knee) for knee in KNEES)]
    found = map(judged, kinds if table.weight is None else [table.weight])
    return min((n for n in found if n.kept.mean() > 0.5), key=lambda n: n.nats, default=unknown)

"""Fit a form's constants with no good start: race random ones, drawn at the scales of the data."""

import numpy as np

from lit_sr.budget import Budget
from lit_sr.expression.formula import Array, Formula, renamed
from lit_sr.expression.programs import Programs
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import CONVERGE, FINAL, HEATS, Scorer
from lit_sr.search.description import EXACT

STARTS, LEADERS = 600, 12
REDRAWN = 0.4  # Half of the starts are all new. The rest are a leader with this share drawn again.
WRAPPED = 0.1
TIE = 1e-4  # A huge phase rounds its wave, which can lower the loss by a little less than this.
SETTLE = CONVERGE._replace(rows=2000, iterations=300, tolerance=1e-12)


def fitted(
    formula: Formula,
    trusted: bool,
    rounds: int,
    scorer: Scorer,
    budget: Budget,
    random: np.random.Generator,
) -> Formula:
    """At the lowest loss found in that many races.

    Of equal fits, that from the formula's own values wins if they are `trusted`. Otherwise it is
    the one with the fewest negatives and the smallest numbers, as a width or a phase should have.
    """
    own = Programs.of([formula])
    leaders, losses = own.constants.copy(), np.full(1, np.inf)
    [direct] = scorer.fit(own, SETTLE)
    leaders, losses = np.vstack([leaders, own.constants]), np.append(losses, direct)
    for _ in range(rounds):
        if not (count := budget.afford(STARTS)):
            break
        programs = Programs._make(np.repeat(array, count, axis=0) for array in own)
        programs.constants[:] = leaders[random.integers(len(leaders), size=count)]
        share = np.where(np.arange(count) % 2, 1, REDRAWN)[:, None]
        drawn = programs.free & (random.random(programs.free.shape) < share)
        new = _draw(scorer.rows, int(drawn.sum()), random)
        wrapped = programs.constants[drawn] % (2 * np.pi)  # It may be a phase.
        programs.constants[drawn] = np.where(random.random(len(new)) < WRAPPED, wrapped, new)
        finalists = scorer.race(programs, HEATS).finalists
        leaders = np.vstack([leaders, programs.constants[finalists]])
        losses = np.append(losses, scorer.fit(programs, SETTLE, finalists))
        keys = np.log1p(abs(leaders)).sum(1), (leaders < 0).sum(1), np.maximum(losses, _bar(losses))
        leaders, losses = (array[np.lexsort(keys)[:LEADERS]] for array in (leaders, losses))
    if not (trusted and direct <= _bar(losses)):
        own.constants[0] = leaders[np.argmax(losses <= _bar(losses))]
    return renamed(own.formula(0), formula)


def _bar(losses: Array) -> float:
    """A loss up to this is as good as the best."""
    return losses.min() * (1 + TIE) + EXACT**2


@np.errstate(all="ignore")
def _draw(rows: Rows, count: int, random: np.random.Generator) -> Array:
    """Products of up to two of: a column's value or spread, or the target's, or their inverses."""
    table = np.vstack([rows.x[:, : FINAL.rows], rows.y[: FINAL.rows]])
    which = random.integers(len(table), size=(2, count))
    values = table[which, random.integers(table.shape[1], size=(2, count))]
    scales = np.where(random.random((2, count)) < 0.5, values, table.std(axis=1)[which])
    powers = random.choice([0, 1, -1, 2, -2], (2, count), p=[0.3, 0.3, 0.3, 0.05, 0.05])
    powers[1] *= random.random(count) < 0.3
    blur = np.exp(random.normal(size=count) * random.choice([0, 0.5, 2.5], count))
    drawn = (scales**powers).prod(axis=0) * blur * random.choice([1, 1, -1], count)
    return np.where(np.isfinite(drawn) & (drawn != 0), drawn, 1.0)

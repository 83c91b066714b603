"""The formulas that may be the answer or on its front, from one last round of polishing."""

import math
from dataclasses import replace

import numpy as np

from lit_sr.expression.formula import Constant, Formula, columns, evaluate, exactly
from lit_sr.expression.scorer import FINAL, Scorer
from lit_sr.search.archive import improving
from lit_sr.search.description import Describer
from lit_sr.search.polish import Polisher
from lit_sr.search.refinement.averaging import Averaged, loudest_first
from lit_sr.search.refinement.edits import loosened
from lit_sr.search.shortest import FIRST_ROWS, ByDescription

RUNNERS_UP = 3  # Elites polished for the front when the law is exact. Otherwise, twice that.
LONGEST_FRONT = 12
BRIEF = 40.0  # Nats.
FRONT_STEP = 0.95  # To be on the front, a formula must cut the loss of all simpler ones to this.


def contenders(
    archive: ByDescription, scorer: Scorer, describer: Describer, seen: int
) -> list[Formula]:
    """A constant, and those that are the most accurate for their size on `scorer`'s `seen` rows."""
    polisher, form = _polisher(archive, scorer, describer, seen), describer.form
    ranked = sorted([archive.best, *archive.polished], key=lambda candidate: candidate.length)
    leaders = [candidate.formula for candidate in ranked[:2]]
    found = list(polisher.polish(leaders[0]))
    simpler = [f for f in archive.front() if form(f) < form(leaders[0])]
    spaced = simpler[:: -1 - len(simpler) // (2 * RUNNERS_UP)]
    for formula in simpler[:RUNNERS_UP] if archive.exact else spaced:
        if not archive.budget.spent:
            found += polisher.polish(formula)
    shortest = sorted(found, key=lambda candidate: candidate.length)[:2]
    if not archive.exact:  # The front goes on past the answer, with formulas that may overfit.
        known = [*archive.front(), *(candidate.formula for candidate in archive.shortest.values())]
        longer = [formula for formula in known if form(formula) > form(leaders[0])]
        rivals = polisher.refitted([loosened(shortest[0].formula, []), *longer])
        limit = shortest[0].length + min(BRIEF, 3 * polisher.rows)
        found += [rival for rival in rivals if rival.length < limit]
    for smaller in polisher.shorten(shortest[0]):
        found += polisher.polish(smaller.formula)

    ceiling = 2 * form(shortest[0].formula) + BRIEF
    ordered = sorted(
        (c for c in found if form(c.formula) <= ceiling), key=lambda c: form(c.formula)
    )
    kept = improving(ordered, lambda candidate: candidate.loss, FRONT_STEP)
    thinned = kept[:: math.ceil(len(kept) / LONGEST_FRONT) or 1]
    formulas = dict.fromkeys([*leaders, *(c.formula for c in shortest + thinned)])

    # Few noisy rows would fit many a plain number. Their mean is the answer.
    allowed = [f for f in formulas if (archive.exact or columns(f)) and not describer.breaches(f)]
    constant = Constant(float(scorer.rows.y[0]))
    return [exactly(0) if describer.breaches(Constant(1.0)) else constant, *allowed]


def _polisher(archive: ByDescription, scorer: Scorer, describer: Describer, seen: int) -> Polisher:
    """On few rows for an exact law. Otherwise on all that the search had, averaged if many."""
    count, best = min(len(archive.all_rows.y), seen), archive.best.formula
    if archive.exact:
        return Polisher(scorer, min(count, FINAL.rows), archive.budget, describer)
    rows = scorer.rows.take(np.arange(count))
    if count > FIRST_ROWS and np.isfinite(evaluate(best, rows.x.T)).all():
        ordered = loudest_first(rows, best, np.random.default_rng(0))
        scorer = Averaged.of(replace(scorer, rows=ordered), best)
    return Polisher(scorer, count, archive.budget, describer)

"""Prune and snap a formula for as long as that shortens its description."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lit_sr.budget import Budget
from lit_sr.expression.folding import fold
from lit_sr.expression.formula import Formula
from lit_sr.expression.least_squares import Effort
from lit_sr.expression.programs import Programs
from lit_sr.expression.scorer import Scorer
from lit_sr.search.description import Describer
from lit_sr.search.simplifications import Simplifier

REFIT = Effort(rows=0, iterations=40, tolerance=1e-4, damping=1e-4)
LEAST_GAIN = 0.01  # Nats. Asking for this much rules out creeping along on rounding error.


class Candidate(NamedTuple):
    formula: Formula
    loss: float
    length: float


def polish(formula: Formula, scorer: Scorer, rows: int, budget: Budget) -> Iterator[Candidate]:
    """Yield the formula refitted on `rows` rows, then each step to a shorter description."""
    rows = min(rows, len(scorer.rows.y))
    describer, simplify = Describer.of(scorer.rows), Simplifier(scorer.rows)

    def best_of(formulas: list[Formula]) -> Candidate:
        programs = Programs.of(formulas)
        losses = scorer.fit(programs, REFIT._replace(rows=rows)).tolist()
        lengths = [describer.length(*pair, rows) for pair in zip(formulas, losses, strict=True)]
        best = int(np.argmin(lengths))
        return Candidate(programs.formula(best), losses[best], lengths[best])

    def improve(current: Candidate) -> Candidate | None:
        for proposals in simplify(current.formula, exact=current.loss <= describer.floor):
            if budget.spent:
                break
            proposals = proposals[: budget.take(len(proposals))]
            if proposals and (best := best_of(proposals)).length < current.length - LEAST_GAIN:
                return best
        return None

    current: Candidate | None = best_of([fold(formula)])
    while current:
        yield current
        current = improve(current) if current.loss < math.inf else None

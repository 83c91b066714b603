"""Prune and snap a formula for as long as that shortens its description."""

import math
from collections.abc import Callable, Iterator, Sequence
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
SHORTER = 0.8  # Each step of `shorten` cuts the form's nats to this share, or less.


class Candidate(NamedTuple):
    formula: Formula
    loss: float
    length: float


def measured(
    formulas: Sequence[Formula], scorer: Scorer, effort: Effort, describer: Describer
) -> list[Candidate]:
    """Each refitted, with its description length for the effort's rows."""
    formulas, losses = scorer.refit(formulas, effort)
    pairs = zip(formulas, losses.tolist(), strict=True)
    return [Candidate(f, loss, describer.length(f, loss, effort.rows)) for f, loss in pairs]


class Polisher:
    """Refits simpler neighbours of a formula on the leading `rows` rows, while the budget lasts."""

    def __init__(self, scorer: Scorer, rows: int, budget: Budget, describer: Describer) -> None:
        self.scorer, self.rows, self.budget = scorer, rows, budget
        self.describer, self.simplify = describer, Simplifier(scorer.rows)

    def polish(self, formula: Formula) -> Iterator[Candidate]:
        """The formula refitted, then each step to a shorter description."""
        return _steps(self._best_of([fold(formula)]), self._improve)

    def shorten(self, candidate: Candidate) -> Iterator[Candidate]:
        """Ever smaller formulas, whatever accuracy that costs: the simple end of the front."""
        return _steps(self._cut(candidate), self._cut)

    def refitted(self, formulas: list[Formula]) -> list[Candidate]:
        return measured(formulas, self.scorer, REFIT.on(self.rows), self.describer)

    def _improve(self, current: Candidate) -> Candidate | None:
        for proposals in self.simplify(current.formula, current.loss <= self.describer.floor):
            best = self._afford(proposals)
            if best and best.length < current.length - LEAST_GAIN:
                return best
            if self.budget.spent:
                break
        return None

    def _cut(self, current: Candidate) -> Candidate | None:
        limit = SHORTER * self.describer.form(current.formula)
        boldest = next(self.simplify(current.formula, exact=False))
        return self._afford([f for f in boldest if self.describer.form(f) <= limit])

    def _afford(self, formulas: list[Formula]) -> Candidate | None:
        count = self.budget.afford(len(formulas))
        return self._best_of(formulas[:count]) if count else None

    def _best_of(self, formulas: list[Formula]) -> Candidate:
        programs = Programs.of(formulas)
        losses = self.scorer.fit(programs, REFIT.on(self.rows)).tolist()
        pairs = zip(formulas, losses, strict=True)
        lengths = [self.describer.length(formula, loss, self.rows) for formula, loss in pairs]
        best = int(np.argmin(lengths))
        return Candidate(programs.formula(best), losses[best], lengths[best])


def _steps(
    current: Candidate | None, advance: Callable[[Candidate], Candidate | None]
) -> Iterator[Candidate]:
    while current:
        yield current
        current = advance(current) if current.loss < math.inf else None

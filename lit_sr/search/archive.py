"""The best formulas seen so far."""

import math

import numpy as np

from lit_sr.budget import Budget
from lit_sr.expression.formula import Constant, Formula
from lit_sr.expression.programs import Indices, Programs
from lit_sr.expression.scorer import CONVERGE, FINAL, Race, Scorer
from lit_sr.search.description import Describer
from lit_sr.search.polish import Candidate, Polisher

# An evaluation in a polish costs twenty in a race. So, short of an exact law, polishing waits for a
# loss LEAP times lower than the last, and keeps to its share of the evaluations.
LEAP = 3.0
POLISH_SHARE = 0.005
SETTLE = CONVERGE._replace(iterations=10, tolerance=1e-6, damping=1e-8)


class Archive:
    """Holds an answer at every moment.

    Attributes:
        elites: For each number of tokens, the lowest loss in a race's final, and its formula.
        polished: The formulas that were polished on the way.
        best: The one of those with the shortest description of all the rows.
    """

    def __init__(self, scorer: Scorer, budget: Budget) -> None:
        self.scorer, self.budget = scorer, budget
        self.describer = Describer.of(scorer.rows)
        self.elites: dict[int, tuple[float, Formula]] = {}
        self.polished: list[Candidate] = []
        self.best = Candidate(Constant(0.0), math.inf, math.inf)
        self._last_polished, self._polishing = math.inf, 0
        self.polish(Constant(float(np.median(scorer.rows.y))))

    @property
    def exact(self) -> bool:
        return self.best.loss <= self.describer.floor and math.isfinite(self.best.length)

    def offer(self, programs: Programs, race: Race, tokens: Indices) -> None:
        """Keep the finalists that are the best of their size, and polish one that leaps ahead."""
        losses = np.maximum(race.final_losses, self.describer.floor)
        for loss, size, row in sorted(
            zip(losses, tokens[race.finalists], race.finalists, strict=True)
        ):
            if loss < self.elites.get(size, (math.inf,))[0]:
                self.elites[size] = loss, programs.formula(row)
            affordable = self._polishing <= POLISH_SHARE * self.budget.evaluations
            leaps = affordable and loss * LEAP < self._last_polished
            if (leaps or loss <= self.describer.floor) and not self.exact:
                self._last_polished = loss
                self.polish(programs.formula(row))

    def polish(self, formula: Formula) -> None:
        before = self.budget.evaluations
        *_, simplest = Polisher(self.scorer, FINAL.rows, self.budget).polish(formula)
        self._polishing += self.budget.evaluations - before
        [formula], [loss] = self.scorer.refit([simplest.formula], SETTLE)
        length = self.describer.length(formula, loss, len(self.scorer.rows.y))
        self.polished.append(candidate := Candidate(formula, float(loss), length))
        self.best = min(self.best, candidate, key=lambda candidate: candidate.length)

    def front(self) -> list[Formula]:
        """The elites that beat every shorter one, the shortest first."""
        kept: list[tuple[float, Formula]] = []
        for _, (loss, formula) in sorted(self.elites.items()):
            if not kept or loss < kept[-1][0]:
                kept.append((loss, formula))
        return [formula for _, formula in kept]

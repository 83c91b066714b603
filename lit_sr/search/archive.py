"""The best formulas seen so far."""

import math
from abc import ABC, abstractmethod

import numpy as np

from lit_sr.budget import Budget
from lit_sr.expression.formula import Constant, Formula
from lit_sr.expression.programs import Indices, Programs
from lit_sr.expression.scorer import CONVERGE, FINAL, MEASURE, Race, Scorer
from lit_sr.search.description import Describer
from lit_sr.search.polish import Candidate, Polisher
from lit_sr.search.rewards import Reward

# An evaluation in a polish costs twenty in a race. So, short of an exact law, polishing waits for a
# loss LEAP times lower than the last, and keeps to its share of the evaluations.
LEAP = 3.0
POLISH_SHARE = 0.005
SETTLE = CONVERGE._replace(iterations=10, tolerance=1e-6, damping=1e-8)
RECHECKED = 2  # Of each size, in case the best is undefined on a row that the race left out.


class Archive(ABC):
    """Holds an answer at every moment.

    Attributes:
        elites: For each number of tokens, the lowest loss and its formula.
        best: The answer so far.
    """

    def __init__(self, scorer: Scorer) -> None:
        self.scorer, self.describer = scorer, Describer.of(scorer.rows)
        self.elites: dict[int, tuple[float, Formula]] = {}
        self.best = Candidate(Constant(0.0), math.inf, math.inf)

    @property
    def exact(self) -> bool:
        return self.best.loss <= self.describer.floor and math.isfinite(self.best.length)

    @abstractmethod
    def offer(self, programs: Programs, race: Race, tokens: Indices) -> None:
        """Keep what is worth keeping of a race."""

    def front(self) -> list[Formula]:
        """The elites that beat every shorter one, the shortest first."""
        kept: list[tuple[float, Formula]] = []
        for _, (loss, formula) in sorted(self.elites.items()):
            if not kept or loss < kept[-1][0]:
                kept.append((loss, formula))
        return [formula for _, formula in kept]


class ByReward(Archive):
    """As in both papers, the answer is the sample with the highest reward.

    One that beats all shorter ones in a race is fitted on all of `scorer`'s rows, and then measured
    on `examiner`'s. Its `length` is minus its reward.
    """

    def __init__(self, scorer: Scorer, examiner: Scorer, reward: Reward) -> None:
        super().__init__(scorer)
        self.examiner, self.reward = examiner, reward
        self._raced: dict[int, float] = {}  # By size, the elite's loss in its race.
        self._size = 0
        self._keep(Constant(float(np.mean(scorer.rows.y))), 1)

    def offer(self, programs: Programs, race: Race, tokens: Indices) -> None:
        losses, bar = np.maximum(race.losses, self.describer.floor), math.inf
        for size in sorted({*tokens.tolist(), *self._raced}):
            bar = min(bar, self._raced.get(size, math.inf))
            rows = np.flatnonzero((tokens == size) & (losses < bar))
            for row in rows[np.argsort(losses[rows], kind="stable")[:RECHECKED]]:
                if losses[row] < bar and self._keep(programs.formula(row), size):
                    self._raced[size] = bar = losses[row]

    def _keep(self, formula: Formula, size: int) -> bool:
        fitted, _ = self.scorer.refit([formula], SETTLE)
        [formula], losses = self.examiner.refit(fitted, MEASURE)
        loss = max(float(losses[0]), self.describer.floor)
        if not loss < self.elites.get(size, (math.inf,))[0]:
            return False
        self.elites[size] = loss, formula
        [reward] = self.reward(np.array([loss]), np.array([size]))
        if (-reward, size) < (self.best.length, self._size):
            self.best, self._size = Candidate(formula, loss, -float(reward)), size
        return True


class ByDescription(Archive):
    """The answer is the polished formula with the shortest description of all the rows.

    Attributes:
        polished: The formulas that were polished on the way.
    """

    def __init__(self, scorer: Scorer, budget: Budget) -> None:
        super().__init__(scorer)
        self.budget, self.polished = budget, list[Candidate]()
        self._last_polished, self._polishing = math.inf, 0
        self.polish(Constant(float(np.median(scorer.rows.y))))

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

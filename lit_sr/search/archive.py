"""The best formulas seen so far."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from lit_sr.expression.formula import Constant, Formula, walk
from lit_sr.expression.programs import Indices, Programs
from lit_sr.expression.scorer import CONVERGE, FINAL, MEASURE, Race, Scorer
from lit_sr.search.description import Describer
from lit_sr.search.polish import Candidate
from lit_sr.search.rewards import Reward

SETTLE = CONVERGE._replace(iterations=10, tolerance=1e-6, damping=1e-8)
RECHECKED = 2  # Of each size, in case the best is undefined on a row that the race left out.


def improving[Entry](
    entries: Iterable[Entry], loss: Callable[[Entry], float], step: float = 1.0
) -> list[Entry]:
    """A Pareto front, from entries in order of size: each cuts the last one's loss by `step`."""
    front: list[Entry] = []
    for entry in entries:
        if loss(entry) < (step * loss(front[-1]) if front else math.inf):
            front.append(entry)
    return front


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
        return math.isfinite(self.best.length) and self.describer.is_exact(*self.best[:2])

    @abstractmethod
    def offer(self, programs: Programs, race: Race, tokens: Indices) -> None:
        """Keep what is worth keeping of a race."""

    @abstractmethod
    def suggest(self, formulas: Sequence[Formula]) -> None:
        """Fit formulas that come from outside the search, and keep what is worth keeping."""

    def front(self) -> list[Formula]:
        """The elites that beat every shorter one, the shortest first."""
        ordered = (self.elites[size] for size in sorted(self.elites))
        return [formula for _, formula in improving(ordered, lambda elite: elite[0])]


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

    def suggest(self, formulas: Sequence[Formula]) -> None:
        for formula in self.scorer.refit(formulas, FINAL)[0]:
            self._keep(formula, len([*walk(formula)]))

    def _keep(self, formula: Formula, size: int) -> bool:
        fitted, _ = self.scorer.refit([formula], SETTLE)
        [formula], losses = self.examiner.refit(fitted, MEASURE)
        loss = max(float(losses[0]), self.describer.floor)
        if not loss < self.elites.get(size, (math.inf,))[0]:
            return False
        self.elites[size] = loss, formula
        [reward] = self.reward(np.array([loss]), np.array([size]))
        if (-reward, size) < (self.best.length, self._size):
            self.best, self._size = Candidate(formula, float(losses[0]), -float(reward)), size
        return True

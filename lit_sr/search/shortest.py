"""The archive of the default search: its answer is the shortest description of the data."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lit_sr.budget import Budget
from lit_sr.data.dimensions import Dimensions
from lit_sr.expression.folding import fold
from lit_sr.expression.formula import Apply, Constant, Formula, columns, decimals, walk
from lit_sr.expression.least_squares import Effort
from lit_sr.expression.programs import Indices, Programs
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import FINAL, Race, Scorer
from lit_sr.search.archive import SETTLE, Archive
from lit_sr.search.description import FORBIDDEN, Describer
from lit_sr.search.polish import Candidate, Polisher, measured

FIRST_ROWS = 2000
MEASURE_ALL = SETTLE._replace(iterations=3, tolerance=1e-4)
POLISH_SHARE = 0.04  # Of the evaluations, short of an exact law. Each costs twenty of a race's.
SLACK = 20.0  # Nats. A formula this close to the best may beat it once it is polished.
ALWAYS_KEPT = 2  # Of each race's finalists, whether or not they are the best of their size.


class ByDescription(Archive):
    """Everything in it is fitted and measured on the same rows: at first, only the leading ones.

    Attributes:
        all_rows: Those that it may go on to, if they have noise.
        newest: What the last race brought.
        polished: The formulas that were polished on the way.
        shortest: The shortest description for each number of fitted constants. On few rows, the
            most accurate formula of a size is often mere luck.
    """

    def __init__(
        self,
        scorer: Scorer,
        budget: Budget,
        dimensions: Dimensions | None = None,
        max_size: int | None = None,
    ) -> None:
        self.all_rows = scorer.rows
        scorer = replace(scorer, rows=scorer.rows.take(np.arange(len(scorer.rows.y))[:FIRST_ROWS]))
        super().__init__(scorer)
        self.budget, self.describer = budget, Describer.of(scorer.rows, dimensions, max_size)
        self.newest: list[Candidate] = []
        self.polished: list[Candidate] = []
        self.shortest: dict[int, Candidate] = {}
        self._raced: dict[int, float] = {}
        self._unpolished: Candidate | None = None
        self._shapes: set[tuple[object, ...]] = set()  # Of those that were polished.
        self._polishing = 0
        self.admit([Constant(float(np.median(scorer.rows.y)))])
        self.polish(scorer, FINAL.rows)
        if dimensions and (law := dimensions.simplest_law()):
            self.newest = self.admit(scorer.refit([law], Effort(FINAL.rows, iterations=30))[0])

    @property
    def sees_all(self) -> bool:
        return len(self.scorer.rows.y) == len(self.all_rows.y)

    def offer(self, programs: Programs, race: Race, tokens: Indices) -> None:
        formulas: list[Formula] = []
        for place in np.argsort(race.final_losses, kind="stable"):
            row, loss = race.finalists[place], race.final_losses[place]
            record = self._raced.get(tokens[row], math.inf)
            if loss < record or (len(formulas) < ALWAYS_KEPT and loss < math.inf):
                self._raced[tokens[row]] = min(loss, record)
                formulas.append(fold(programs.formula(row)))
        self.newest = self.admit(formulas)

    def suggest(self, formulas: Sequence[Formula]) -> None:
        self.newest += self.admit(self.scorer.refit([*map(fold, formulas)], FINAL)[0])

    def admit(self, formulas: Sequence[Formula]) -> list[Candidate]:
        """Refit them on all the rows. Keep each that is the best of its size."""
        candidates = self._measure(formulas)
        for candidate in candidates:
            waiting = self._promise(self._unpolished) if self._unpolished else math.inf
            is_new = candidate.length < self.best.length or _shape(candidate) not in self._shapes
            if is_new and self._promise(candidate) < min(self.best.length + SLACK, waiting):
                self._unpolished = candidate
            self._keep(candidate)
        return candidates

    def polish(self, scorer: Scorer, rows: int) -> list[Candidate]:
        """Simplify the most promising newcomer on that many rows, if there is work to spare."""
        candidate, spent = self._unpolished, self.budget.evaluations
        first_exact = self.exact and not any(self.describer.is_exact(*c[:2]) for c in self.polished)
        if not candidate or (self._polishing > POLISH_SHARE * spent and not first_exact):
            return []
        rows = min(rows, len(self.scorer.rows.y))
        *_, last = Polisher(scorer, rows, self.budget, self.describer).polish(candidate.formula)
        self._polishing += self.budget.evaluations - spent
        self._unpolished, [simplest] = None, self._measure([last.formula])
        self.polished.append(simplest)
        self._shapes |= {_shape(candidate), _shape(simplest)}
        self._keep(simplest)
        return [simplest]

    def measure_on(self, rows: Rows) -> None:
        """Use other rows or weights from now on, and measure everything again."""
        formulas = [self.best.formula, *(formula for _, formula in self.elites.values())]
        self.scorer = replace(self.scorer, rows=rows)
        self.describer = Describer.of(rows, self.describer.dimensions, self.describer.max_size)
        self.elites, self._raced, self._unpolished = {}, {}, None
        self.best = Candidate(self.best.formula, math.inf, math.inf)
        self.polished = self._measure([candidate.formula for candidate in self.polished])
        self.shortest, rivals = {}, [candidate.formula for candidate in self.shortest.values()]
        self.admit([*formulas, *rivals])

    def _promise(self, candidate: Candidate) -> float:
        """Its length if it were allowed. Polishing may bring it within the limit on size."""
        excess = self.describer.breaches(candidate.formula) if self.describer.max_size else 0
        return candidate.length - FORBIDDEN * excess

    def _measure(self, formulas: Sequence[Formula]) -> list[Candidate]:
        effort = MEASURE_ALL._replace(rows=len(self.scorer.rows.y))
        return measured(formulas, self.scorer, effort, self.describer)

    def _keep(self, candidate: Candidate) -> None:
        loss, size = max(candidate.loss, self.describer.floor), len([*walk(candidate.formula)])
        if loss < self.elites.get(size, (math.inf,))[0]:
            self.elites[size] = loss, candidate.formula
        count = decimals(candidate.formula)
        if candidate.length < self.shortest.setdefault(count, candidate).length:
            self.shortest[count] = candidate
        if candidate.length < self.best.length - 1e-3:
            self.best = candidate


def _shape(candidate: Candidate) -> tuple[object, ...]:
    """Its operators and the columns of its leaves, without the numbers."""
    nodes = walk(candidate.formula)
    return tuple(n.operator if isinstance(n, Apply) else frozenset(columns(n)) for n in nodes)

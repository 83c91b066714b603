"""Rounds of refinement: choose an elite, fit edits of it, keep the best, and know when to stop."""

from collections.abc import Sequence

import numpy as np

from lit_sr.data.noise import likeliest_weights
from lit_sr.expression.folding import fold
from lit_sr.expression.formula import Apply, Constant, Formula, decimals, evaluate, walk
from lit_sr.expression.least_squares import Effort
from lit_sr.expression.programs import Indices, Programs
from lit_sr.expression.scorer import FINAL
from lit_sr.search.polish import Candidate
from lit_sr.search.refinement.population import FEWEST_ROWS, Elite, Population
from lit_sr.search.refinement.proposer import Proposer
from lit_sr.search.refinement.residuals import is_noise
from lit_sr.search.shortest import ByDescription
from lit_sr.search.simplifications import Simplifier
from lit_sr.search.vocabulary import Vocabulary
from lit_sr.tree import Structure

HEAT = Effort(rows=0, iterations=12, tolerance=1e-3, damping=1e-3, solve_linear=False)
KEPT = 6  # Of a round's edits.
BORROWED = 2  # Of the policy's newest formulas, and of the best formula's parts, in each round.
FIRST_RESTART, RESTART_GROWTH = 120, 1.7  # In rounds.
# Nats of the longest elite that is edited: at first, more as the rounds double, and beyond the best
# formula. On clean data a longer formula is always more accurate, and seldom on the way to the law.
FIRST_LENGTH, LENGTH_GROWTH, BEYOND_BEST = 50.0, 10.0, 25.0
LONGEST = 200.0  # Nats of any edit that is kept. Longer ones take seconds to polish and to write.
PROGRESS = 2.0  # Nats by which a new best formula must be shorter to renew the search's patience.


class Refiner:
    """Edits the archive's formulas.

    Attributes:
        satisfied: Whether the best formula is exact or leaves noise, and has stood long enough.
    """

    def __init__(
        self, archive: ByDescription, vocabulary: Vocabulary, random: np.random.Generator
    ) -> None:
        self.archive, self.random = archive, random
        self.propose = Proposer(archive, vocabulary, random)
        self.simplifier = Simplifier(archive.scorer.rows)
        self.rounds, self.satisfied = 0, False
        self._next_restart, self._next_reweighing = FIRST_RESTART, 0
        self._length, self._waiting_since = archive.best.length, 0
        self._restart([])

    def follow(self, structure: Structure) -> None:
        self.propose.known = structure.known_parts()
        self.propose.relevant = np.array(structure.columns)

    def step(self, rounds: int, may_stop: bool) -> None:
        """Take in what the policy has just found, and make that many rounds of edits."""
        self._welcome(self.archive.newest)
        for _ in range(rounds):
            if self.archive.exact:
                self._take_stock()
            if (self.satisfied and may_stop) or self.archive.budget.spent:
                return
            with np.errstate(all="ignore"):
                self._round()
        self._take_stock()

    def _round(self) -> None:
        archive, self.rounds = self.archive, self.rounds + 1
        if self.rounds >= self._next_restart:
            self._next_restart = int(RESTART_GROWTH * self._next_restart)
            self._restart([])
        allowance = FIRST_LENGTH + LENGTH_GROWTH * np.log2(1 + self.rounds / 40)
        useful = archive.describer.form(archive.best.formula) + BEYOND_BEST * (not archive.exact)
        elite = self.population.choose(min(allowance, useful), self.random)
        rows = min(elite.rows, len(archive.scorer.rows.y))

        found = self._fit(list(self.propose(elite.formula, rows, self._borrowed())), rows)
        fitted = {child.formula for child in found}
        swept = dict.fromkeys(f for child in found for f in self.simplifier.sweeps(child.formula))
        found += self._fit([formula for formula in swept if formula not in fitted], rows)
        self.population.visited(elite, min((child.loss for child in found), default=np.inf))
        self._welcome(archive.admit([c.formula for c in found if self.population.wants(c)]))

    def _borrowed(self) -> list[Formula]:
        """The policy's formulas, and what the functions in the best formula act on."""
        nodes = (node for node in walk(self.archive.best.formula) if isinstance(node, Apply))
        inner = [node.arguments[0] for node in nodes if len(node.arguments) == 1]
        # Long ones would let the best formula grow without bound, by containing its own ancestors.
        inner = [part for part in inner if self.archive.describer.form(part) <= FIRST_LENGTH]
        chosen = [inner[k] for k in self.random.permutation(len(inner))[:BORROWED]]
        return [*chosen, *(candidate.formula for candidate in self.archive.newest[:BORROWED])]

    def _fit(self, formulas: list[Formula], rows: int) -> list[Elite]:
        """Those of the formulas that are the most accurate for their size."""
        budget, scorer, form = self.archive.budget, self.archive.scorer, self.archive.describer.form
        programs = Programs.of(formulas[: 0 if budget.spent else budget.take(len(formulas))])
        losses = scorer.fit(programs, HEAT._replace(rows=rows))
        sizes = programs.lengths + 1.5 * programs.free.sum(axis=1)

        def leaders(count: int) -> Indices:
            beaten = (sizes[:, None] >= sizes) & (losses[:, None] > losses * (1 - 1e-9))
            order = np.lexsort((losses, beaten.sum(axis=1)))
            return order[np.isfinite(losses[order])][:count]

        running = leaders(3 * KEPT)
        losses[running] = scorer.fit(programs, FINAL._replace(rows=rows), running)
        found = [(fold(programs.formula(row)), float(losses[row])) for row in leaders(KEPT)]
        elites = (Elite(formula, loss, form(formula)) for formula, loss in found)
        return [elite for elite in elites if elite.form <= LONGEST]

    def _welcome(self, candidates: Sequence[Candidate]) -> None:
        form = self.archive.describer.form
        self.population.add([Elite(c.formula, c.loss, form(c.formula)) for c in candidates])

    def _restart(self, formulas: Sequence[Formula]) -> None:
        rows = self.archive.scorer.rows
        constant = Constant(
            float(np.average(rows.y, weights=(rows.weight / rows.weight.max()) ** 2))
        )
        self.population = Population(Elite(constant, 1.0, self.archive.describer.form(constant)))
        self._welcome(self.archive.admit(formulas))

    def _take_stock(self) -> None:
        """Polish, weight the rows as the noise suggests, and decide whether to stop."""
        archive = self.archive
        self._welcome(archive.polish(2 * FEWEST_ROWS if archive.exact else self.population.rows))
        stalled = self.population.rows > FEWEST_ROWS and not archive.exact
        if stalled and self.rounds >= self._next_reweighing:
            self._next_reweighing = 2 * self.rounds
            self._reweigh()
        if archive.best.length < self._length - PROGRESS:
            self._waiting_since = self.rounds
        self._length, patience = archive.best.length, self._patience()
        self.satisfied = False
        if self.rounds - self._waiting_since >= patience:
            self.satisfied = archive.exact or is_noise(archive.best.formula, archive.scorer.rows)
            self._waiting_since = self._waiting_since if self.satisfied else self.rounds

    def _reweigh(self) -> None:
        rows = self.archive.scorer.rows
        weight = likeliest_weights(rows.y, evaluate(self.archive.best.formula, rows.x.T))
        if np.std(np.log(weight / rows.weight)) > 0.1:
            self.archive.reweigh(weight)
            self._restart([elite.formula for elite in self.population.niches.values()])

    def _patience(self) -> float:
        """Rounds to wait for something shorter. A clumsy or poor formula earns less trust."""
        (formula, loss, _), rows = self.archive.best, len(self.archive.scorer.rows.y)
        form = self.archive.describer.form(formula)
        if self.archive.exact:
            return max(form - 35, 0) / 3 + 8 * max(decimals(formula) - 4, 0)
        return max(form * max(1, 300 / rows), self._waiting_since) * (1 + 30 * min(loss, 1))

"""Rounds of refinement: choose an elite, fit edits of it, keep the best, and know when to stop."""

from collections.abc import Collection, Sequence
from functools import partial

import numpy as np

from lit_sr.data.noise import weights_for_search
from lit_sr.expression.folding import fold
from lit_sr.expression.formula import Apply, Constant, Formula, decimals, evaluate, walk
from lit_sr.expression.least_squares import Effort
from lit_sr.expression.operators import Operator
from lit_sr.expression.programs import Indices, Programs
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import FINAL, MEASURE, Scorer
from lit_sr.search.polish import Candidate
from lit_sr.search.refinement.edits import loosened
from lit_sr.search.refinement.leaves import assemble
from lit_sr.search.refinement.noise import STAND_INS, Averaged, loudest_first
from lit_sr.search.refinement.population import FEWEST_ROWS, MOST_ROWS, Elite, Population
from lit_sr.search.refinement.proposer import Proposer
from lit_sr.search.refinement.residuals import is_noise
from lit_sr.search.relations.solver import Solver
from lit_sr.search.shortest import ByDescription
from lit_sr.search.simplifications import Simplifier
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
LEAF_STEPS = 3  # For each input of a leaf of the tree.
ON_THE_DATA = 0.2  # At the noise, the share of rounds that look for more. The rest seek rivals.


class Refiner:
    """Edits the archive's formulas.

    Attributes:
        satisfied: Whether the best formula is exact or leaves noise, and has stood long enough.
    """

    def __init__(
        self,
        archive: ByDescription,
        operators: Collection[Operator],
        power_laws: bool,
        random: np.random.Generator,
    ) -> None:
        self.archive, self.random, rows = archive, random, archive.scorer.rows
        self.propose = Proposer(rows, archive.describer.dimensions, operators, power_laws, random)
        self.simplifier = Simplifier(rows)
        self.solve = Solver(rows, operators, False, random.spawn(1)[0])
        self.rounds, self.satisfied = 0, False
        self._next_restart, self._next_reweighing = FIRST_RESTART, 0
        self._length, self._waiting_since = archive.best.length, 0
        self._averaged: Averaged | None = None
        self._restart([])

    def follow(self, structure: Structure) -> None:
        """Use the tree's parts from now on, and take in the formula that its leaves make up."""
        self.propose.known = structure.known_parts()
        self.propose.relevant = np.array(structure.columns)
        self.solve.groups = [frozenset(node.columns) for node in structure.walk()]
        if structure.children or structure.compounds:
            assembled = assemble(structure, self._solve_alone, self.random)
            self._adopt([assembled, loosened(assembled, [])], self.archive.scorer, MOST_ROWS)
            self._take_stock()

    def step(self, rounds: int, may_stop: bool) -> None:
        """Take in what the policy has just found, and make that many rounds of edits.

        Relations are looked for meanwhile, on another thread.
        """
        archive = self.archive
        self._welcome(archive.newest)
        good = archive.best if self.random.random() < 0.5 else self._choose(LONGEST)
        relations = archive.scorer.meanwhile(partial(self.solve, *archive.best[:2], good.formula))
        for _ in range(rounds):
            if archive.exact:
                self._take_stock()
            if (self.satisfied and may_stop) or archive.budget.spent:
                break
            self._round()
        self._adopt(relations(), self._averaged or archive.scorer, max(self.population.rows, STAND_INS))
        self._take_stock()

    @np.errstate(all="ignore")
    def _round(self) -> None:
        archive, self.rounds = self.archive, self.rounds + 1
        if self.rounds >= self._next_restart and not self._averaged:
            self._next_restart = int(RESTART_GROWTH * self._next_restart)
            self._restart([])
        allowance = FIRST_LENGTH + LENGTH_GROWTH * np.log2(1 + self.rounds / 40)
        best, scorer = self._elite(archive.best), archive.scorer
        if not self._averaged:
            elite = self._choose(min(allowance, best.form + BEYOND_BEST * (not archive.exact)))
            rows = elite.rows
        elif self.random.random() < ON_THE_DATA:
            elite, rows = best, MOST_ROWS
        else:
            elite, scorer, rows = self._choose(best.form + 5), self._averaged, STAND_INS
        edits = list(self.propose(elite.formula, scorer.rows, rows, self._borrowed()))
        self.population.visited(elite, self._adopt(edits, scorer, rows))

    def _solve_alone(self, rows: Rows) -> Formula:
        """The best formula of a short search on other rows."""
        archive = ByDescription(Scorer(rows, self.archive.scorer.threads), self.archive.budget, None)
        refiner = Refiner(archive, self.propose.operators, self.propose.power_laws, self.random)
        for _ in range(LEAF_STEPS * len(rows.x)):
            refiner.step(4, may_stop=True)
        return archive.best.formula

    def _choose(self, longest: float) -> Elite:
        return self.population.choose(longest, self.random)

    def _borrowed(self) -> list[Formula]:
        """The policy's formulas, and what the functions in the best formula act on."""
        nodes = (node for node in walk(self.archive.best.formula) if isinstance(node, Apply))
        inner = [node.arguments[0] for node in nodes if len(node.arguments) == 1]
        # Long ones would let the best formula grow without bound, by containing its own ancestors.
        inner = [part for part in inner if self.archive.describer.form(part) <= FIRST_LENGTH]
        chosen = [inner[k] for k in self.random.permutation(len(inner))[:BORROWED]]
        return [*chosen, *(candidate.formula for candidate in self.archive.newest[:BORROWED])]

    def _adopt(self, formulas: list[Formula], scorer: Scorer, rows: int) -> float:
        """Fit them on that many rows, and snap them. Keep the best, and return the lowest loss."""
        found = self._fit(formulas, scorer, rows)
        fitted = {child.formula for child in found}
        swept = dict.fromkeys(f for child in found for f in self.simplifier.sweeps(child.formula))
        found += self._fit([formula for formula in swept if formula not in fitted], scorer, rows)
        if rows >= MOST_ROWS or self.population.rows > FEWEST_ROWS:
            # These rows may have more noise than the rest, or less. The best formula shows which.
            best = self.archive.best
            [loss] = scorer.refit([best.formula], MEASURE._replace(rows=rows))[1]
            for child in found:
                child.loss *= best.loss / loss if 0.5 < loss / (best.loss or 1) < 2 else 1
        self._welcome(self.archive.admit([c.formula for c in found if self.population.wants(c)]))
        return min((child.loss for child in found), default=np.inf)

    def _fit(self, formulas: list[Formula], scorer: Scorer, rows: int) -> list[Elite]:
        """Those of the formulas that are the most accurate for their size."""
        budget, form = self.archive.budget, self.archive.describer.form
        programs = Programs.of(formulas[: 0 if budget.spent else budget.take(len(formulas))])
        losses = scorer.fit(programs, HEAT._replace(rows=rows))
        losses[~np.isfinite(programs.constants).all(axis=1)] = np.inf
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

    def _elite(self, candidate: Candidate) -> Elite:
        formula, loss, _ = candidate
        return Elite(formula, loss, self.archive.describer.form(formula))

    def _welcome(self, candidates: Sequence[Candidate]) -> None:
        self.population.add(map(self._elite, candidates))

    def _restart(self, formulas: Sequence[Formula]) -> None:
        rows = self.archive.scorer.rows
        mean = np.average(rows.y, weights=(rows.weight / rows.weight.max()) ** 2)
        self.population = Population(self._elite(Candidate(Constant(float(mean)), 1.0, np.inf)))
        self._welcome(self.archive.admit(formulas))

    def _take_stock(self) -> None:
        """Polish, weight the rows as the noise suggests, and decide whether to stop."""
        archive = self.archive
        stalled = self.population.rows > FEWEST_ROWS and not archive.exact
        if stalled and self.rounds >= self._next_reweighing:
            self._next_reweighing = 2 * self.rounds
            self._reweigh()
        if self._averaged:
            if archive.best.length < self._length:
                self._averaged = Averaged.of(archive.scorer, archive.best.formula)
            self._welcome(archive.polish(self._averaged, len(archive.scorer.rows.y)))
        else:
            rows = 2 * FEWEST_ROWS if archive.exact else self.population.rows
            self._welcome(archive.polish(archive.scorer, rows))
        if archive.best.length < self._length - PROGRESS:
            self._waiting_since = self.rounds
        self._length, patience = archive.best.length, self._patience()
        self.satisfied = False
        if self.rounds - self._waiting_since >= patience:
            self.satisfied = archive.exact or (
                archive.sees_all and is_noise(archive.best.formula, archive.scorer.rows)
            )
            self._next_reweighing *= self.satisfied
            self._waiting_since = self._waiting_since if self.satisfied else self.rounds

    def _reweigh(self) -> None:
        """Follow the noise's kind. If nothing else is left on these rows, go on to all of them."""
        archive, best = self.archive, self.archive.best.formula
        rows = archive.scorer.rows
        weight = weights_for_search(rows.y, evaluate(best, rows.x.T))
        changed = np.std(np.log(weight / rows.weight)) > 0.1
        rows, many = rows.weighted(weight), len(archive.all_rows.y) > 2 * STAND_INS
        at_noise = not self._averaged and many and is_noise(best, rows)
        if at_noise:
            rows = archive.all_rows
            rows = rows.weighted(weights_for_search(rows.y, evaluate(best, rows.x.T)))
            rows = loudest_first(rows, best, self.random)
        if changed or at_noise:
            archive.measure_on(rows)
            self._restart([elite.formula for elite in self.population.niches.values()])
        if at_noise or (changed and self._averaged):
            self._averaged = Averaged.of(archive.scorer, best)
            self.solve = Solver(self._averaged.rows, self.solve.operators, True, self.solve.random)

    def _patience(self) -> float:
        """Rounds to wait for something shorter. A clumsy or poor formula earns less trust."""
        (formula, loss, _), rows = self.archive.best, len(self.archive.scorer.rows.y)
        form = self.archive.describer.form(formula)
        if self.archive.exact:
            return max(form - 35, 0) / 3 + 8 * max(decimals(formula) - 4, 0)
        doubt = 4 if isinstance(formula, Apply) else 1
        return max(doubt * form * max(1, 300 / rows), self._waiting_since) * (1 + 30 * min(loss, 1))

"""Rounds of refinement: choose an elite, try edits of it, and keep the best."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np

from lit_sr.config import SearchConfig
from lit_sr.data.noise import weights_for_search
from lit_sr.expression.formula import Apply, Constant, Formula, evaluate, is_made_of, walk
from lit_sr.expression.operators import named
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import Scorer
from lit_sr.expression.threads import meanwhile
from lit_sr.search.polish import Candidate
from lit_sr.search.refinement import detours
from lit_sr.search.refinement.averaging import STAND_INS, Averaged, loudest_first
from lit_sr.search.refinement.leaves import assemblies
from lit_sr.search.refinement.patience import Patience
from lit_sr.search.refinement.population import FEWEST_ROWS, MOST_ROWS, Elite, Population
from lit_sr.search.refinement.proposer import Proposer
from lit_sr.search.refinement.residuals import is_noise
from lit_sr.search.refinement.trials import LONGEST, Trial
from lit_sr.search.relations.solver import Solver
from lit_sr.search.shortest import ByDescription
from lit_sr.tree import Structure

BORROWED = 2  # Of the policy's newest formulas, and of the best formula's parts, in each round.
FIRST_RESTART, RESTART_GROWTH = 120, 1.7  # In rounds.
# Nats of the longest elite that is edited: at first, more as the rounds double, and beyond the best
# formula. On clean data a longer formula is always more accurate, and seldom on the way to the law.
FIRST_LENGTH, LENGTH_GROWTH, BEYOND_BEST = 50.0, 10.0, 25.0
# At the noise, this share of the rounds looks for more in the data. The rest look for a rival to
# the best formula, starting from one that is at most this much longer.
ON_THE_DATA, RIVAL_LENGTH = 0.2, 5.0
FIRST_DETOUR, DETOUR_EVERY = 24, 4  # In rounds, too.
LEAF_EVERY, LEAF_STEPS = 8, 3  # Rounds between two leaves, and steps for each input of one.


class Refiner:
    """Improves the archive's formulas.

    Attributes:
        satisfied: Whether the best formula is exact or leaves noise, and has stood long enough.
        averaged: Stands for all the rows, once the best formula leaves only noise on many.
    """

    def __init__(
        self, archive: ByDescription, settings: SearchConfig, random: np.random.Generator
    ) -> None:
        self.archive, self.settings, self.random = archive, settings, random
        rows, operators = archive.scorer.rows, tuple(map(named, settings.operators))
        dimensions = archive.describer.dimensions
        self.propose = Proposer(rows, dimensions, operators, settings.power_laws, random)
        self.solve = Solver(rows, operators, random.spawn(1)[0])
        self.patience, self.satisfied = Patience(archive), False
        self.averaged: Averaged | None = None
        self.rounds, self._next_restart, self._next_reweighing = 0, FIRST_RESTART, 0
        self._detours = self._new_detours()
        self._assemblies: Iterator[Formula] = iter(())
        self._restart([])

    def follow(self, structure: Structure) -> None:
        """Use the tree's parts from now on, and take in the formula that its leaves make up."""
        self.propose.known = structure.known_parts()
        self.propose.relevant = np.array(structure.columns)
        self.solve.groups = [frozenset(node.columns) for node in structure.walk()]
        if structure.children or structure.compounds:
            self._assemblies = assemblies(structure, self.archive, self._solve_alone, self.random)
            self._assemble()
            self._take_stock()

    def step(self) -> None:
        """Take in what the policy has just found, and make some rounds of edits.

        Meanwhile, another thread looks for relations.
        """
        archive = self.archive
        self._welcome(archive.newest)
        good = archive.best if self.random.random() < 0.5 else self._choose(LONGEST)
        solve = partial(self.solve, archive.best, good.formula)
        relations = meanwhile(solve, archive.scorer.threads) if self.settings.relations else list
        for _ in range(self.settings.refinements):
            if archive.exact:
                self._take_stock()
            if (self.satisfied and self.settings.stop_early) or archive.budget.spent:
                break
            self._round()
        rows = max(self.population.rows, STAND_INS)
        self._adopt(relations(), self.averaged or archive.scorer, rows)
        self._take_stock()

    @np.errstate(all="ignore")
    def _round(self) -> None:
        archive, self.rounds = self.archive, self.rounds + 1
        if self.rounds >= self._next_restart and not self.averaged:
            self._next_restart = int(RESTART_GROWTH * self._next_restart)
            self._restart([])
        if self.rounds % LEAF_EVERY == 1:
            self._assemble()
        if self.rounds > FIRST_DETOUR and self.rounds % DETOUR_EVERY == 0:
            next(self._detours)
            return
        best, scorer = self._elite(archive.best), archive.scorer
        if not self.averaged:
            allowance = FIRST_LENGTH + LENGTH_GROWTH * np.log2(1 + self.rounds / 40)
            elite = self._choose(min(allowance, best.form + BEYOND_BEST * (not archive.exact)))
            rows = elite.rows
        elif self.random.random() < ON_THE_DATA:
            elite, rows = best, MOST_ROWS
        else:
            elite, scorer, rows = self._choose(best.form + RIVAL_LENGTH), self.averaged, STAND_INS
        edits = list(self.propose(elite.formula, scorer.rows, rows, self._borrowed()))
        found = self._adopt(edits, scorer, rows)
        self.population.visited(elite, min((child.loss for child in found), default=np.inf))

    def _new_detours(self) -> Iterator[None]:
        scorer = self.averaged or self.archive.scorer
        attempt = partial(self._adopt, scorer=scorer, rows=detours.ROWS)
        return detours.detours(self._founder(), self.propose, scorer.rows, attempt)

    def _founder(self) -> Elite:
        rows = self.archive.scorer.rows
        mean = np.average(rows.y, weights=(rows.weight / rows.weight.max()) ** 2)
        return self._elite(Candidate(Constant(float(mean)), 1.0, np.inf))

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

    def _adopt(self, formulas: list[Formula], scorer: Scorer, rows: int) -> list[Elite]:
        """Try them on that many rows. Keep, and return, the best."""
        found = Trial(self.archive, scorer, rows)(formulas)
        self._welcome(self.archive.admit([c.formula for c in found if self.population.wants(c)]))
        return found

    def _assemble(self) -> None:
        formula = next(self._assemblies, None)
        if formula and is_made_of(formula, self.propose.operators):
            self._welcome(self.archive.admit([formula]))

    def _solve_alone(self, rows: Rows) -> Formula:
        """The best formula of a short search on other rows."""
        scorer = Scorer(rows, self.archive.scorer.threads)
        refiner = Refiner(ByDescription(scorer, self.archive.budget), self.settings, self.random)
        for _ in range(LEAF_STEPS * len(rows.varying)):
            if not (self.archive.budget.spent or refiner.satisfied):
                refiner.step()
        return refiner.archive.best.formula

    def _elite(self, candidate: Candidate) -> Elite:
        formula, loss, _ = candidate
        return Elite(formula, loss, self.archive.describer.form(formula))

    def _welcome(self, candidates: Sequence[Candidate]) -> None:
        self.population.add(map(self._elite, candidates))

    def _restart(self, formulas: Sequence[Formula]) -> None:
        self.population = Population(self._founder())
        self._welcome(self.archive.admit(formulas))

    def _take_stock(self) -> None:
        """Weight the rows as the noise suggests, polish, and decide whether to stop."""
        archive = self.archive
        stalled = self.population.rows > FEWEST_ROWS and not archive.exact
        if stalled and self.rounds >= self._next_reweighing:
            self._next_reweighing = 2 * self.rounds
            self._reweigh()
        if self.averaged:
            self.averaged = self.averaged.following(archive.scorer, archive.best.formula)
            self._welcome(archive.polish(self.averaged, len(archive.scorer.rows.y)))
        else:
            rows = 2 * FEWEST_ROWS if archive.exact else self.population.rows
            self._welcome(archive.polish(archive.scorer, rows))

        self.satisfied = self.patience.is_over(self.rounds)
        if self.satisfied and not archive.exact:
            best = archive.best.formula
            self.satisfied = archive.sees_all and is_noise(best, archive.scorer.rows)
            if not self.satisfied:
                self.patience.renew(self.rounds)
                self._reweigh()

    def _reweigh(self) -> None:
        """Follow the noise's kind. If nothing else is left on these rows, go on to all of them."""
        archive, best = self.archive, self.archive.best.formula

        def weighted(rows: Rows) -> Rows:
            if not self.settings.relative_errors:
                return rows
            return rows.weighted(weights_for_search(rows.y, evaluate(best, rows.x.T)))

        rows, many = weighted(archive.scorer.rows), len(archive.all_rows.y) > 2 * STAND_INS
        changed = np.std(np.log(rows.weight / archive.scorer.rows.weight)) > 0.1
        at_noise = many and not self.averaged and is_noise(best, rows)
        if at_noise:
            rows = loudest_first(weighted(archive.all_rows), best, self.random)
        elif not changed:
            return
        archive.measure_on(rows)
        self._restart([elite.formula for elite in self.population.niches.values()])
        if at_noise or self.averaged:
            self.averaged = Averaged.of(archive.scorer, archive.best.formula)
            self.solve = self.solve.at_the_noise(self.averaged.rows)
        self._detours = self._new_detours()

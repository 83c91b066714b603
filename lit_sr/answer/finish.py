"""From the contenders to the answer: refit on all rows, choose, write and assess."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc

from lit_sr.answer.assessment import Assessor
from lit_sr.answer.contenders import BRIEF, FRONT_STEP
from lit_sr.answer.naming import Namer
from lit_sr.answer.writing import Writer
from lit_sr.budget import Budget
from lit_sr.config import Config
from lit_sr.data.noise import likeliest_weights, relative_weights
from lit_sr.data.table import Table
from lit_sr.errors import InputError
from lit_sr.expression.formula import Constant, Formula, evaluate, parameters
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import CONVERGE, MEASURE, Scorer
from lit_sr.result import Equation, Quality
from lit_sr.search.archive import SETTLE, Archive
from lit_sr.search.description import Describer
from lit_sr.search.refinement.residuals import is_noise
from lit_sr.search.shortest import FIRST_ROWS
from lit_sr.search.simplifications import released

SETTLING = 20_000  # Row-steps. A small table's fits can afford to converge.
# Formulas are settled and ranked on this many rows. From there, so many steps on all converge.
AMPLE_ROWS, LAST_STEPS = 100_000, 2
SECONDS_FOR_A_ROW = 2e-6  # To refit, write and assess a front.
UNLIKELY = 1e-3  # The chance of so high a chi-squared, below which residuals are not the noise.


class Answer(NamedTuple):
    """As in `Result`."""

    best: Equation
    verdict: Quality
    front: tuple[Equation, ...]
    chi_squared: float | None = None


def as_sampled(archive: Archive, write: Writer, tested: slice) -> Answer:
    """The archive's formulas as they are, measured on the rows that are `tested`."""
    constant = Constant(float(np.mean(archive.scorer.rows.y)))
    formulas = dict.fromkeys([archive.best.formula, *reversed(archive.front()), constant])
    found = [(f, entry) for f in formulas if (entry := write(f, tested))]
    formula, best = found[0]
    verdict = _verdict(formula, Scorer(Rows.of(write.table.X, write.table.y)))
    return Answer(best, verdict, _front([entry for _, entry in found], best))


def writing_seconds(table: Table, budget: Budget) -> float:
    """The time set aside to tidy the front and to measure it on every row."""
    return min(0.3 + SECONDS_FOR_A_ROW * len(table.y), 0.4 * budget.seconds)


class Finisher:
    """Finds the shortest description of the writer's table, whose rows are in random order.

    Args:
        write: Holds the table.
        leader: The search's best formula, which shows the kind of the noise.
        budget: Out of time, only the runners-up that are quick to measure join the front.
        config: The settings.
    """

    def __init__(self, write: Writer, leader: Formula, budget: Budget, config: Config) -> None:
        self.write, self.table, self.budget = write, write.table, budget
        table, dimensions = self.table, self.table.natural
        weight = relative_weights(table.y) if table.weight is None else table.weight
        rows = Rows.of(table.X, table.y, weight, dimensions.columns if dimensions else None)
        [loss] = Scorer(rows).refit([leader], SETTLE._replace(rows=FIRST_ROWS))[1]
        self.describer = Describer.of(rows, dimensions, config.search.max_size)
        self.exact = self.describer.is_exact(leader, loss)
        if table.weight is None and not self.exact:
            if np.isfinite(predicted := evaluate(leader, table.X)).all():
                rows = rows.weighted(likeliest_weights(table.y, predicted))
            self.describer = Describer.of(rows, dimensions, config.search.max_size)
        self.scorer = Scorer(rows, config.threads)
        effort, steps = (CONVERGE, 100 * SETTLING) if config.search.form else (SETTLE, SETTLING)
        count = min(len(table.y), AMPLE_ROWS)
        self.settle = effort._replace(rows=count, iterations=SETTLE.iterations + steps // count)
        self.name = Namer(write) if table.known else None

    def __call__(self, contenders: Sequence[Formula]) -> Answer:
        scorer, formulas = self.scorer, self._ranked(contenders)
        if not self.exact and self.write.names is None:
            formulas = self._settled([*map(released, formulas)], scorer)
        written = ((f, entry) for f in formulas if (entry := self._written(f, scorer)))
        winner, best = next(written, (None, None))
        if not winner or not best:
            raise InputError(
                "The form is undefined on some rows, or larger than search.max_size. Check it, or"
                " give other starts."
            )
        verdict, chi_squared = _verdict(winner, scorer), self._chi_squared(best)
        freedom = len(self.table.y) - len(parameters(self.write.read(best)))
        if verdict == "noise" and chi_squared and chdtrc(freedom, chi_squared * freedom) < UNLIKELY:
            verdict = "approximation"

        with self.budget.holding_back(SECONDS_FOR_A_ROW * len(self.table.y) / 3, 0):  # To assess.
            rivals = self._rivals(formulas, winner, exact=verdict == "exact")
        shorter = (e for e in rivals if verdict != "exact" or e.complexity < best.complexity)
        front = _front([*shorter], best)
        assessors = rivals | {best: Assessor(self.write, scorer)}
        assessed = {entry: assessors[entry](entry) for entry in front}
        return Answer(assessed[best], verdict, tuple(assessed.values()), chi_squared)

    def _ranked(self, formulas: Sequence[Formula]) -> list[Formula]:
        formulas, losses = self.scorer.refit_named(formulas, self.settle)
        pairs = zip(formulas, losses, strict=True)
        lengths = [self.describer.length(*pair, self.settle.rows) for pair in pairs]
        return [formulas[i] for i in np.argsort(lengths, kind="stable") if losses[i] < math.inf]

    def _rivals(
        self, formulas: list[Formula], winner: Formula, exact: bool
    ) -> dict[Equation, Assessor]:
        """Unless the weights are the user's, runners-up also minimise the plain loss they show."""
        others, scorer = [f for f in formulas if f != winner], self.scorer
        fits = [] if exact else [(others, scorer)]
        if exact or (np.ptp(scorer.rows.weight) and self.table.weight is None):
            plain = replace(scorer, rows=scorer.rows.weighted(np.ones(len(self.table.y))))
            fits.append((self._settled(others if exact else formulas, plain), plain))
        assessors = [(Assessor(self.write, scorer), fitted) for fitted, scorer in fits]
        return {e: assess for assess, fitted in assessors for e in self._all(fitted, assess.scorer)}

    def _all(self, formulas: list[Formula], scorer: Scorer) -> Iterator[Equation]:
        is_small = len(self.table.y) <= AMPLE_ROWS
        for formula in formulas:
            is_quick = is_small and self.describer.form(formula) < BRIEF
            if is_quick or self.budget.elapsed < self.budget.seconds:
                yield from filter(None, [self._written(formula, scorer)])

    def _written(self, formula: Formula, scorer: Scorer) -> Equation | None:
        entry = self.write(self._on_all_rows(formula, scorer))
        if entry and self.name:
            uncertainty = Assessor(self.write, scorer).uncertainty(self.write.read(entry))
            named = self.name(replace(entry, uncertainty=uncertainty), self.exact)
            [settled] = self._settled([named], scorer)
            entry = self.write(self._on_all_rows(settled, scorer)) or entry
        fits = entry and entry.complexity <= (self.describer.max_size or math.inf)
        return entry if fits else None

    def _settled(self, formulas: list[Formula], scorer: Scorer) -> list[Formula]:
        return scorer.refit_named(formulas, self.settle)[0]

    def _on_all_rows(self, formula: Formula, scorer: Scorer) -> Formula:
        if len(self.table.y) <= AMPLE_ROWS:
            return formula
        return scorer.refit_named([formula], SETTLE._replace(iterations=LAST_STEPS))[0][0]

    def _chi_squared(self, best: Equation) -> float | None:
        """For each degree of freedom, if the user gave each row's standard deviation."""
        table, formula = self.table, self.write.read(best)
        freedom = len(table.y) - len(parameters(formula))
        if table.sigma is None or table.weight is None or freedom < 1:
            return None
        residuals = (table.y - evaluate(formula, table.X)) * table.weight / table.sigma
        return float(residuals @ residuals / freedom)


def _verdict(formula: Formula, scorer: Scorer) -> Quality:
    [loss] = scorer.refit([formula], MEASURE)[1]
    if Describer.of(scorer.rows).is_exact(formula, loss):
        return "exact"
    return "noise" if is_noise(formula, scorer.rows) else "approximation"


def _front(equations: Iterable[Equation], best: Equation) -> tuple[Equation, ...]:
    front: list[Equation] = []
    ordered = sorted({best, *equations}, key=lambda e: (e.complexity, e != best, e.loss, e.formula))
    for entry in ordered:
        if not front or entry == best or entry.loss < FRONT_STEP * front[-1].loss:
            front.append(entry)
    return tuple(front)

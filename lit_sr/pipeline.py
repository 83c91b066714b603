"""One run, from a table to a result. Every way in ends up here."""

import signal
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from lightning import Callback, Trainer
from lightning.pytorch.loggers import Logger

from lit_sr.answer.contenders import contenders
from lit_sr.answer.finish import Answer, Finisher, as_sampled, writing_seconds
from lit_sr.answer.writing import Writer
from lit_sr.budget import Budget
from lit_sr.checks import form_for, guesses_for, judge_for
from lit_sr.config import Config
from lit_sr.data.table import Table
from lit_sr.expression.formula import Formula, constants, with_constants
from lit_sr.knowledge import outliers
from lit_sr.knowledge.filling import Filler
from lit_sr.knowledge.kelvin import from_absolute_zero
from lit_sr.knowledge.scout import Scout
from lit_sr.result import Result, Status
from lit_sr.search import parts
from lit_sr.search.compiling import LOADING, warm_up
from lit_sr.search.policy import Policy
from lit_sr.search.shortest import ByDescription
from lit_sr.structure.discovery import Discovery
from lit_sr.structure.fitting import Fitter
from lit_sr.structure.reading import structure_of
from lit_sr.tracking.callbacks import BeforeStep, OnImprovement, StopWhenDone
from lit_sr.tracking.measuring import LeastSquaresMetrics, Recovery
from lit_sr.tracking.recorder import Recorder
from lit_sr.trainers import make_trainer, steady_process, train
from lit_sr.tree import Structure

# What finishing gets: a share of the budget, up to a cap, and time to write the front.
FINISH_SHARE, FINISH_SECONDS, FINISH_EVALUATIONS = 0.12, 3.0, 5000
OUTLIERS_SHARE = 0.5  # The most of the budget that goes to telling them from the sound rows.


class Run:
    """A fit, ready to be called.

    Args:
        table: The data.
        config: The settings.
        folder: Where to write, already claimed. Without one, nothing is written.
        progress: Whether to show progress on standard error.
        loggers: More loggers for the search's Trainer.
        callbacks: More callbacks for it.
        earlier: A result to go on from, with a whole new budget.
    """

    budget: Budget
    trainer: Trainer

    def __init__(
        self,
        table: Table,
        config: Config,
        folder: Path | None = None,
        progress: bool = False,
        loggers: Sequence[Logger] = (),
        callbacks: Sequence[Callback] = (),
        earlier: Result | None = None,
    ) -> None:
        self.earlier, self.form = earlier, form_for(config, table)
        self.table, self.config, self.callbacks = table, config, callbacks
        self.record = Recorder(config, folder, progress, loggers)
        self.stage = self.record.progress.stage
        self.structure: Structure | None = None

    def __call__(self) -> Result:
        """Run to the end, or until Ctrl-C or SIGTERM. `raise_any_fault` tells which it was."""
        with steady_process(), self.record.open():
            self.set_up()
            with self.budget.ending_on_signals():
                with self.budget.holding_back(*self._for_finishing()):
                    guesses = self.set_outliers_aside(self.guesses())
                    found = self.fill_form(guesses) if self.form else self.search(guesses)
                result = self.finish(found)
                trained = self.trainer if self.policy and self.policy.steps else None
                self.record.result(result, self.table, trained)
            del self.policy, self.trainer, trained  # A cycle, which can now be collected.
        return result

    def raise_any_fault(self) -> None:
        """A disk that was full, or a signal that was held back so that the run could end well."""
        if self.record.unsaved:
            raise self.record.unsaved
        if self.budget.signal:
            signal.raise_signal(self.budget.signal)
            raise InterruptedError("The run was stopped by a signal.")

    def set_up(self) -> None:
        config, search = self.config, self.config.search
        self.stage(LOADING)
        warm_up()
        self.trainer = self._new_trainer()
        self.budget = Budget(config.max_seconds, config.max_evaluations)
        self.record.progress.budget = self.budget
        self.table = self.table.shuffled(config.seed).holding_out(search.held_out)
        if search.polish and not search.relative_errors and self.table.weight is None:
            self.table = replace(self.table, weight=np.ones(len(self.table.y)))
        self.whole_table = self.table
        seed = config.seed + (self.earlier.evaluations if self.earlier else 0)  # Not to repeat it.
        self.scout = Scout(replace(config, seed=seed), self.budget)
        self.policy: Policy | None = None

    def guesses(self) -> list[Formula]:
        """The user's, an earlier run's, and those that absolute temperatures suggest."""
        earlier = self.earlier
        stored = [*map(earlier.formula, range(len(earlier.front)))] if earlier else []
        if self.form:
            return stored
        found = [*guesses_for(self.config, self.table), *map(_untied, stored)]
        shifts = self.config.search.polish
        return found + (from_absolute_zero(self.table.seen, self.scout) if shifts else [])

    def set_outliers_aside(self, guesses: list[Formula]) -> list[Formula]:
        """For the robust loss. The formulas that tell which they are join the guesses."""
        if not self.config.search.robust:
            return guesses
        self.stage("Looking for outliers")

        def search(table: Table, steps: int, guesses: Sequence[Formula]) -> list[Formula]:
            if self.form:
                return Filler(self.form, table, self.scout, lambda _: None)(laps=steps)
            return self.scout(table, steps, guesses)

        with self.budget.spending_only(OUTLIERS_SHARE):
            found = outliers.find_law(self.table.seen, search, guesses, self.budget)
        self.table = outliers.sound_rows(found, self.whole_table)[1]
        return found

    def search(self, guesses: list[Formula]) -> list[Formula]:
        """Train the policy. If its first steps find no exact law, a callback brings a tree."""
        self.policy, data = self.scout.prepare(self.table.seen, guesses)
        if not self.policy.done:
            if self.config.search.quick_steps:
                self.stage("Quick search")
            with self.record.noting_a_full_disk():
                train(self.trainer, self.policy, data)
            if self.record.unsaved and not self.policy.done:
                self.trainer = self._new_trainer()  # Without the logs.
                train(self.trainer, self.policy, data)
        return [self.policy.archive.best.formula, *self.policy.archive.front()]

    def fill_form(self, guesses: list[Formula]) -> list[Formula]:
        assert self.form
        self.stage("Fitting the form")
        return [*Filler(self.form, self.table.seen, self.scout, self._improved)(), *guesses]

    def discover_structure(self) -> None:
        config = self.config
        assert self.policy
        if not config.structure.enabled or len(self.table.names) < 2:
            self.stage("Search")
            return
        self.stage("Structure discovery")
        settings, watch = config.structure.in_fit(), [LeastSquaresMetrics(self.record.loggers)]
        fitter = Fitter(
            settings,
            config.trainer,
            config.seed,
            self.budget,
            settings.work_in_fit,
            watch,
            config.threads,
        )
        self.structure = Discovery(self.table.seen, fitter).run()
        self.policy.follow(self.structure if self.structure.columns else None)
        self.record.structure(self.structure)
        self.stage("Guided search")

    def finish(self, found: list[Formula]) -> Result:
        self.stage("Finishing")
        search, budget = self.config.search, self.budget
        archive = self.policy.archive if self.policy else None
        status: Status = "interrupted" if budget.signal else "finished"
        if archive and not isinstance(archive, ByDescription):
            rows = self.table.head(search.rows) if search.split else self.table
            *_, tested = search.roles(len(rows.y))
            return self._result(status, as_sampled(archive, self._writer(rows), tested))
        leader = found[0]
        if search.robust:
            leader, self.table = outliers.sound_rows(found, self.whole_table)
        finisher = Finisher(self._writer(self.table), leader, budget, self.config)
        if isinstance(archive, ByDescription):
            with budget.holding_back(writing_seconds(self.table, budget), 0):
                seen = len(self.table.y) - self.table.unseen
                found = contenders(archive, finisher.scorer, finisher.describer, seen)
        result = self._result(status, finisher([*found, leader] if search.robust else found))
        return _with_its_own_tree(result)

    def _new_trainer(self) -> Trainer:
        config, record = self.config, self.record
        users = [*parts.callbacks(config.trainer.callbacks), *self.callbacks]
        ours = [
            BeforeStep(config.search.quick_steps, self.discover_structure),
            OnImprovement(lambda _, policy: self._improved(policy.archive.best.formula)),
            *record.callbacks(self.table.names, users),
        ]
        if config.tracking.truth:
            rows = self.table.shuffled(config.seed, config.search.rows)
            ours.append(Recovery(judge_for(config.tracking.truth, rows)))
        callbacks = [*ours, *users, StopWhenDone()]
        return make_trainer(config.trainer, callbacks, logger=record.loggers or False)

    def _for_finishing(self) -> tuple[float, int]:
        share = FINISH_SHARE * self.config.search.polish
        seconds = min(share * (self.config.max_seconds or 0), FINISH_SECONDS)
        evaluations = min(share * self.budget.limit, FINISH_EVALUATIONS) if share else 0
        return seconds + writing_seconds(self.table, self.budget), int(evaluations)

    def _writer(self, table: Table) -> Writer:
        return Writer(table, self.config.search.operators, self.form.names if self.form else None)

    def _improved(self, formula: Formula) -> None:
        if not self.record.is_watched:
            return
        write, earlier = self._writer(self.table.head(self.config.search.rows)), self.earlier
        if not (best := write(formula)):
            return
        if earlier and self.form and earlier.best.loss < best.loss:
            return  # A form's search starts afresh, and has yet to catch up.
        stored = earlier.front if earlier else ()
        front = (*(entry for entry in stored if entry.complexity < best.complexity), best)
        self.record.best_so_far(self._result("running", Answer(best, "approximation", front)))

    def _result(self, status: Status, answer: Answer) -> Result:
        table, budget, earlier = self.table, self.budget, self.earlier
        units = {name: constant.unit for name, constant in table.known.items() if constant.unit}
        robust = self.config.search.robust
        return Result(
            status,
            table.names,
            table.target,
            **answer._asdict(),
            structure=self.structure or (earlier.structure if earlier else None),
            evaluations=budget.evaluations + (earlier.evaluations if earlier else 0),
            seconds=budget.elapsed + (earlier.seconds if earlier else 0),
            units=table.units | units,
            known=table.known_values,
            unseen=table.unseen,
            outliers=self.whole_table.rows_not_in(table) if robust else (),
        )


def _untied(formula: Formula) -> Formula:
    return with_constants(formula, (number._replace(name=None) for number in constants(formula)))


def _with_its_own_tree(result: Result) -> Result:
    """An exact formula shows its structure better than any net."""
    if not result.exact:
        return result
    tree = structure_of(result.sympy(), result.columns)
    return replace(result, structure=replace(tree, evidence={"source": "the exact formula"}))

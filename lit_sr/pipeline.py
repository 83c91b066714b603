"""One run, from a table to a result. Every way in ends up here."""

import sys
import warnings
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from lightning import Callback, Trainer
from lightning.pytorch.loggers import Logger

from lit_sr.budget import Budget
from lit_sr.checks import judge_for
from lit_sr.config import Config
from lit_sr.data.module import TableDataModule
from lit_sr.data.table import Table
from lit_sr.expression.text import identifiers, parse
from lit_sr.result import FORMAT_VERSION, RESULT_FILE, Result, Status
from lit_sr.search.drafts import warm_up
from lit_sr.search.finish import Answer, as_sampled, equation, finish, writing_seconds
from lit_sr.search.parts import build
from lit_sr.search.policy import Policy
from lit_sr.search.shortest import ByDescription
from lit_sr.structure.discovery import Discovery
from lit_sr.structure.fitting import Fitter
from lit_sr.structure.reading import structure_of
from lit_sr.tracking.callbacks import BeforeStep, LogBestFormula, OnImprovement, StopWhenDone
from lit_sr.tracking.folder import write_csv, write_json, write_text
from lit_sr.tracking.loggers import log_result, log_settings, log_text, opened
from lit_sr.tracking.measuring import LeastSquaresMetrics, Recovery, SaveSamples, SearchMetrics
from lit_sr.tracking.printing import format_structure
from lit_sr.tracking.progress import Progress
from lit_sr.trainers import make_trainer, steady_process, train
from lit_sr.tree import Structure

CHECKPOINT_FILE, SAMPLES_FILE, REPORT_FILE = "policy.ckpt", "samples.csv.gz", "report.html"
LOADING = "Loading the scorer (its first use compiles it, in about 15 s)"

# What finishing gets: a share of the budget, up to a cap, and time to write the front.
FINISH_SHARE, FINISH_SECONDS, FINISH_EVALUATIONS = 0.12, 3.0, 5000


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
    policy: Policy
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
        self.earlier = earlier
        self.table, self.config, self.folder = table, config, folder
        self.progress, self.loggers, self.callbacks = Progress(progress), [*loggers], callbacks
        self.structure: Structure | None = None

    def __call__(self) -> Result:
        """Run to the end, or until Ctrl-C or SIGTERM, which `budget.signal` then holds."""
        with steady_process(), opened(self.config, self.folder) as loggers, self.progress.live():
            self.loggers += loggers
            self.set_up()
            with self.budget.ending_on_signals():
                with self.budget.holding_back(*self._for_finishing()):
                    self.search()
                result = self.finish()
            del self.policy, self.trainer, self.data  # A cycle, which can now be collected.
        return result

    def set_up(self) -> None:
        config, search = self.config, self.config.search
        self.progress.stage(LOADING)
        warm_up()
        self.trainer = make_trainer(config.trainer, self._callbacks(), logger=self.loggers or False)
        log_settings(self.loggers, config)

        self.budget = self.progress.budget = Budget(config.max_seconds, config.max_evaluations)
        self.table = self.table.shuffled(config.seed)
        sample = self.table.shuffled(config.seed, search.rows)
        shares = None if sample.weight is None else sample.weight**2
        search = replace(search, relative_errors=search.relative_errors and shares is None)
        self.data = TableDataModule(
            sample.X,
            sample.y,
            0,
            sys.maxsize,
            relative=search.relative_errors,
            sample_weight=shares,
        )
        self.sample = replace(sample, X=self.data.table.X, y=self.data.table.y, weight=None)
        earlier, guesses = self.earlier, [*search.guesses]
        seed = config.seed + (earlier.evaluations if earlier else 0)  # So as not to repeat it.
        self.policy = Policy(search, None, sample.dimensions, self.budget, config.threads, seed)
        self.policy.prepare(self.data.train_batch)
        guesses += [entry.formula for entry in earlier.front] if earlier else []
        self.policy.archive.suggest([parse(text, identifiers(sample.names)) for text in guesses])

    def search(self) -> None:
        """Train the policy. If its first steps find no exact law, a callback brings a tree."""
        if not self.policy.done:
            if self.config.search.quick_steps:
                self.progress.stage("Quick search")
            train(self.trainer, self.policy, self.data)

    def discover_structure(self) -> None:
        config = self.config
        if not config.structure.enabled or len(self.table.names) < 2:
            self.progress.stage("Search")
            return
        self.progress.stage("Structure discovery")
        settings, watch = config.structure.in_fit(), [LeastSquaresMetrics(self.loggers)]
        fitter = Fitter(
            settings, config.trainer, config.seed, self.budget, settings.work_in_fit, watch
        )
        self.structure = Discovery(self.table, fitter).run()
        self.policy.follow(self.structure if self.structure.columns else None)
        self.progress.note(f"Structure: {self.structure}")
        log_text(self.loggers, "structure/tree", format_structure(self.structure))
        self.progress.stage("Guided search")

    def finish(self) -> Result:
        self.progress.stage("Finishing")
        archive = self.policy.archive
        status: Status = "interrupted" if self.budget.signal else "finished"
        if isinstance(archive, ByDescription):
            result = _with_its_own_tree(self._result(status, finish(archive, self.table)))
        else:
            *_, tested = self.config.search.roles(len(self.sample.y))
            rows = self.sample if self.config.search.split else self.table
            result = self._result(status, as_sampled(archive, rows, tested))
        self._save(result)
        if self.folder and self.policy.steps:
            self.trainer.save_checkpoint(self.folder / CHECKPOINT_FILE, weights_only=False)
        if self.folder and self.config.tracking.report:
            self._report(result, self.folder / REPORT_FILE)
        log_result(self.loggers, result)
        for logger in self.loggers:
            logger.finalize("success")
        return result

    def _report(self, result: Result, path: Path) -> None:
        from lit_sr.tracking.report import render_report  # It loads matplotlib.

        try:
            write_text(path, render_report(result, self.table, self.config))
        except Exception as error:  # A plot that cannot be drawn must not cost the user the law.
            warnings.warn(f"{path} was not written: {error!r}", stacklevel=1)

    def _callbacks(self) -> list[Callback]:
        config, names = self.config, self.table.names
        users = [
            *(build(p, "trainer.callbacks") for p in config.trainer.callbacks),
            *self.callbacks,
        ]
        ours: list[Callback] = [
            BeforeStep(config.search.quick_steps, self.discover_structure),
            OnImprovement(self._improved),
        ]
        if (self.loggers or users) and not any(isinstance(c, SearchMetrics) for c in users):
            ours.append(SearchMetrics())
        if self.loggers:
            ours.append(LogBestFormula(names))
        if config.tracking.truth:
            rows = self.table.shuffled(config.seed, config.search.rows)
            ours.append(Recovery(judge_for(config.tracking.truth, rows)))
        if self.folder and config.tracking.samples:
            ours.append(SaveSamples(self.folder / SAMPLES_FILE, names))
        return [*ours, *users, StopWhenDone()]

    def _for_finishing(self) -> tuple[float, int]:
        share = FINISH_SHARE * self.config.search.polish
        seconds = min(share * (self.config.max_seconds or 0), FINISH_SECONDS)
        evaluations = min(share * self.budget.limit, FINISH_EVALUATIONS) if share else 0
        return seconds + writing_seconds(self.table, self.budget), int(evaluations)

    def _improved(self, trainer: Trainer, policy: Any) -> None:
        """Show the new best formula, and store it in case the process is killed."""
        watched = self.folder or not self.progress.console.quiet
        if watched and (best := equation(policy.archive.best.formula, self.sample)):
            stored = self.earlier.front if self.earlier else ()
            front = (*(entry for entry in stored if entry.complexity < best.complexity), best)
            self._save(result := self._result("running", Answer(best, "approximation", front)))
            self.progress.best(result.rounded(digits=4), best.r2)

    def _result(self, status: Status, answer: Answer) -> Result:
        table, budget, earlier = self.table, self.budget, self.earlier
        return Result(
            status,
            table.names,
            table.target,
            *answer,
            self.structure or (earlier.structure if earlier else None),
            budget.evaluations + (earlier.evaluations if earlier else 0),
            budget.elapsed + (earlier.seconds if earlier else 0),
            table.units,
        )

    def _save(self, result: Result) -> None:
        if self.folder:
            write_json(self.folder / RESULT_FILE, result.to_dict())


def _with_its_own_tree(result: Result) -> Result:
    """An exact formula shows its structure better than any net."""
    if not result.exact:
        return result
    tree = structure_of(result.sympy(), result.columns)
    return replace(result, structure=replace(tree, evidence={"source": "the exact formula"}))


def run_structure(table: Table, config: Config, folder: Path) -> tuple[Structure, int | None]:
    """Structure discovery alone, saved as JSON, a drawing and a table for each leaf.

    Returns the tree, and the signal that cut it short, if one did.
    """
    from lit_sr.tracking.drawing import draw_structure  # Fits need not wait for matplotlib.

    progress = Progress(shown=True)
    with steady_process(), progress.live():
        progress.stage(LOADING)
        warm_up()
        budget = progress.budget = Budget(config.max_seconds)
        progress.stage("Structure discovery")
        with budget.ending_on_signals():
            tree = Discovery(
                table, Fitter(config.structure, config.trainer, config.seed, budget)
            ).run()
    write_json(folder / "structure.json", {"format_version": FORMAT_VERSION} | tree.to_dict())
    for number, leaf in enumerate(tree.leaves(), 1):
        if leaf.values is not None:
            write_csv(folder / f"leaf_{number}.csv", leaf.table())
    draw_structure(tree).savefig(folder / "structure.png", dpi=150)
    return tree, budget.signal

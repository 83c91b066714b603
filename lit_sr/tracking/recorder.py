"""All that a run shows and writes: its progress, its logs, and the files in its folder."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from lightning import Callback, Trainer
from lightning.pytorch.loggers import Logger

from lit_sr.config import Config
from lit_sr.data.table import Table
from lit_sr.result import Result
from lit_sr.stored import RESULT_FILE
from lit_sr.tracking.callbacks import LogBestFormula
from lit_sr.tracking.folder import locked
from lit_sr.tracking.loggers import log_result, log_settings, log_text, opened
from lit_sr.tracking.measuring import SaveSamples, SearchMetrics
from lit_sr.tracking.printing import format_structure
from lit_sr.tracking.progress import Progress
from lit_sr.tracking.saving import write_json, write_text
from lit_sr.tree import Structure

CHECKPOINT_FILE, SAMPLES_FILE, REPORT_FILE = "policy.ckpt", "samples.csv.gz", "report.html"


class Recorder:
    """Without a folder, it writes nothing.

    Attributes:
        unsaved: What kept it from writing, if anything did. A full disk must not cost the law.
    """

    def __init__(
        self, config: Config, folder: Path | None, shown: bool, loggers: Sequence[Logger]
    ) -> None:
        self.config, self.folder = config, folder
        self.progress, self.loggers = Progress(shown), [*loggers]
        self.unsaved: OSError | None = None

    @property
    def is_watched(self) -> bool:
        return bool(self.folder) or not self.progress.console.quiet

    @contextmanager
    def open(self) -> Iterator[None]:
        lock = locked(self.folder) if self.folder else nullcontext()
        with lock, opened(self.config, self.folder) as loggers, self.progress.live():
            self.loggers += loggers
            with self.noting_a_full_disk():
                log_settings(self.loggers, self.config)
            yield

    @contextmanager
    def noting_a_full_disk(self) -> Iterator[None]:
        """After one, there are no more logs."""
        try:
            yield
        except OSError as error:
            if not self.folder:
                raise
            self.unsaved = OSError(f"Writing to {self.folder} failed: {error.strerror or error}.")
            self.loggers = []

    def callbacks(self, names: Sequence[str], users: Sequence[Callback]) -> Iterator[Callback]:
        """For the search's Trainer, to go before the user's own."""
        if (self.loggers or users) and not any(isinstance(c, SearchMetrics) for c in users):
            yield SearchMetrics()
        if self.loggers:
            yield LogBestFormula(names)
        if self.folder and self.config.tracking.samples and not self.unsaved:
            yield SaveSamples(self.folder / SAMPLES_FILE, names)

    def structure(self, tree: Structure) -> None:
        self.progress.note(f"Structure: {tree}")
        log_text(self.loggers, "structure/tree", format_structure(tree))

    def best_so_far(self, result: Result) -> None:
        """It is stored in case the process is killed."""
        with suppress(OSError):  # The last attempt will say so.
            self._save(result)
        self.progress.best(result.rounded(digits=4), result.best.r2)

    def result(self, result: Result, table: Table, trained: Trainer | None) -> None:
        """The result comes first, so that nothing after it can lose it."""
        with self.noting_a_full_disk():
            self._save(result)
            if self.folder and trained:
                trained.save_checkpoint(self.folder / CHECKPOINT_FILE, weights_only=False)
            if self.folder and self.config.tracking.report:
                self._report(result, table, self.folder / REPORT_FILE)
            log_result(self.loggers, result)
            for logger in self.loggers:
                logger.finalize("success")

    def _save(self, result: Result) -> None:
        if self.folder:
            write_json(self.folder / RESULT_FILE, result.to_dict())

    def _report(self, result: Result, table: Table, path: Path) -> None:
        from lit_sr.tracking.report import render_report  # It loads matplotlib.

        try:
            write_text(path, render_report(result, table, self.config))
        except Exception as error:  # A plot that cannot be drawn must not cost the user the law.
            warnings.warn(f"{path} was not written: {error!r}", stacklevel=1)

"""Callbacks for a Trainer that fits a `Policy`."""

from collections.abc import Callable, Sequence
from typing import Any

import sympy as sp
from lightning import Callback, Trainer
from lightning.pytorch.loggers import TensorBoardLogger

from lit_sr.expression.symbolic import to_sympy, write
from lit_sr.expression.text import identifiers
from lit_sr.search.polish import Candidate


class StopWhenDone(Callback):
    """Stops at an exact law, at the end of the policy's budget, or at `last_step`."""

    def __init__(self, last_step: int | None = None) -> None:
        self.last_step = last_step

    def on_train_batch_end(self, trainer: Trainer, policy: Any, *_: Any) -> None:
        last = self.last_step is not None and policy.steps >= self.last_step
        trainer.should_stop |= last or policy.archive.exact or policy.budget.spent


class OnImprovement(Callback):
    """Calls `action` after each step that changed the best formula."""

    def __init__(self, action: Callable[[Trainer, Any], None]) -> None:
        self.action = action
        self._seen: Candidate | None = None

    def on_train_batch_end(self, trainer: Trainer, policy: Any, *_: Any) -> None:
        if policy.archive.best is not self._seen:
            self._seen = policy.archive.best
            self.action(trainer, policy)


class LogBestFormula(OnImprovement):
    """Writes each new best formula to TensorBoard, and keeps them in `formulas`."""

    def __init__(self, names: Sequence[str] | None = None) -> None:
        super().__init__(self._write)
        self.names = names
        self.formulas: list[str] = []

    def _write(self, trainer: Trainer, policy: Any) -> None:
        names = self.names or [f"x{j}" for j in range(len(policy.vocabulary.varying))]
        symbols = [sp.Symbol(name) for name in identifiers(names)]
        self.formulas.append(write(to_sympy(policy.archive.best.formula, symbols), digits=6))
        log_text(trainer, "search/best_formula", self.formulas[-1])


def log_text(trainer: Trainer, tag: str, text: str) -> None:
    """TensorBoard reads text as Markdown, so it goes in as an indented code block."""
    block = "\n".join(f"    {line}" for line in text.splitlines())
    for logger in trainer.loggers:
        if isinstance(logger, TensorBoardLogger):
            logger.experiment.add_text(tag, block, trainer.global_step)

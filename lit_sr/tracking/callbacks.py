"""Callbacks for a Trainer that fits a `Policy`."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from lightning import Callback, Trainer

from lit_sr.expression.symbolic import signed_symbols, to_sympy, write
from lit_sr.expression.text import identifiers
from lit_sr.search.polish import Candidate
from lit_sr.tracking.loggers import log_text


class StopWhenDone(Callback):
    """Stops at an exact law, at the end of the policy's budget, or after that many steps."""

    def __init__(self, steps: float = math.inf) -> None:
        self.steps = steps

    def on_train_batch_end(self, trainer: Trainer, policy: Any, *_: Any) -> None:
        trainer.should_stop |= policy.done or policy.steps >= self.steps


class BeforeStep(Callback):
    """Calls `action` once, if training gets as far as this step. Steps count from 0."""

    def __init__(self, step: int, action: Callable[[], None]) -> None:
        self.step, self.action = step, action

    def on_train_batch_start(self, trainer: Trainer, policy: Any, batch: Any, index: int) -> None:
        if policy.steps == self.step:
            self.action()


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
    """Writes each new best formula to TensorBoard and W&B, and keeps them in `formulas`."""

    def __init__(self, names: Sequence[str] | None = None) -> None:
        super().__init__(self._write)
        self.names = names
        self.formulas: list[str] = []

    def _write(self, trainer: Trainer, policy: Any) -> None:
        x = policy.archive.scorer.rows.x
        symbols = signed_symbols(identifiers(self.names or [f"x{j}" for j in range(len(x))]), x.T)
        self.formulas.append(write(to_sympy(policy.archive.best.formula, symbols), digits=6))
        log_text(trainer.loggers, "search/best_formula", self.formulas[-1], policy.steps)

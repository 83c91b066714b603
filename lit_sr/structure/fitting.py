"""Fit trees to tasks under a Lightning Trainer, and count the work."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import torch
from lightning import Callback, Trainer
from torch import Tensor
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from lit_sr.budget import Budget
from lit_sr.config import StructureConfig, TrainerConfig
from lit_sr.data.module import Batch, Repeat
from lit_sr.structure import calculus
from lit_sr.structure.nestynet import NestyNet
from lit_sr.structure.nodes import Node
from lit_sr.structure.task import Task
from lit_sr.trainers import make_trainer, train

# The first damping, as a share of the start's sum of squares. A rough start moves cautiously, and
# a fit that is resumed does not spend its patience on winding the damping down again.
FIRST_DAMPING = 0.01
OUTLIER = 6.0  # Residuals are capped at this many mean absolute residuals: about 5 sigma.
CHECK_EVERY = 2
PATIENCE = 5  # Checks.

# Work is counted, to keep the clock out of the verdicts. One unit takes about a second on one core.
STEP_WORK = 1e-3
MULTIPLICATION_WORK = 3e-11  # For each one in J'J.
SETUP_STEPS = 15


class OutOfBudget(Exception):
    """Discovery has had its share of the work, or the run is over."""


class Fit(NamedTuple):
    """A fitted tree and its weighted residuals on the held-out rows."""

    tree: Node
    residuals: Tensor

    @property
    def error(self) -> float:
        return capped_rms(self.residuals)


def capped_rms(residuals: Tensor) -> float:
    """The root mean square, such that one wild extrapolation cannot decide a comparison."""
    size = residuals.abs()
    return float(size.clamp(max=OUTLIER * size.mean()).square().mean().sqrt())


@torch.no_grad()
def residuals_of(tree: Node, rows: Batch) -> Tensor:
    """A row where the tree is undefined counts as badly as knowing nothing."""
    errors = rows.weight * (rows.y - calculus.trace(tree, rows.X.T).value)
    return errors.nan_to_num(1.0, 1.0, -1.0).clamp(-10, 10)


@dataclass
class Fitter:
    """Everything that the fits of one discovery share.

    Attributes:
        work: The units of work that are left.
        callbacks: More callbacks for every fit.
    """

    settings: StructureConfig
    trainer: TrainerConfig = field(default_factory=TrainerConfig)
    seed: int = 0
    budget: Budget = field(default_factory=Budget)
    work: float = math.inf
    callbacks: Sequence[Callback] = ()
    threads: int = 1

    def __post_init__(self) -> None:
        self.generator = torch.Generator().manual_seed(self.seed)

    def fit(
        self,
        tree: Node,
        task: Task,
        goal: float | None = None,
        share: float = 1.0,
        precision: float | None = None,
    ) -> Fit:
        """Train the tree in place, and leave it at its best on the held-out rows.

        Args:
            tree: With its starting values.
            task: What to fit.
            goal: The error to beat. Training gives up once it is out of reach.
            share: Of the usual number of steps.
            precision: Replaces the error at which the settings let training stop.
        """
        if self.work <= 0 or self.budget.spent:
            raise OutOfBudget
        steps = math.ceil(share * self.settings.iterations)
        watch = _KeepBest(task.held_out, goal, precision or self.settings.precision, self.budget)
        trainer = make_trainer(self.trainer, [watch, *self.callbacks], max_epochs=1)
        damping = FIRST_DAMPING * task.cut * capped_rms(residuals_of(tree, task.probe)) ** 2
        net = NestyNet(
            tree, max(damping, 1e-9), standardise=False, quiet=True, threads=self.threads
        )
        train(trainer, net, Repeat(task.training, steps))
        vector_to_parameters(watch.best.cpu(), tree.parameters())
        step_work = STEP_WORK + MULTIPLICATION_WORK * task.cut * len(watch.best) ** 2
        self.work -= trainer.global_step * step_work + SETUP_STEPS * STEP_WORK
        if self.budget.spent:
            raise OutOfBudget
        return Fit(tree, residuals_of(tree, task.held_out))

    def normal(self, *shape: int) -> Tensor:
        return torch.randn(shape, generator=self.generator, dtype=torch.float64)


class _KeepBest(Callback):
    """Keeps the parameters with the least held-out error, and stops when no better will come."""

    best: Tensor

    def __init__(self, rows: Batch, goal: float | None, precision: float, budget: Budget) -> None:
        self.rows, self.goal, self.precision, self.budget = rows, goal, precision, budget
        self.errors: list[float] = []

    def on_train_start(self, trainer: Trainer, net: Any) -> None:
        self.rows = Batch(*(part.to(net.device) for part in self.rows))
        self._check(trainer, net)

    def on_train_batch_end(self, trainer: Trainer, net: Any, *_: Any) -> None:
        if trainer.global_step % CHECK_EVERY == 0:
            self._check(trainer, net)
        trainer.should_stop |= self.budget.spent

    def _check(self, trainer: Trainer, net: Any) -> None:
        error = capped_rms(residuals_of(net.tree, self.rows))
        if not self.errors or error < self.errors[-1]:
            self.best = parameters_to_vector(net.parameters()).detach()
        self.errors.append(min([error, *self.errors[-1:]]))
        checks_left = (trainer.num_training_batches - trainer.global_step) / CHECK_EVERY
        trainer.should_stop = self._done(checks_left)

    def _done(self, checks_left: float) -> bool:
        error = self.errors[-1]
        if error < self.precision:
            return True
        if len(self.errors) <= PATIENCE:
            return False
        gain = math.log(self.errors[-1 - PATIENCE] / error)
        if gain * len(self.rows.y) < 1:  # Less than one nat of likelihood.
            return True
        if self.goal is None:
            return False
        reachable = error * math.exp(-gain * checks_left / PATIENCE)
        return error < self.goal / 3 or reachable > 3 * self.goal

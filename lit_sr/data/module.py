"""Serve a table to Lightning."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import torch
from lightning import LightningDataModule
from torch import Tensor

from lit_sr.data.noise import relative_weights
from lit_sr.data.table import Table
from lit_sr.expression.formula import Array


class Batch(NamedTuple):
    """What both modules train on. `weight` multiplies each row's residual, as 1/sigma does."""

    X: Tensor
    y: Tensor
    weight: Tensor

    @classmethod
    def of(cls, X: Array, y: Array, weight: Array) -> Batch:
        return cls(*(torch.tensor(array, dtype=torch.float64) for array in (X, y, weight)))


@dataclass(frozen=True)
class Repeat:
    """A loader of one batch. Lightning would take a list for several loaders."""

    batch: Batch
    times: int

    def __iter__(self) -> Iterator[Batch]:
        return itertools.repeat(self.batch, self.times)

    def __len__(self) -> int:
        return self.times


class TableDataModule(LightningDataModule):
    """Shuffles a table once, and gives all its training rows to every step.

    Both modules need whole batches: Levenberg-Marquardt compares the loss from step to step, and
    the policy compares formulas from different steps.

    Args:
        X: The inputs, (rows, columns), as an array or a DataFrame.
        y: The target.
        held_out: The share of the rows kept for validation.
        steps_per_epoch: How many steps make an epoch.
        seed: Fixes the shuffle. With None, the rows stay in their order.
        relative: Whether to weight the rows so that large values of y may have large residuals.
        sample_weight: In place of that, each row's share of the squared error.
    """

    def __init__(
        self,
        X: Any,
        y: Any,
        held_out: float = 0.0,
        steps_per_epoch: int = 10,
        seed: int | None = 0,
        relative: bool = True,
        sample_weight: Any = None,
    ) -> None:
        super().__init__()
        table = Table.of(X, y).with_errors(None, sample_weight)
        self.table = table = table if seed is None else table.shuffled(seed)
        self.steps_per_epoch = steps_per_epoch
        cut = len(table.y) - round(held_out * len(table.y))
        weight = relative_weights(table.y) if relative else np.ones(len(table.y))
        weight = weight if table.weight is None else table.weight
        parts = [np.split(array, [cut]) for array in (table.X, table.y, weight)]
        self.train_batch, self.held_out_batch = (
            Batch.of(*part) for part in zip(*parts, strict=True)
        )

    def train_dataloader(self) -> Repeat:
        return Repeat(self.train_batch, self.steps_per_epoch)

    def val_dataloader(self) -> Repeat:
        return Repeat(self.held_out_batch, min(1, len(self.held_out_batch.y)))

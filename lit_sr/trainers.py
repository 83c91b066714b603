"""Lightning Trainers as the pipeline needs them: quiet, on one device, writing nothing unasked."""

import logging
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import torch
from lightning import Callback, LightningModule, Trainer
from lightning.pytorch.plugins.environments import LightningEnvironment
from lightning.pytorch.utilities.exceptions import SIGTERMException
from lightning.pytorch.utilities.rank_zero import rank_zero_only
from threadpoolctl import threadpool_limits

from lit_sr.config import TrainerConfig
from lit_sr.errors import InputError
from lit_sr.garbage import collecting_only_new_objects


def make_trainer(config: TrainerConfig, callbacks: Sequence[Callback], **options: Any) -> Trainer:
    """A Trainer that runs until a callback stops it."""
    defaults: dict[str, Any] = {
        "accelerator": accelerator(config),
        "callbacks": list(callbacks),
        "logger": False,
        "max_epochs": -1,
        "devices": 1,
        "plugins": [LightningEnvironment()],  # Inside a SLURM job, too, this is one process.
        "limit_val_batches": 0,
        "enable_checkpointing": False,
        "enable_model_summary": False,
        "enable_progress_bar": False,
    }
    return Trainer(**(vars(config) | defaults | options))


def accelerator(config: TrainerConfig) -> str:
    if config.accelerator == "cuda" and not torch.cuda.is_available():
        raise InputError("trainer.accelerator is cuda, but torch sees no GPU. Leave it out.")
    return "cuda" if config.accelerator == "cuda" else "cpu"


def train(trainer: Trainer, module: LightningModule, rows: Any) -> None:
    """Fit. The run's budget has noted any SIGTERM, so Lightning need not exit for it."""
    with suppress(SIGTERMException):
        trainer.fit(module, rows)


@contextmanager
def steady_process() -> Iterator[None]:
    """Set the process up for a run, and put it back afterwards.

    torch and BLAS get one thread, since their sums depend on how many they have.
    """
    loggers = [logging.getLogger(name) for name in ("lightning.pytorch", "lightning.fabric")]
    levels, threads = [logger.level for logger in loggers], torch.get_num_threads()
    ranked: Any = rank_zero_only  # Lightning logs nothing in a SLURM task other than the first.
    rank, ranked.rank = ranked.rank, 0
    try:
        torch.set_num_threads(1)
        for logger in loggers:
            logger.setLevel(logging.ERROR)
        with warnings.catch_warnings(), threadpool_limits(1, "blas"), collecting_only_new_objects():
            warnings.filterwarnings("ignore", module="lightning")
            yield
    finally:
        torch.set_num_threads(threads)
        ranked.rank = rank
        for logger, level in zip(loggers, levels, strict=True):
            logger.setLevel(level)

"""TensorBoard and W&B: opening them, and logging what is not a number."""

import os
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import asdict
from pathlib import Path

import yaml
from lightning.pytorch.loggers import Logger, TensorBoardLogger, WandbLogger

from lit_sr.config import Config
from lit_sr.errors import InputError
from lit_sr.result import Result
from lit_sr.tracking.printing import format_result, format_structure

LOGIN_SECONDS = 60
FRONT = ["formula", "complexity", "loss", "r2", "held_out"]


@contextmanager
def opened(config: Config, folder: Path | None) -> Iterator[list[Logger]]:
    """The loggers that the settings ask for. They are closed however the run ends."""
    with ExitStack() as stack:
        loggers: list[Logger] = []
        if folder and config.tracking.tensorboard:
            loggers.append(TensorBoardLogger(folder, "tensorboard", "", default_hp_metric=False))
            stack.callback(_close, loggers[-1])
        if folder and config.tracking.wandb:
            loggers.append(stack.enter_context(_wandb(config, folder)))
        yield loggers


def _close(logger: Logger) -> None:
    with suppress(OSError):  # The run has met the full disk already, and has a result to return.
        logger.finalize("success")


@contextmanager
def _wandb(config: Config, folder: Path) -> Iterator[WandbLogger]:
    """A run of our own, since a second WandbLogger would take over the first one's."""
    os.environ.setdefault("WANDB_ERROR_REPORTING", "false")  # Otherwise even offline runs report.
    import wandb

    settings = wandb.Settings(login_timeout=LOGIN_SECONDS, console="off", quiet=True)
    try:
        run = wandb.init(
            project=config.tracking.project,
            group=config.tracking.group,
            name=folder.name,
            dir=folder,
            mode=config.tracking.wandb,
            reinit="create_new",
            settings=settings,
        )
    except wandb.Error as error:
        raise InputError(f"W&B: {error} Or set tracking.wandb to offline.") from None
    with run:
        yield WandbLogger(experiment=run)


def log_settings(loggers: Iterable[Logger], config: Config) -> None:
    for logger in loggers:
        if isinstance(logger, TensorBoardLogger):  # Its table of settings cannot hold lists.
            log_text([logger], "settings", yaml.safe_dump(asdict(config), sort_keys=False))
        else:
            logger.log_hyperparams(asdict(config))


def log_result(loggers: Iterable[Logger], result: Result) -> None:
    best = result.best
    numbers = {"size": best.complexity, "rmse": best.loss**0.5, "r2": best.r2}
    numbers |= {} if best.held_out is None else {"held_out_rmse": best.held_out**0.5}
    for logger in loggers:
        logger.log_metrics({f"result/{name}": value for name, value in numbers.items()})
        log_text([logger], "result/formula", result.best.formula)
        log_text([logger], "result/report", format_result(result))
        if result.structure:
            log_text([logger], "result/tree", format_structure(result.structure))
        if isinstance(logger, WandbLogger):
            rows = [[getattr(entry, name) for name in FRONT] for entry in result.front]
            logger.log_table("result/front", FRONT, rows)


def log_text(loggers: Iterable[Logger], tag: str, text: str, step: int = 0) -> None:
    for logger in loggers:
        if isinstance(logger, TensorBoardLogger):  # It reads Markdown, so this is a code block.
            block = "\n".join(f"    {line}" for line in text.splitlines())
            logger.experiment.add_text(tag, block, step)
        elif isinstance(logger, WandbLogger):
            logger.experiment.log({tag: text, "trainer/global_step": step})

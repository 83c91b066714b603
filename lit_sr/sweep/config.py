"""The settings of many runs."""

import math
import os
from dataclasses import dataclass, field, fields, replace
from itertools import takewhile
from typing import Any, Literal

from lit_sr.config import Config, require, within
from lit_sr.runner.job import VISIBLE, Placement

MOST_RUNS = 100_000


@dataclass
class ManyConfig(Config):
    """Many runs.

    Args:
        out: The folder for the results. Running into it again does only what is missing.
        n_jobs: Cores, which the workers share. -1 is all.
        seed: The first seed.
        seeds: How many to run.
        grid: Settings to vary, such as {search.entropy: [0, 0.2]}. Every combination is run.
        workers: Processes. By default one for each core or, with devices, for each share of a GPU.
        devices: The GPUs to use: all, or their places among the visible ones, such as [0, 2].
        runs_per_device: How many runs share one of them.
        address: A Ray cluster to run on, such as auto or 10.0.0.1:6379. A run there gets one core.
    """

    seeds: int = 1
    grid: dict[str, list[Any]] = field(default_factory=dict)
    workers: int | None = None
    devices: Literal["all"] | list[int] | None = None
    runs_per_device: int = 1
    address: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        within(self, "", seeds=(1, MOST_RUNS), workers=(1, 1024), runs_per_device=(1, 64))
        require(all(self.grid.values()), "grid", self.grid, "lists of one or more values")
        runs = self.seeds * math.prod(map(len, self.grid.values()))
        require(runs <= MOST_RUNS, "The number of runs", runs, f"at most {MOST_RUNS:,}")
        own = {
            "seed",
            "out",
            "n_jobs",
            *(f.name for f in fields(ManyConfig)[len(fields(Config)) :]),
        }
        require(not own & {*self.grid}, "grid", self.grid, "made of settings of one run")
        alone = not (self.devices or self.address)
        require(alone or not self.workers, "workers", self.workers, "left out beside GPUs or Ray")
        listed = isinstance(self.devices, list)
        require(not (listed and self.address), "devices", self.devices, "all on a cluster")

    def placement(self) -> Placement:
        if self.address:
            return Placement(address=self.address, share=bool(self.devices) / self.runs_per_device)
        devices = self._gpus() * self.runs_per_device
        workers = len(devices) or self.workers or self.threads
        return Placement(workers, max(1, self.threads // workers), devices)

    def single(self, seed: int, threads: int) -> Config:
        """The settings of one run."""
        shared = {f.name: getattr(self, f.name) for f in fields(Config)}
        if self.devices and self.trainer.accelerator == "auto":
            shared["trainer"] = replace(self.trainer, accelerator="cuda")
        return replace(Config(**shared), seed=seed, n_jobs=threads, out=None)

    def _gpus(self) -> tuple[str, ...]:
        if not self.devices:
            return ()
        if VISIBLE in os.environ:
            names = map(str.strip, os.environ[VISIBLE].split(","))
            visible = [*takewhile(lambda name: name and name[0] != "-", names)]  # As CUDA reads it.
        else:
            import torch

            visible = [*map(str, range(torch.cuda.device_count()))]
        chosen = range(len(visible)) if self.devices == "all" else self.devices
        there = bool(chosen) and all(0 <= place < len(visible) for place in chosen)
        require(there, "devices", self.devices, f"among the {len(visible)} visible GPU(s)")
        return tuple(visible[place] for place in chosen)


@dataclass
class SweepConfig(ManyConfig):
    """Fit one table with many seeds and settings, and see what the runs agree on.

    Args:
        reports: Whether each run writes its report.html.
    """

    seeds: int = 8
    reports: bool = False

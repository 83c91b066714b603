"""The benchmarks' settings."""

import math
from dataclasses import dataclass, field
from typing import Any, Literal

from lit_sr.config import Test, require, within
from lit_sr.sweep.config import ManyConfig

Suite = Literal[
    "feynman", "feynman116", "srsd", "classic", "assorted", "nonseparable", "composed", "pmlb"
]
type SeparabilitySuite = Literal["table5", "table4", "rescaled", "composed", "wide"]


@dataclass
class ProblemsConfig:
    """Which of a suite's problems to run, and how their tables are drawn.

    Args:
        names: Only these. For pmlb, the data sets to fetch.
        max_variables: Only laws of at most this many.
        min_complexity: Only laws of at least this many operations and operands.
        max_complexity: Only laws of at most this many.
        count: Of those, this many, evenly spaced in order of complexity.
        rows: The most training rows. A third as many again are the test.
        noise: Added to the training targets, as a share of their RMS.
        units: Whether the search is told the units, where the suite has them.
    """

    names: list[str] | None = None
    max_variables: int | None = None
    min_complexity: int | None = None
    max_complexity: int | None = None
    count: int | None = None
    rows: int = 10_000
    noise: float = 0.0
    units: bool = False

    def __post_init__(self) -> None:
        within(self, "problems.", count=(1, math.inf), rows=(4, 1e6), noise=(0, math.inf))


@dataclass
class BenchmarkConfig(ManyConfig):
    """Run a method on a suite of laws, and report how many it recovers.

    Args:
        arms: Methods to compare. Each name maps to changes to these settings.
        run_folders: Whether each run also gets a run folder, with its logs.
    """

    problems: ProblemsConfig = field(default_factory=ProblemsConfig)
    arms: dict[str, dict[str, Any]] = field(default_factory=dict)
    run_folders: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        writes = self.tracking.wandb or self.tracking.samples
        require(self.run_folders or not writes, "run_folders", False, "true for W&B or samples")


@dataclass
class StudyConfig:
    """Run several benchmarks into one folder.

    Args:
        shared: Settings for all of them.
        experiments: Each name maps to a benchmark's own settings, and its `suite`.
        out: The folder for the results. Running into it again does only what is missing.
    """

    shared: dict[str, Any] = field(default_factory=dict)
    experiments: dict[str, dict[str, Any]] = field(default_factory=dict)
    out: str | None = None

    def __post_init__(self) -> None:
        require(bool(self.experiments), "experiments", "empty", "given, as in configs/study.yaml")


@dataclass
class SeparabilityConfig:
    """Score structure discovery on laws whose structure is known.

    Args:
        suites: Paper 1's tables 5 and 4; table 5 with columns shuffled and rescaled; random
            composed laws; and random laws among 26 idle columns.
        tests: The separability tests to run on the paper's tables.
        noise: Table 5's noise levels, as shares of the RMS of y.
        seeds: How many times each of the paper's challenges is sampled.
        first_seed: The first of those seeds. It also draws the random laws.
        laws: How many composed laws to draw.
        n_jobs: Worker processes. -1 is one for each core.
        out: The folder for the results. Running into it again does only what is missing.
    """

    suites: list[SeparabilitySuite] = field(default_factory=lambda: ["table5", "table4"])
    tests: list[Test] = field(default_factory=lambda: ["refit", "printed"])
    noise: list[float] = field(default_factory=lambda: [0.0, 0.01, 0.05, 0.1])
    seeds: int = 4
    first_seed: int = 0
    laws: int = 120
    n_jobs: int = -1
    out: str | None = None

    def __post_init__(self) -> None:
        within(self, "", seeds=(1, 1000), first_seed=(0, 2**62), laws=(1, 100_000))
        require(self.n_jobs != 0, "n_jobs", 0, "positive, or -1 for all cores")
        require(bool(self.tests), "tests", [], "refit, printed or both")
        require(min(self.noise, default=-1) >= 0, "noise", self.noise, "levels of 0 or more")

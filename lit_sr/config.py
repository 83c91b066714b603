"""Every setting. Flags, YAML keys and the estimator's arguments all end up in this tree."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal

from lit_sr.errors import InputError
from lit_sr.expression.operators import BY_NAME

Test = Literal["refit", "printed"]


def _require(condition: bool, name: str, value: object, expected: str) -> None:
    if not condition:
        raise InputError(f"{name} is {value}, but must be {expected}.")


def _within(settings: object, prefix: str, **ranges: tuple[float, float]) -> None:
    for name, (low, high) in ranges.items():
        value = getattr(settings, name)
        expected = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
        _require(value is None or low <= value <= high, prefix + name, value, expected)


@dataclass
class DataConfig:
    """The table.

    Args:
        path: A CSV or other delimited text file with a header.
        target: The column to explain. By default the last one.
        columns: The columns that the law may use. By default all the other numeric ones.
    """

    path: str | None = None
    target: str | None = None
    columns: list[str] | None = None


@dataclass
class StructureConfig:
    """Structure discovery.

    Args:
        enabled: Whether a fit looks for structure when the quick search finds no exact law.
        test: "refit" confirms each split on held-out rows. "printed" is paper 1's thresholds.
        rows: The most rows that the nets train on. As many again are held out.
        hidden: Softplus units in a leaf.
        large_hidden: Units in a leaf when that many fit poorly.
        iterations: The most Levenberg-Marquardt steps for one net.
        precision: The error, as a share of the law's spread, at which a net is good enough.
        rows_in_fit: Replaces `rows` inside a fit, where the tree is only a guide.
        precision_in_fit: Replaces `precision` there.
        work_in_fit: What a fit spends on structure, in counted units of about a second each.
    """

    enabled: bool = True
    test: Test = "refit"
    rows: int = 5000
    hidden: int = 16
    large_hidden: int = 48
    iterations: int = 150
    precision: float = 1e-4
    rows_in_fit: int = 1000
    precision_in_fit: float = 1e-3
    work_in_fit: float = 3.0

    def __post_init__(self) -> None:
        _within(self, "structure.", rows=(20, 1e6), iterations=(1, math.inf))
        _within(self, "structure.", precision=(0, 1), precision_in_fit=(0, 1))
        _within(self, "structure.", rows_in_fit=(20, 1e6), work_in_fit=(0, math.inf))
        _within(self, "structure.", hidden=(2, 256), large_hidden=(self.hidden, 256))
        _require(self.test in ("refit", "printed"), "structure.test", self.test, "refit or printed")

    def in_fit(self) -> "StructureConfig":
        return replace(self, rows=self.rows_in_fit, precision=self.precision_in_fit)


@dataclass
class SearchConfig:
    """The policy and its training.

    Args:
        operators: What formulas may be built from, besides columns, constants and power laws.
        max_tokens: The most tokens in a sampled formula. A whole power law is one token.
        batch_size: Formulas sampled in a step.
        quick_steps: Steps taken before structure discovery.
        hidden: The size of the GRU's state.
        learning_rate: Adam's.
        objective: The policy-gradient loss.
        risk: The share of each batch that risk_seeking learns from.
        clip_low: How far decoupled_clip lets a token's probability ratio fall below 1.
        clip_high: How far it lets the ratio rise above 1.
        group_size: Samples that decoupled_clip compares with each other.
        inner_epochs: Gradient steps on each batch. The clip acts from the second.
        entropy: The weight of the entropy bonus.
        parsimony: Reward lost for each node of a formula, every factor of a power law included.
        forgetting: Weight decay towards the priors. Without it the policy settles on one
            approximation and stops exploring.
    """

    operators: list[str] = field(
        default_factory=lambda: [
            *("add", "sub", "mul", "div", "square", "sqrt"),
            *("exp", "log", "sin", "cos", "tanh", "asin"),
        ]
    )
    max_tokens: int = 20
    batch_size: int = 1000
    quick_steps: int = 30
    hidden: int = 32
    learning_rate: float = 0.005
    objective: Literal["risk_seeking", "decoupled_clip"] = "risk_seeking"
    risk: float = 0.02
    clip_low: float = 0.2
    clip_high: float = 0.28
    group_size: int = 8
    inner_epochs: int = 1
    entropy: float = 0.05
    parsimony: float = 0.05
    forgetting: float = 15.0

    def __post_init__(self) -> None:
        for name in self.operators:
            _require(name in BY_NAME, "One of search.operators", name, f"in {', '.join(BY_NAME)}")
        _within(self, "search.", max_tokens=(1, 100), batch_size=(1, 100_000), hidden=(1, 4096))
        _within(self, "search.", risk=(1e-6, 1), clip_low=(0, 1), learning_rate=(0, 1))
        _within(self, "search.", group_size=(2, math.inf), inner_epochs=(1, 1000))
        for name in ("quick_steps", "clip_high", "entropy", "parsimony", "forgetting"):
            _within(self, "search.", **{name: (0, math.inf)})


@dataclass
class TrainerConfig:
    """Passed to Lightning's Trainer.

    Args:
        accelerator: Where the two modules run. The scorer always runs on the CPU.
        log_every_n_steps: How often metrics go to the loggers.
    """

    accelerator: Literal["cpu", "cuda"] = "cpu"
    log_every_n_steps: int = 10

    def __post_init__(self) -> None:
        _within(self, "trainer.", log_every_n_steps=(1, math.inf))


@dataclass
class Config:
    """One run.

    Args:
        preset: The method.
        max_seconds: The time limit for the fit, not counting imports, reading or the first compile.
        max_evaluations: The most candidates to send to the scorer.
        n_jobs: Threads. -1 is all cores, -2 all but one, and so on.
        seed: With max_evaluations, it fixes the result.
        out: The run folder, new or empty. The command line makes one under logs/ by default.
    """

    data: DataConfig = field(default_factory=DataConfig)
    preset: Literal["default"] = "default"
    max_seconds: float | None = 60.0
    max_evaluations: int | None = None
    n_jobs: int = -1
    seed: int = 0
    out: str | None = None
    structure: StructureConfig = field(default_factory=StructureConfig)
    search: SearchConfig = field(default_factory=SearchConfig)
    trainer: TrainerConfig = field(default_factory=TrainerConfig)

    def __post_init__(self) -> None:
        _require(self.preset == "default", "preset", repr(self.preset), "'default'")
        _within(self, "", max_seconds=(1e-3, math.inf), max_evaluations=(1, math.inf))
        _within(self, "", seed=(0, 2**63), n_jobs=(-1024, 1024))
        _require(self.n_jobs != 0, "n_jobs", 0, "positive, or -1 for all cores")
        unlimited = self.max_seconds is None and self.max_evaluations is None
        _require(not unlimited, "max_seconds", None, "set when max_evaluations is not")

    @property
    def threads(self) -> int:
        return worker_count(self.n_jobs)


Suite = Literal["table5", "table4", "rescaled", "composed", "wide"]


@dataclass
class SeparabilityConfig:
    """The separability benchmark.

    Args:
        suites: Paper 1's tables 5 and 4; table 5 with columns shuffled and rescaled; random
            composed laws; and random laws among 26 idle columns.
        tests: The separability tests to run on the paper's tables.
        noise: Table 5's noise levels, as shares of the RMS of y.
        seeds: How many times each of the paper's challenges is sampled.
        first_seed: The first of those seeds. It also draws the random laws.
        laws: How many composed laws to draw.
        n_jobs: Worker processes. -1 is one for each core.
    """

    suites: list[Suite] = field(default_factory=lambda: ["table5", "table4"])
    tests: list[Test] = field(default_factory=lambda: ["refit", "printed"])
    noise: list[float] = field(default_factory=lambda: [0.0, 0.01, 0.05, 0.1])
    seeds: int = 4
    first_seed: int = 0
    laws: int = 120
    n_jobs: int = -1

    def __post_init__(self) -> None:
        _within(self, "", seeds=(1, 1000), first_seed=(0, 2**62), laws=(1, 100_000))
        _require(self.n_jobs != 0, "n_jobs", 0, "positive, or -1 for all cores")
        _require(bool(self.tests), "tests", [], "refit, printed or both")
        _require(min(self.noise, default=-1) >= 0, "noise", self.noise, "levels of 0 or more")


def worker_count(n_jobs: int) -> int:
    from joblib import cpu_count  # It knows about CPU affinity and containers' quotas.

    return n_jobs if n_jobs > 0 else max(1, cpu_count() + 1 + n_jobs)

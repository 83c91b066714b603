"""Every setting. Flags, YAML keys and the estimator's arguments all end up in this tree."""

import math

from dataclasses import dataclass, field
from typing import Literal

from lit_sr.errors import InputError
from lit_sr.expression.operators import BY_NAME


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
        rows: The most rows that the nets train on. As many again are held out.
        hidden: Softplus units in a leaf.
        iterations: The most Levenberg-Marquardt steps for one net.
    """

    enabled: bool = True
    rows: int = 1500
    hidden: int = 16
    iterations: int = 150

    def __post_init__(self) -> None:
        _within(self, "structure.", rows=(20, 1e6), hidden=(1, 256), iterations=(1, math.inf))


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
        parsimony: Reward lost for each token.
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
    risk: float = 0.05
    clip_low: float = 0.2
    clip_high: float = 0.28
    group_size: int = 8
    inner_epochs: int = 1
    entropy: float = 0.3
    parsimony: float = 0.1

    def __post_init__(self) -> None:
        for name in self.operators:
            _require(name in BY_NAME, "One of search.operators", name, f"in {', '.join(BY_NAME)}")
        _within(self, "search.", max_tokens=(1, 100), batch_size=(1, 100_000), hidden=(1, 4096))
        _within(self, "search.", risk=(1e-6, 1), clip_low=(0, 1), learning_rate=(0, 1))
        _within(self, "search.", group_size=(2, math.inf), inner_epochs=(1, 1000))
        for name in ("quick_steps", "clip_high", "entropy", "parsimony"):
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
        from joblib import effective_n_jobs  # It knows about CPU affinity and containers' quotas.

        return max(1, effective_n_jobs(self.n_jobs))

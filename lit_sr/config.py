"""Every setting. Flags, YAML keys and the estimator's arguments all end up in this tree."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, get_args

from lit_sr.errors import InputError
from lit_sr.expression.operators import BY_NAME

Preset = Literal["default", "structure_prior", "decoupled_clip"]
type Test = Literal["refit", "printed"]
type Observation = Literal["parent", "sibling", "previous", "branch", "units", "dangling"]
type Part = str | dict[str, Any]
"""A class or function by its path, alone or under `class_path` with its arguments beside it."""


def require(condition: bool, name: str, value: object, expected: str) -> None:
    if not condition:
        raise InputError(f"{name} is {value}, but must be {expected}.")


def within(settings: object, prefix: str, **ranges: tuple[float, float]) -> None:
    for name, (low, high) in ranges.items():
        value = getattr(settings, name)
        expected = f"at least {low:g}" if high == math.inf else f"from {low:g} to {high:g}"
        require(value is None or low <= value <= high, prefix + name, value, expected)


def listed(names: str | list[str] | None) -> list[str]:
    return [names] if isinstance(names, str) else [*(names or ())]


@dataclass
class DataConfig:
    """The table.

    Args:
        path: A CSV or other delimited text file, which may be gzipped, or an xlsx workbook.
        target: The column to explain, by default the last. A list gets a law for each.
        columns: The columns that the law may use. By default all the other numeric ones.
        sheet: A workbook's sheet. By default the first that holds numbers.
        sigma: A column with each row's standard deviation of the target, or one for each target.
        weights: In place of that, a column with each row's share of the squared error.
        units: Columns' units, such as {L: m, g: m/s**2}. One that is left out may have any unit.
        target_unit: The target's unit. 1 is dimensionless.
        constants: Known ones that the law may name, such as [c, G] or {g: 9.81 m/s**2, c0: c}.
        constants_with_units: Whether a constant may have a unit. One that does costs more.
        pmlb: In place of a path, the name of a PMLB data set. It is downloaded once.
        pmlb_cache: Where those are kept.
        pmlb_url: Where they come from.
    """

    path: str | None = None
    target: str | list[str] | None = None
    columns: list[str] | None = None
    sheet: str | None = None
    sigma: str | list[str] | None = None
    weights: str | None = None
    units: dict[str, str | int] | None = None
    target_unit: str | int | None = None
    constants: list[str] | dict[str, str | float | None] | None = None
    constants_with_units: bool = True
    pmlb: str | None = None
    pmlb_cache: str = "~/.cache/pmlb"
    pmlb_url: str = "https://github.com/EpistasisLab/pmlb/raw/master/datasets"

    def __post_init__(self) -> None:
        require(not (self.path and self.pmlb), "data.pmlb", self.pmlb, "left out beside data.path")
        require(self.target != [], "data.target", [], "one or more columns")
        if self.sigma is not None:
            matched = len(listed(self.sigma)) == max(len(listed(self.target)), 1)
            require(matched, "data.sigma", self.sigma, "one column for each target")

    def anchored(self) -> DataConfig:
        """With a path that holds from any folder."""
        return replace(self, path=self.path and str(Path(self.path).expanduser().resolve()))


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
        within(self, "structure.", rows=(20, 1e6), iterations=(1, math.inf))
        within(self, "structure.", precision=(0, 1), precision_in_fit=(0, 1))
        within(self, "structure.", rows_in_fit=(20, 1e6), work_in_fit=(0, math.inf))
        within(self, "structure.", hidden=(2, 256), large_hidden=(self.hidden, 256))
        require(self.test in ("refit", "printed"), "structure.test", self.test, "refit or printed")

    def in_fit(self) -> StructureConfig:
        return replace(self, rows=self.rows_in_fit, precision=self.precision_in_fit)


@dataclass
class SearchConfig:
    """The policy and its training.

    Args:
        operators: What formulas may be built from, besides their leaves.
        guesses: Formulas to start from, such as "2.0*exp(-0.5*t)". Their decimals are fitted.
        form: The law's form, such as "a*exp(-f(T)) + g(x)". Unknown names are constants to fit,
            and unknown functions are holes to search.
        starts: Values from which to fit the form's constants, such as {a: 2.0}. They are optional.
        max_size: The most operations and operands in any formula of the front.
        robust: Whether a row far off the law costs a fixed price, in place of its squared error.
        held_out: The share of the rows, up to 500, that only test and refit what the search finds.
            A table of under 100 rows is cross-validated instead.
        power_laws: Whether c * x1**e1 * ... * xn**en, with fitted exponents, is a leaf.
        constants: How many free constants there are, each of which may appear many times. With
            null, every one that appears is fitted by itself.
        numbers: Fixed numbers that are leaves.
        max_tokens: The most tokens in a sampled formula. A whole power law is one token.
        priors: Parts whose logits are added to the network's.
        guided: The share of the samples that follow the tree. The rest insure against a wrong one.
        quick_steps: Steps taken before structure discovery.
        cell: The recurrent cell.
        hidden: The size of its state.
        observes: What it reads before each token.
        batch_size: Formulas sampled in a step.
        reward: Turns each sample's NMSE and size into its reward.
        objective: The policy-gradient loss.
        inner_epochs: Gradient steps on each batch. A clip acts from the second.
        entropy: The weight of the entropy bonus.
        entropy_decay: The bonus is a sample's sum over its tokens, the t-th weighted by this to the
            power t. With null, it is the mean over all tokens.
        learning_rate: Adam's. 0 freezes the policy, which then samples from its priors.
        forgetting: Weight decay towards the priors. Without it the policy settles on one
            approximation and stops exploring.
        rows: The most rows that the search sees.
        split: The shares of those that fit constants, give the reward, and test the answer. With
            null, all rows do all three.
        relative_errors: Whether large values of y may have large residuals, if the data say so.
        restarts: How many times each sample's constants are fitted, from different starts.
        racing: Whether samples are fitted on few rows first, and only the best on more.
        polish: Whether to prune and snap formulas, and choose by description length. Otherwise the
            answer is the sample with the highest reward.
        refinements: Rounds of edits to the best formulas in each step. They need `polish`.
        relations: Whether refinement also solves for parts of the law as linear relations.
        stop_early: Whether the run ends at an exact law, or with refinement at mere noise.
    """

    operators: list[str] = field(
        default_factory=lambda: [
            *("add", "sub", "mul", "div", "square", "sqrt"),
            *("exp", "log", "sin", "cos", "tanh", "asin"),
            *("pow", "inverse", "tan", "acos", "atan", "sinh", "cosh", "abs"),
        ]
    )
    guesses: list[str] = field(default_factory=list)
    form: str | None = None
    starts: dict[str, float] | None = None
    max_size: int | None = None
    robust: bool = False
    held_out: float = 0.1
    power_laws: bool = True
    constants: int | None = None
    numbers: list[float] = field(default_factory=list)
    max_tokens: int = 20
    priors: list[Part] = field(
        default_factory=lambda: [
            *("max_length", "Frequencies", "no_redundancy", "structural"),
            {"class_path": "Nesting", "operators": ["sin", "cos", "tan"]},
            {"class_path": "Nesting", "operators": ["exp", "tanh"]},
            {"class_path": "Nesting", "operators": ["log"]},
            {"class_path": "Nesting", "operators": ["asin", "acos"]},
        ]
    )
    guided: float = 0.7
    quick_steps: int = 20

    cell: Literal["gru", "lstm"] = "gru"
    hidden: int = 32
    observes: list[Observation] = field(default_factory=lambda: ["parent", "sibling", "branch"])

    batch_size: int = 300
    reward: Part = field(default_factory=lambda: {"class_path": "log_error", "parsimony": 0.05})
    objective: Part = field(default_factory=lambda: {"class_path": "RiskSeeking", "risk": 0.02})
    inner_epochs: int = 1
    entropy: float = 0.05
    entropy_decay: float | None = None
    learning_rate: float = 0.005
    forgetting: float = 15.0

    rows: int = 20_000
    split: list[float] | None = None
    relative_errors: bool = True
    restarts: int = 1
    racing: bool = True
    polish: bool = True
    refinements: int = 4
    relations: bool = True
    stop_early: bool = True

    def __post_init__(self) -> None:
        for name in self.operators:
            require(name in BY_NAME, "One of search.operators", name, f"in {', '.join(BY_NAME)}")
        within(self, "search.", max_tokens=(1, 100), batch_size=(1, 100_000), hidden=(1, 4096))
        within(self, "search.", constants=(0, 100), restarts=(1, 100), rows=(4, 1e7))
        within(self, "search.", guided=(0, 1), entropy_decay=(0, 1), learning_rate=(0, 1))
        within(self, "search.", inner_epochs=(1, 1000), max_size=(1, math.inf), held_out=(0, 0.5))
        for name in ("form", "max_size", "robust"):
            value = getattr(self, name)
            require(self.polish or not value, f"search.{name}", value, "left out without polish")
        require(bool(self.form or not self.starts), "search.starts", self.starts, "beside a form")
        require(
            not (self.form and self.guesses), "search.guesses", self.guesses, "empty beside a form"
        )
        for name in ("quick_steps", "entropy", "forgetting"):
            within(self, "search.", **{name: (0, math.inf)})
        require(all(map(math.isfinite, self.numbers)), "search.numbers", self.numbers, "finite")
        if self.split is not None:
            valid = len(self.split) == 3 and min(self.split) > 0 and sum(self.split) < math.inf
            require(valid, "search.split", self.split, "three positive shares")

    def roles(self, rows: int) -> tuple[slice, slice, slice]:
        """Which of that many shuffled rows fit constants, give the reward, and test the answer."""
        if self.split is None:
            return slice(None), slice(None), slice(None)
        fit, reward, _ = (rows * share / sum(self.split) for share in self.split)
        first = min(max(round(fit), 2), rows - 2)
        second = min(max(round(fit + reward), first + 1), rows - 1)
        return slice(first), slice(first, second), slice(second, None)


@dataclass
class TrainerConfig:
    """Passed to Lightning's Trainer.

    Args:
        accelerator: Where the two modules run. The scorer always runs on the CPU, and so does all
            else with auto, since a fit of the default size is no faster on a GPU.
        log_every_n_steps: How often metrics go to the loggers.
        callbacks: More callbacks for the search, by class path.
    """

    accelerator: Literal["auto", "cpu", "cuda"] = "auto"
    log_every_n_steps: int = 10
    callbacks: list[Part] = field(default_factory=list)

    def __post_init__(self) -> None:
        within(self, "trainer.", log_every_n_steps=(1, math.inf))


@dataclass
class TrackingConfig:
    """What is recorded while a run trains.

    Args:
        report: Whether to write report.html into the run folder, once the fit has ended.
        tensorboard: Whether to write TensorBoard events into the run folder.
        wandb: Log to Weights & Biases, too. Only "online" sends anything.
        project: The W&B project.
        group: The W&B group. A sweep's runs get the name of its folder.
        samples: Whether to save every sample with its reward, in samples.csv.gz.
        truth: The true formula, for recovery metrics. The search never sees it.
    """

    report: bool = True
    tensorboard: bool = True
    wandb: Literal["offline", "online"] | None = None
    project: str = "lit-sr"
    group: str | None = None
    samples: bool = False
    truth: str | None = None


@dataclass
class Config:
    """One run.

    Args:
        preset: The method, which sets the defaults of the rest. Those shown are default's.
        max_seconds: The time limit for the fit, not counting imports, reading or the first compile.
        max_evaluations: The most candidates to send to the scorer.
        n_jobs: Threads. -1 is all cores, -2 all but one, and so on.
        seed: With max_evaluations, it fixes the result.
        out: The run folder, new or empty. The command line makes one under logs/ by default.
    """

    data: DataConfig = field(default_factory=DataConfig)
    preset: Preset = "default"
    max_seconds: float | None = 60.0
    max_evaluations: int | None = None
    n_jobs: int = -1
    seed: int = 0
    out: str | None = None
    structure: StructureConfig = field(default_factory=StructureConfig)
    search: SearchConfig = field(default_factory=SearchConfig)
    trainer: TrainerConfig = field(default_factory=TrainerConfig)
    tracking: TrackingConfig = field(default_factory=TrackingConfig)

    def __post_init__(self) -> None:
        known = get_args(Preset)
        require(self.preset in known, "preset", repr(self.preset), f"one of {', '.join(known)}")
        within(self, "", max_seconds=(1e-3, math.inf), max_evaluations=(1, math.inf))
        within(self, "", seed=(0, 2**63), n_jobs=(-1024, 1024))
        require(self.n_jobs != 0, "n_jobs", 0, "positive, or -1 for all cores")
        unlimited = self.max_seconds is None and self.max_evaluations is None
        require(not unlimited, "max_seconds", None, "set when max_evaluations is not")

    @property
    def threads(self) -> int:
        return worker_count(self.n_jobs)


@dataclass
class NewData:
    """The rows to predict.

    Args:
        path: A file as `fit` reads them, with the columns that the formula uses.
        sheet: A workbook's sheet.
    """

    path: str | None = None
    sheet: str | None = None


def worker_count(n_jobs: int) -> int:
    from joblib import cpu_count  # It knows about CPU affinity and containers' quotas.

    return n_jobs if n_jobs > 0 else max(1, cpu_count() + 1 + n_jobs)

"""Callbacks that measure training, and hand the numbers to the loggers."""

import csv
import gzip
import math
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from lightning import Callback, Trainer
from lightning.pytorch.loggers import Logger
from torch import Tensor
from torchmetrics import MaxMetric, MeanMetric, Metric

from lit_sr.expression.equivalence import Judge, Verdict
from lit_sr.expression.text import identifiers
from lit_sr.search.objectives import DecoupledClip, clip_is_active
from lit_sr.search.policy import Step, Update
from lit_sr.tracking.callbacks import OnImprovement
from lit_sr.tracking.metrics import Spread, SpuriousRate, UniqueStructures, kl_divergence

_KINDS: dict[str, Any] = {"unique_structures": UniqueStructures, "complexity_spread": Spread}


class SearchMetrics(Callback):
    """Logs `search/*` every `log_every_n_steps` steps, as measured over those steps.

    A step here is one batch, however many inner epochs it has. With `whole_run`, nothing is ever
    reset, and `compute` then describes the whole search.
    """

    def __init__(self, whole_run: bool = False) -> None:
        self.whole_run, self.metrics = whole_run, dict[str, Metric]()
        self._evaluations, self._since = 0, time.monotonic()

    def on_train_start(self, trainer: Trainer, policy: Any) -> None:
        self._evaluations, self._since = policy.budget.evaluations, time.monotonic()

    def on_train_batch_end(self, trainer: Any, policy: Any, outputs: Any, *_: Any) -> None:
        if not (step := outputs and outputs["step"]):
            return
        due = policy.steps % trainer.log_every_n_steps == 0 or policy.steps == 1 or policy.done
        measured = _of_samples(step)
        if step.update:
            measured |= _of_update(step.update, policy, with_kl=due)
        for name, values in measured.items():
            if values.numel():
                self._metric(name).update(values.cpu())
        if due and not (self.whole_run and not trainer.loggers):
            self._report(trainer, policy)

    def compute(self) -> dict[str, float]:
        return {name: float(m.compute()) for name, m in self.metrics.items() if m.update_called}

    def _metric(self, name: str) -> Metric:
        if name not in self.metrics:
            aggregator = MaxMetric if name == "best_reward" else MeanMetric
            self.metrics[name] = _KINDS[name]() if name in _KINDS else aggregator("disable")
        return self.metrics[name]

    def _report(self, trainer: Trainer, policy: Any) -> None:
        evaluations, now = policy.budget.evaluations, time.monotonic()
        values = self.compute() | {
            "evaluations": evaluations,
            "evaluations_per_second": (evaluations - self._evaluations)
            / (now - self._since + 1e-9),
            "log10_nmse": math.log10(max(policy.archive.best.loss, 1e-40)),
        }
        publish(trainer, {f"search/{name}": value for name, value in values.items()}, policy.steps)
        self._evaluations, self._since = evaluations, now
        if not self.whole_run:
            for metric in self.metrics.values():
                metric.reset()


def _of_samples(step: Step) -> dict[str, Tensor]:
    complete = step.samples.complete
    measured = {
        "best_reward": step.rewards,
        "mean_reward": step.rewards,
        "mean_complexity": step.sizes[complete],
        "complexity_spread": step.sizes[complete],
        "unique_structures": step.samples.keys()[complete],
        "discarded": 1.0 - complete,
    }
    return {name: torch.from_numpy(values) for name, values in measured.items()}


@torch.no_grad()
def _of_update(update: Update, policy: Any, with_kl: bool) -> dict[str, Tensor]:
    """The KL divergence, from before the step to after it, costs one more replay."""
    first, objective = update.replays[0], policy.objective
    tokens = first.mask.bool()
    measured = {
        "entropy": first.entropy[tokens],
        "gradient_norm": torch.stack(update.gradient_norms),
    }
    if isinstance(objective, DecoupledClip):
        now = torch.stack([replay.log_probability for replay in update.replays])
        ratio, advantage = (now - first.log_probability).exp(), update.advantages[:, None]
        active = clip_is_active(ratio, advantage, objective.low, objective.high)
        measured["clip_active"] = active[:, tokens].float()
    if with_kl:
        after = policy.sampler.replay(update.samples)
        measured["kl"] = kl_divergence(first.distribution, after.distribution)[tokens]
    return measured


class Recovery(OnImprovement):
    """Holds each new best formula against the truth, which the policy never sees.

    Attributes:
        verdict: On the latest.
        recovered_at: The evaluations that had been spent when one first was the law.
    """

    def __init__(self, judge: Judge) -> None:
        super().__init__(self._judge)
        self.judge, self.spurious = judge, SpuriousRate()
        self.verdict = Verdict(False, False, -math.inf)
        self.recovered_at: int | None = None

    def _judge(self, trainer: Trainer, policy: Any) -> None:
        self.verdict = verdict = self.judge(policy.archive.best.formula)
        self.spurious.update(verdict)
        if verdict.recovered and self.recovered_at is None:
            self.recovered_at = policy.budget.evaluations
        values = {
            "recovery/symbolic": float(verdict.symbolic),
            "recovery/numeric": float(verdict.numeric),
            "recovery/accuracy": float(verdict.accurate),
            "recovery/spurious_rate": float(self.spurious.compute()),
        }
        publish(trainer, values, policy.steps)


class SaveSamples(Callback):
    """Appends every sample to a gzipped CSV file: its step, tokens, NMSE and reward."""

    def __init__(self, path: str | Path, names: Sequence[str] | None = None) -> None:
        self.path, self.names = Path(path), names

    def on_train_batch_end(self, trainer: Trainer, policy: Any, outputs: Any, *_: Any) -> None:
        if not (step := outputs and outputs["step"]):
            return
        columns = self.names or [f"x{j}" for j in range(len(policy.vocabulary.varying))]
        words, samples = np.array(policy.vocabulary.names(identifiers(columns))), step.samples
        spelled = zip(words[samples.tokens].tolist(), samples.lengths, strict=True)
        texts = (" ".join(row[:length]) for row, length in spelled)
        rows = zip(texts, samples.complete, step.losses, step.rewards, strict=True)
        header = [] if self.path.exists() else [("step", "tokens", "complete", "nmse", "reward")]
        with gzip.open(self.path, "at", compresslevel=1, encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([*header, *((policy.steps, *row) for row in rows)])


class LeastSquaresMetrics(Callback):
    """Logs the loss and the damping of all the nets in a discovery, one after another."""

    def __init__(self, loggers: Sequence[Logger]) -> None:
        self.loggers, self._steps = loggers, 0

    def on_train_batch_end(self, trainer: Any, net: Any, outputs: Any, *_: Any) -> None:
        if self._steps % trainer.log_every_n_steps == 0:
            for logger in self.loggers:
                logger.log_metrics(outputs, self._steps)
        self._steps += 1


def publish(trainer: Trainer, values: dict[str, float], step: int) -> None:
    """To the loggers, and to callbacks such as EarlyStopping. `self.log` would cost 0.5 ms each."""
    trainer.callback_metrics.update({name: torch.tensor(value) for name, value in values.items()})
    for logger in trainer.loggers:
        logger.log_metrics(values, step)

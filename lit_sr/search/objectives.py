"""The two papers' policy-gradient losses. Each is a pure function under a thin class."""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

import numpy as np

from lit_sr.config import within
from lit_sr.expression.formula import Array
from lit_sr.expression.programs import Indices
from lit_sr.search.samples import Replay

if TYPE_CHECKING:  # Settings are checked by building these, which must not wait for torch.
    from torch import Tensor

LEAST_SPREAD = 1e-8  # Rewards that differ by less than this differ by rounding.


class Objective(Protocol):
    def advantages(self, rewards: Array) -> tuple[Indices, Array]:
        """The samples to learn from, and how much better than expected each was."""

    def loss(self, replay: Replay, sampled: Tensor, advantage: Tensor) -> Tensor:
        """The loss, given the tokens' log probabilities when they were `sampled`."""


@dataclass(frozen=True)
class RiskSeeking:
    """Raise the best `risk` of the batch, not its mean (paper 1, appendix C)."""

    risk: float = 0.05

    def __post_init__(self) -> None:
        within(self, "", risk=(1e-6, 1))

    def advantages(self, rewards: Array) -> tuple[Indices, Array]:
        best = np.argsort(-rewards, kind="stable")[: max(2, round(self.risk * len(rewards)))]
        return best, rewards[best] - rewards[best[-1]]

    def loss(self, replay: Replay, sampled: Tensor, advantage: Tensor) -> Tensor:
        return reinforce((replay.log_probability * replay.mask).sum(dim=1), advantage).mean()


@dataclass(frozen=True)
class DecoupledClip:
    """Group-relative advantages under a token-level clipped ratio (paper 2, section 3).

    Attributes:
        low: How far a token's probability ratio may fall below 1. At 1, there is no lower clip.
        high: How far it may rise above 1. At infinity, there is no upper clip.
        group_size: How many samples are compared with each other.
        standardise: Whether to divide advantages by their group's standard deviation.
    """

    low: float = 0.2
    high: float = 0.28
    group_size: int = 8
    standardise: bool = False

    def __post_init__(self) -> None:
        within(self, "", low=(0, 1), high=(0, math.inf), group_size=(2, math.inf))

    def advantages(self, rewards: Array) -> tuple[Indices, Array]:
        samples = np.arange(len(rewards))
        group = samples // self.group_size

        def group_mean(values: Array) -> Array:
            return (np.bincount(group, values) / np.bincount(group))[group]

        advantages = rewards - group_mean(rewards)
        spread = np.sqrt(group_mean(advantages**2)) + LEAST_SPREAD if self.standardise else 1
        return samples, advantages / spread

    def loss(self, replay: Replay, sampled: Tensor, advantage: Tensor) -> Tensor:
        ratio = (replay.log_probability - sampled).exp()
        losses = decoupled_clip(ratio, advantage[:, None], self.low, self.high)
        return token_mean(losses, replay.mask)


def reinforce(log_probability: Tensor, advantage: Tensor) -> Tensor:
    """Per-sample loss whose gradient is the policy gradient."""
    return -advantage * log_probability


def decoupled_clip(ratio: Tensor, advantage: Tensor, low: float, high: float) -> Tensor:
    """Per-token loss. It stops pushing once the ratio has left [1 - low, 1 + high]."""
    return -(ratio * advantage).minimum(ratio.clamp(1 - low, 1 + high) * advantage)


def clip_is_active(ratio: Tensor, advantage: Tensor, low: float, high: float) -> Tensor:
    """Whether the clip removes a token's gradient."""
    return ((advantage > 0) & (ratio > 1 + high)) | ((advantage < 0) & (ratio < 1 - low))


def entropy_bonus(replay: Replay, decay: float | None) -> Tensor:
    """Paper 2's mean over tokens, or paper 1's sum in which the t-th token counts decay**t."""
    if decay is None:
        return token_mean(replay.entropy, replay.mask)
    weights = replay.mask.new_tensor(decay ** np.arange(replay.mask.shape[1]))
    return ((replay.entropy * replay.mask) @ weights).mean()


def token_mean(values: Tensor, mask: Tensor) -> Tensor:
    """The mean over tokens, not samples, so that short formulas get no extra weight."""
    return (values * mask).sum() / mask.sum().clamp(min=1)

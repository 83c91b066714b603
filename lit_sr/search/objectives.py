"""The two papers' policy-gradient losses. Each is a pure function under a thin class."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import torch
from torch import Tensor

from lit_sr.expression.formula import Array
from lit_sr.expression.programs import Indices
from lit_sr.search.sampler import Replay


class Objective(Protocol):
    def advantages(self, rewards: Array) -> tuple[Indices, Array]:
        """The samples to learn from, and how much better than expected each was."""

    def loss(self, replay: Replay, sampled: Tensor, advantage: Tensor) -> Tensor:
        """The loss, given the tokens' log probabilities when they were `sampled`."""


@dataclass(frozen=True)
class RiskSeeking:
    """Raise the best `risk` of the batch, not its mean (paper 1, appendix C)."""

    risk: float = 0.05

    def advantages(self, rewards: Array) -> tuple[Indices, Array]:
        best = np.argsort(-rewards, kind="stable")[: max(2, round(self.risk * len(rewards)))]
        return best, rewards[best] - rewards[best[-1]]

    def loss(self, replay: Replay, sampled: Tensor, advantage: Tensor) -> Tensor:
        return reinforce((replay.log_probability * replay.mask).sum(dim=1), advantage).mean()


@dataclass(frozen=True)
class DecoupledClip:
    """Group-relative advantages under a token-level clipped ratio (paper 2, section 3)."""

    low: float = 0.2
    high: float = 0.28
    group_size: int = 8

    def advantages(self, rewards: Array) -> tuple[Indices, Array]:
        samples = np.arange(len(rewards))
        group = samples // self.group_size
        return samples, rewards - (np.bincount(group, rewards) / np.bincount(group))[group]

    def loss(self, replay: Replay, sampled: Tensor, advantage: Tensor) -> Tensor:
        ratio = (replay.log_probability - sampled).exp()
        losses = decoupled_clip(ratio, advantage[:, None], self.low, self.high)
        return token_mean(losses, replay.mask)


def reinforce(log_probability: Tensor, advantage: Tensor) -> Tensor:
    """Per-sample loss whose gradient is the policy gradient."""
    return -advantage * log_probability


def decoupled_clip(ratio: Tensor, advantage: Tensor, low: float, high: float) -> Tensor:
    """Per-token loss. It stops pushing once the ratio has left [1 - low, 1 + high]."""
    return -torch.minimum(ratio * advantage, ratio.clamp(1 - low, 1 + high) * advantage)


def token_mean(values: Tensor, mask: Tensor) -> Tensor:
    """The mean over tokens, not samples, so that short formulas get no extra weight."""
    return (values * mask).sum() / mask.sum()

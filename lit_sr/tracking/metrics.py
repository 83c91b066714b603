"""The torchmetrics metrics of a search."""

import torch
from torch import Tensor
from torchmetrics import Metric
from torchmetrics.utilities import dim_zero_cat

from lit_sr.expression.equivalence import Verdict


class UniqueStructures(Metric):
    """How many different token sequences were sampled. `update` takes `Samples.keys`."""

    keys: list[Tensor]

    def __init__(self) -> None:
        super().__init__()
        self.add_state("keys", [], "cat")

    def update(self, keys: Tensor) -> None:
        self.keys.append(keys.unique())

    def compute(self) -> Tensor:
        return torch.tensor(len(dim_zero_cat(self.keys).unique()))


class Spread(Metric):
    """The standard deviation of all the values given."""

    moments: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.add_state("moments", torch.zeros(3, dtype=torch.float64), "sum")

    def update(self, values: Tensor) -> None:
        self.moments += (values.double().flatten()[:, None] ** torch.arange(3)).sum(dim=0)

    def compute(self) -> Tensor:
        _, mean, mean_square = self.moments / self.moments[0]
        return (mean_square - mean**2).clamp(min=0).sqrt()


class SpuriousRate(Metric):
    """Of the formulas that are accurate, the share that are not the law (paper 2, section 5)."""

    accurate: Tensor
    spurious: Tensor

    def __init__(self) -> None:
        super().__init__()
        self.add_state("accurate", torch.tensor(0), "sum")
        self.add_state("spurious", torch.tensor(0), "sum")

    def update(self, verdict: Verdict) -> None:
        self.accurate += verdict.accurate
        self.spurious += verdict.accurate and not verdict.recovered

    def compute(self) -> Tensor:
        return self.spurious / self.accurate.clamp(min=1)


def kl_divergence(before: Tensor, after: Tensor) -> Tensor:
    """Between distributions given as log probabilities along the last axis."""
    return (before.exp() * (before - after)).sum(dim=-1)

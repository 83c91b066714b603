"""The policy's recurrent network."""

import math
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from lit_sr.config import SearchConfig
from lit_sr.search.vocabulary import FEATURES

LOOKUPS = ("parent", "sibling", "previous", "branch")
BASES = 7  # It reads this many base dimensions, as many as the SI has.
INPUTS = 32  # The size of what the cell reads.
LARGE = 4.0  # Powers of units and dangling counts are read on this scale, and saturate beyond it.


class Seen(NamedTuple):
    """What the network reads before each of some tokens.

    Attributes:
        rows: Rows of the input table, (tokens, lookups).
        units: Those of the parent and the sibling, and those required, (tokens, 3, bases).
        dangling: How many arguments the formula lacks.
    """

    rows: Tensor
    units: Tensor
    dangling: Tensor


class Network(nn.Module):
    """A GRU or an LSTM that reads and scores tokens through their features, never their indices.

    It starts with all logits at zero, so the untrained policy is exactly the sum of its priors.
    """

    def __init__(self, settings: SearchConfig, generator: torch.Generator) -> None:
        super().__init__()

        def uniform(*shape: int, bound: float) -> nn.Parameter:
            values = torch.empty(shape, dtype=torch.float32)
            return nn.Parameter(values.uniform_(-bound, bound, generator=generator))

        self.observes = settings.observes
        self.lookups = [name for name in LOOKUPS if name in settings.observes]
        self.reads = uniform(len(self.lookups), FEATURES, INPUTS, bound=1.0)
        self.reads_units = uniform(3, 1 + BASES, INPUTS, bound=1.0)
        self.reads_dangling = uniform(INPUTS, bound=1.0)
        self.scores = uniform(settings.hidden, FEATURES, bound=0.0)

        # On the meta device, torch's own initialisation leaves the global generator alone.
        kind = {"gru": nn.GRU, "lstm": nn.LSTM}[settings.cell]
        cell = kind(INPUTS, settings.hidden, device="meta", dtype=torch.float32)
        self.cell = cell.to_empty(device="cpu")
        for weights in self.cell.parameters():
            bound = math.sqrt(3 / weights.shape[1]) if weights.ndim == 2 else 0.0
            nn.init.uniform_(weights, -bound, bound, generator)

    def tables(self, features: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
        """Multiply the features in once for a whole batch, so that a step only looks rows up.

        Args:
            features: One row a token.
            allowed: For each branch, a weight for each token.

        Returns:
            The input table, with a block for each lookup: a row for each token and then one for
            none, or a row for each branch. Then the matrix from a state to logits.
        """
        padded = nn.functional.pad(features, (0, 0, 0, 1))
        blocks = [
            (allowed @ features if name == "branch" else padded) @ reads
            for name, reads in zip(self.lookups, self.reads, strict=True)
        ]
        return torch.cat([*blocks, features.new_zeros(1, INPUTS)]), self.scores @ features.T

    def embed(self, seen: Seen, table: Tensor) -> Tensor:
        inputs = table.new_zeros(len(seen.rows), INPUTS)
        if self.lookups:
            inputs = nn.functional.embedding_bag(seen.rows, table, mode="sum")
        if "dangling" in self.observes:
            inputs = inputs.addr((seen.dangling / LARGE).tanh(), self.reads_dangling)
        if "units" in self.observes and seen.units.numel():
            powers = seen.units[:, :, :BASES]
            read = torch.cat([powers[:, :, :1].isnan(), (powers.nan_to_num() / LARGE).tanh()], 2)
            weights = self.reads_units[:, : read.shape[2]]
            inputs = inputs.addmm(read.flatten(1), weights.flatten(0, 1))
        return inputs

    def forward(self, inputs: Tensor, state: Any = None) -> tuple[Tensor, Any]:
        """Outputs for (positions, samples, inputs), and the state after the last position.

        oneDNN's LSTM is no faster here. It keeps a kernel for each shape of batch, which comes to
        gigabytes over a hundred fits.
        """
        with torch.backends.mkldnn.flags(enabled=False, allow_tf32=None, fp32_precision=None):
            return self.cell(inputs, state)

    @staticmethod
    def keep(state: Any, samples: Tensor) -> Any:
        """The state of some of the samples."""
        if isinstance(state, Tensor):
            return state.index_select(1, samples)
        return tuple(part.index_select(1, samples) for part in state)

"""The policy's recurrent network."""

import math

import torch
from torch import Tensor, nn

from lit_sr.search.vocabulary import FEATURES


class Network(nn.Module):
    """A GRU that reads and scores tokens through their features, never their indices.

    It starts with all logits at zero, so the untrained policy is exactly the sum of its priors.
    """

    def __init__(self, hidden: int, generator: torch.Generator) -> None:
        super().__init__()

        def uniform(*shape: int, bound: float) -> nn.Parameter:
            values = torch.empty(shape, dtype=torch.float32)
            return nn.Parameter(values.uniform_(-bound, bound, generator=generator))

        # One input matrix each for the parent, the sibling, and the columns that the branch allows.
        self.reads = uniform(3, FEATURES, 3 * hidden, bound=1.0)
        self.recurs = uniform(hidden, 3 * hidden, bound=1 / math.sqrt(hidden))
        self.bias = uniform(3 * hidden, bound=0.0)
        self.scores = uniform(hidden, FEATURES, bound=0.0)
        self.hidden = hidden

    def tables(self, features: Tensor, allowed: Tensor) -> tuple[Tensor, Tensor]:
        """Multiply the features in once for a whole batch, so that a step only looks rows up.

        Args:
            features: One row a token.
            allowed: For each branch, a weight for each token.

        Returns:
            The gates' inputs, for each parent, then each sibling, then each branch, where the last
            parent and sibling stand for none. Then the matrix from a state to logits.
        """
        padded = nn.functional.pad(features, (0, 0, 0, 1))
        parents, siblings = padded @ self.reads[0], padded @ self.reads[1]
        branches = allowed @ features @ self.reads[2] + self.bias
        return torch.cat([parents, siblings, branches]), self.scores @ features.T

    def forward(self, inputs: Tensor, state: Tensor) -> Tensor:
        """One step of the GRU, given the input's share of the gates."""
        recurrent, split = state @ self.recurs, 2 * self.hidden
        reset, update = torch.sigmoid(inputs[:, :split] + recurrent[:, :split]).chunk(2, dim=1)
        proposal = torch.tanh(torch.addcmul(inputs[:, split:], reset, recurrent[:, split:]))
        return torch.lerp(proposal, state, update)

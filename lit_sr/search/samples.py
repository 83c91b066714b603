"""What the policy drew in one step, and how likely it finds that now."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lit_sr.expression.programs import Indices, Mask

if TYPE_CHECKING:
    from torch import Tensor

    from lit_sr.search.network import Seen

_MULTIPLIERS = np.random.default_rng(0).integers(2**63, size=128) | 1


class Samples(NamedTuple):
    """Token sequences, padded, with all that the network saw while it drew them.

    Attributes:
        tokens: (samples, positions).
        lengths: Each sample's number of tokens.
        complete: Whether it is a whole formula. One that met conflicting priors is discarded.
        branches: Each token's branch of the guide.
        draws: Each token's row in `seen` and `priors`.
        seen: What the network read.
        priors: The priors' summed logits, (draws, vocabulary).
    """

    tokens: Indices
    lengths: Indices
    complete: Mask
    branches: Indices
    draws: Indices
    seen: Seen
    priors: Tensor

    @property
    def written(self) -> Mask:
        """Which of `tokens` are not padding."""
        return np.arange(self.tokens.shape[1]) < self.lengths[:, None]

    def keys(self) -> NDArray[np.int64]:
        """A hash of each sample's tokens."""
        return ((self.tokens + 1) * self.written) @ _MULTIPLIERS[: self.tokens.shape[1]]

    def take(self, rows: Indices) -> Samples:
        lengths = self.lengths[rows]
        part = rows, slice(lengths.max(initial=1))
        return self._replace(
            tokens=self.tokens[part],
            lengths=lengths,
            complete=self.complete[rows],
            branches=self.branches[part],
            draws=self.draws[part],
        )


class Replay(NamedTuple):
    """Samples under the network as it is now, by (sample, position).

    Attributes:
        log_probability: That of the token that was drawn.
        distribution: The log probabilities of all the tokens there.
        mask: 1 for a token, and 0 for padding.
    """

    log_probability: Tensor
    distribution: Tensor
    mask: Tensor

    @property
    def entropy(self) -> Tensor:
        return -(self.distribution.exp() * self.distribution).sum(dim=2)

    def detach(self) -> Replay:
        return Replay(*(part.detach() for part in self))

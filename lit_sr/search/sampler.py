"""Draw batches of formulas from the network and its priors, and replay them for gradients."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import embedding_bag

from lit_sr.expression.programs import Indices
from lit_sr.search.drafts import Drafts
from lit_sr.search.guide import Guide
from lit_sr.search.network import Network
from lit_sr.search.priors import Logits, Prior
from lit_sr.search.vocabulary import Vocabulary

GUIDED = 0.7  # The share of samples that follow the tree. The rest insure against a wrong one.


class Samples(NamedTuple):
    """Token sequences, padded, with all that the network saw while it drew them.

    Attributes:
        tokens: (samples, positions).
        lengths: Each sample's number of tokens.
        branches: Each token's branch of the guide.
        observations: Each token's rows of the network's input table, (samples, positions, 3).
        priors: The priors' summed logits, (samples, positions, tokens).
    """

    tokens: Indices
    lengths: Indices
    branches: Indices
    observations: Indices
    priors: Logits

    def take(self, rows: Indices) -> Samples:
        lengths = self.lengths[rows]
        part = rows, slice(lengths.max(initial=1))
        return Samples(
            self.tokens[part],
            lengths,
            self.branches[part],
            self.observations[part],
            self.priors[part],
        )


class Replay(NamedTuple):
    """Per token, (samples, positions): its log probability, the entropy there, and 0 if padding."""

    log_probability: Tensor
    entropy: Tensor
    mask: Tensor


class Sampler:
    def __init__(
        self, network: Network, vocabulary: Vocabulary, guide: Guide, priors: Sequence[Prior]
    ) -> None:
        self.network, self.vocabulary, self.guide, self.priors = network, vocabulary, guide, priors
        inside = guide.columns[:, vocabulary.column] & vocabulary.is_variable
        self._allowed = inside / np.sqrt(np.maximum(inside.sum(axis=1, keepdims=True), 1))

    @torch.no_grad()
    def sample(self, count: int, limit: int, random: np.random.Generator) -> Samples:
        """Up to `count` formulas. One that outruns `limit` tokens or meets a dead end is lost."""
        size = len(self.vocabulary)
        tokens, branches = np.zeros((2, count, limit), np.intp)
        observations = np.zeros((count, limit, 3), np.intp)
        priors = np.zeros((count, limit, size), np.float32)
        lengths = np.zeros(count, np.intp)

        roots = np.where(random.random(count) < GUIDED, self.guide.root, self.guide.free)
        drafts = Drafts(self.vocabulary, self.guide, roots, limit)
        inputs, scores = self._tables()
        state = inputs.new_zeros(count, self.network.hidden)
        while len(drafts.rows) and drafts.length < limit:
            place = drafts.rows, drafts.length
            seen = np.column_stack([drafts.parent, drafts.sibling, drafts.branch])
            observations[place] = seen = seen + (size + 1) * np.arange(3)
            state = self.network(embedding_bag(self._tensor(seen), inputs, mode="sum"), state)

            bias = np.zeros((len(drafts.rows), size), np.float32)
            for prior in self.priors:
                bias += prior(drafts)
            drawn = self._draw(torch.addmm(self._tensor(bias), state, scores), random)
            viable = drawn < size
            drawn[~viable] = 0
            tokens[place], branches[place], priors[place] = drawn, drafts.branch, bias

            unfinished = drafts.append(drawn, viable)
            lengths[place[0][viable & ~unfinished]] = drafts.length
            state = state.index_select(0, self._tensor(np.flatnonzero(unfinished)))
        samples = Samples(tokens, lengths, branches, observations, priors)
        return samples if lengths.all() else samples.take(np.flatnonzero(lengths))

    def replay(self, samples: Samples) -> Replay:
        """The samples' probabilities under the network as it is now."""
        inputs, scores = self._tables()
        count, positions = samples.tokens.shape
        seen = self._tensor(samples.observations.swapaxes(0, 1).reshape(-1, 3))
        states = [inputs.new_zeros(count, self.network.hidden)]
        for step in embedding_bag(seen, inputs, mode="sum").view(positions, count, -1):
            states.append(self.network(step, states[-1]))
        logits = torch.stack(states[1:], dim=1) @ scores + self._tensor(samples.priors)
        log_probabilities = logits.clamp(min=-1e9).log_softmax(dim=2)  # Finite, so 0 * log 0 is 0.
        chosen = log_probabilities.gather(2, self._tensor(samples.tokens)[:, :, None])[:, :, 0]
        entropy = -(log_probabilities.exp() * log_probabilities).sum(dim=2)
        mask = self._tensor(np.arange(positions) < samples.lengths[:, None])
        return Replay(chosen, entropy, mask.to(chosen.dtype))

    def _draw(self, logits: Tensor, random: np.random.Generator) -> Indices:
        """A token from each row, or one past the last where all are forbidden."""
        cumulative = logits.softmax(dim=1).cumsum(dim=1)
        uniform = self._tensor(random.random((len(logits), 1), np.float32)) * cumulative[:, -1:]
        return (~(cumulative > uniform)).sum(dim=1).cpu().numpy()

    def _tables(self) -> tuple[Tensor, Tensor]:
        features, allowed = map(self._tensor, (self.vocabulary.features, self._allowed))
        return self.network.tables(features, allowed)

    def _tensor(self, array: np.ndarray) -> Tensor:
        like = self.network.bias
        return torch.from_numpy(array).to(like if array.dtype.kind == "f" else like.device)

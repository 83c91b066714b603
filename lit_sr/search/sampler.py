"""Draw batches of formulas from the network and its priors, and replay them for gradients."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from lit_sr.expression.programs import Indices
from lit_sr.search.drafts import Drafts
from lit_sr.search.guide import Guide
from lit_sr.search.network import Network, Seen
from lit_sr.search.priors import Prior
from lit_sr.search.samples import Replay, Samples
from lit_sr.search.vocabulary import Vocabulary


class Sampler:
    """Writes formulas of up to `limit` tokens. The share that is `guided` follows the tree."""

    def __init__(
        self,
        network: Network,
        vocabulary: Vocabulary,
        guide: Guide,
        priors: Sequence[Prior],
        limit: int,
        guided: float,
    ) -> None:
        self.network, self.vocabulary, self.guide, self.priors = network, vocabulary, guide, priors
        self.limit, self.guided = limit, guided
        inside = guide.columns[:, vocabulary.column] & vocabulary.is_variable
        self._allowed = inside / np.sqrt(np.maximum(inside.sum(axis=1, keepdims=True), 1))

    @torch.no_grad()
    def sample(self, count: int, random: np.random.Generator) -> Samples:
        tokens, branches, draws = np.zeros((3, self.limit, count), np.intp)
        lengths, complete = np.zeros(count, np.intp), np.zeros(count, np.bool_)
        roots = np.where(random.random(count) < self.guided, self.guide.root, self.guide.free)
        drafts = Drafts(self.vocabulary, self.guide, roots, self.limit)
        (table, scores), state = self._tables(), None
        history: list[tuple[Tensor, ...]] = []
        drawn_so_far = 0
        while len(rows := drafts.rows) and drafts.length < self.limit:
            seen, bias = self._observe(drafts), self._bias(drafts)
            output, state = self.network(self.network.embed(seen, table)[None], state)
            drawn = self._draw(torch.addmm(bias, output[0], scores), random)
            viable = drawn < len(self.vocabulary)
            drawn[~viable] = 0

            history.append((*seen, bias))
            place, drawn_so_far = (drafts.length, rows), drawn_so_far + len(rows)
            tokens[place], branches[place] = drawn, drafts.branch
            draws[place] = np.arange(drawn_so_far - len(rows), drawn_so_far)
            lengths[rows] += viable

            unfinished = drafts.append(drawn, viable)
            complete[rows] = viable & ~unfinished
            state = self.network.keep(state, self._tensor(np.flatnonzero(unfinished)))
        *observed, priors = map(torch.cat, zip(*history, strict=True))
        tokens, branches, draws = (part[: drafts.length].T for part in (tokens, branches, draws))
        return Samples(tokens, lengths, complete, branches, draws, Seen(*observed), priors)

    def replay(self, samples: Samples) -> Replay:
        """The samples' probabilities under the network as it is now."""
        table, scores = self._tables()
        draws = self._tensor(samples.draws.T)
        seen = Seen(*(part[draws.flatten()] for part in samples.seen))
        outputs, _ = self.network(self.network.embed(seen, table).unflatten(0, draws.shape))
        logits = (outputs @ scores + samples.priors[draws]).transpose(0, 1)
        distribution = logits.clamp(min=-1e9).log_softmax(dim=2)  # Finite, so that 0 * log 0 is 0.
        chosen = distribution.gather(2, self._tensor(samples.tokens)[:, :, None])[:, :, 0]
        return Replay(chosen, distribution, self._tensor(samples.written).to(chosen.dtype))

    def _observe(self, drafts: Drafts) -> Seen:
        rows = np.empty((len(drafts.rows), len(self.network.lookups)), np.intp)
        for block, name in enumerate(self.network.lookups):
            rows[:, block] = getattr(drafts, name) + block * (len(self.vocabulary) + 1)
        return Seen(*map(self._tensor, (rows, drafts.units, drafts.dangling)))

    def _bias(self, drafts: Drafts) -> Tensor:
        bias = np.zeros((len(drafts.rows), len(self.vocabulary)), np.float32)
        for prior in self.priors:
            bias += prior(drafts)
        return self._tensor(bias)

    def _draw(self, logits: Tensor, random: np.random.Generator) -> Indices:
        """A token from each row, or one past the last where all are forbidden."""
        cumulative = logits.softmax(dim=1).cumsum(dim=1)
        uniform = self._tensor(random.random((len(logits), 1), np.float32)) * cumulative[:, -1:]
        return (~(cumulative > uniform)).sum(dim=1).cpu().numpy()

    def _tables(self) -> tuple[Tensor, Tensor]:
        features, allowed = map(self._tensor, (self.vocabulary.features, self._allowed))
        return self.network.tables(features, allowed)

    def _tensor(self, array: np.ndarray) -> Tensor:
        like = self.network.scores
        return torch.from_numpy(array).to(like if array.dtype.kind == "f" else like.device)

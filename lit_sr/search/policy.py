"""The policy that writes formulas, and learns from how well they fit."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from lightning import LightningModule
from torch import Tensor

from lit_sr.budget import Budget
from lit_sr.config import SearchConfig
from lit_sr.data.module import Batch
from lit_sr.expression.formula import Array
from lit_sr.expression.operators import named
from lit_sr.expression.programs import Indices
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import Scorer
from lit_sr.search.archive import Archive
from lit_sr.search.guide import Guide
from lit_sr.search.network import Network
from lit_sr.search.objectives import DecoupledClip, Objective, RiskSeeking, token_mean
from lit_sr.search.priors import Prior, default_priors
from lit_sr.search.sampler import Sampler, Samples
from lit_sr.search.starts import Starts
from lit_sr.search.vocabulary import Vocabulary
from lit_sr.tree import Structure


class Policy(LightningModule):
    """Searches for the law behind the batch that it is trained on. Its finds are in `archive`.

    Args:
        settings: The network, the objective and the operators.
        structure: A tree to guide the search. `follow` can bring one later.
        priors: Replaces the default priors.
        budget: Counts the evaluations, and caps them.
        threads: For the scorer.
        seed: Fixes the weights and every draw. No global generator is touched.
    """

    archive: Archive
    sampler: Sampler

    def __init__(
        self,
        settings: SearchConfig | None = None,
        structure: Structure | None = None,
        priors: Sequence[Prior] | None = None,
        budget: Budget | None = None,
        threads: int = 1,
        seed: int = 0,
    ) -> None:
        super().__init__()
        self.automatic_optimization = False
        self.settings = settings = settings or SearchConfig()
        self.structure, self.budget, self.threads = structure, budget or Budget(), threads
        self.priors = default_priors(settings.max_tokens) if priors is None else priors
        self.objective: Objective = (
            RiskSeeking(settings.risk)
            if settings.objective == "risk_seeking"
            else DecoupledClip(settings.clip_low, settings.clip_high, settings.group_size)
        )
        self.network = Network(settings.hidden, torch.Generator().manual_seed(seed))
        self.random = np.random.default_rng(seed)
        self._batch: Batch | None = None

    def training_step(self, batch: Batch, index: int) -> None:
        self.prepare(batch)
        count = 0 if self.budget.spent else self.budget.take(self.settings.batch_size)
        samples = self.sampler.sample(count, self.settings.max_tokens, self.random)
        if not len(samples.lengths):
            return
        programs = self.starts.programs(samples, self.sampler.guide, self.random)
        race = self.archive.scorer.race(programs)
        self.archive.offer(programs, race, samples.lengths)
        rewards = self.reward(race.losses, programs.lengths)
        chosen, advantages = self.objective.advantages(rewards)
        entropy = self.learn(samples.take(chosen), advantages)
        self._report(rewards, entropy)

    def reward(self, losses: Array, nodes: Indices) -> Array:
        """Rises by 1 for each tenfold drop of the error, so that small terms count as large do."""
        nrmse = np.sqrt(np.clip(losses, self.archive.describer.floor, 1.0))
        return -np.log10(nrmse) - self.settings.parsimony * nodes

    def learn(self, samples: Samples, advantages: Array) -> Tensor:
        """Take the inner epochs' gradient steps, and return the mean entropy of a token."""
        optimizer: Any = self.optimizers()
        sampled = None
        for _ in range(self.settings.inner_epochs):
            replay = self.sampler.replay(samples)
            sampled = replay.log_probability.detach() if sampled is None else sampled
            entropy = token_mean(replay.entropy, replay.mask)
            loss = self.objective.loss(replay, sampled, sampled.new_tensor(advantages))
            optimizer.zero_grad()
            self.manual_backward(loss - self.settings.entropy * entropy)
            optimizer.step()
        return entropy.detach()

    def prepare(self, batch: Batch) -> None:
        """Set up for this table, unless it is the one from the last step."""
        if self._batch is not None and all(map(_same, batch, self._batch)):
            return
        rows = Rows.of(*(tensor.numpy() for tensor in batch))
        self._batch = batch
        self.vocabulary = Vocabulary([named(name) for name in self.settings.operators], rows)
        self.starts = Starts(self.vocabulary, rows)
        self.archive = Archive(Scorer(rows, self.threads), self.budget)
        self.follow(self.structure)

    def follow(self, structure: Structure | None) -> None:
        """Take this tree as the prior from now on."""
        self.structure = structure
        guide = Guide(self.vocabulary, structure)
        self.sampler = Sampler(self.network, self.vocabulary, guide, self.priors)

    def configure_optimizers(self) -> torch.optim.Optimizer:
        """Only the output weights decay, which draws the policy back towards its priors."""
        scores, rate = self.network.scores, self.settings.learning_rate
        others = [parameter for parameter in self.parameters() if parameter is not scores]
        groups: list[dict[str, Any]] = [
            {"params": others},
            {"params": [scores], "weight_decay": self.settings.forgetting},
        ]
        return torch.optim.AdamW(groups, rate, weight_decay=0.0)

    def transfer_batch_to_device(self, batch: Batch, device: Any, dataloader_idx: int) -> Batch:
        """Only the scorer reads the table, and it runs on the CPU."""
        return batch

    def _report(self, rewards: Array, entropy: Tensor) -> None:
        metrics = {
            "search/best_reward": rewards.max(),
            "search/mean_reward": rewards.mean(),
            "search/entropy": entropy,
            "search/log10_nmse": np.log10(max(self.archive.best.loss, 1e-40)),
            "search/evaluations": float(self.budget.evaluations),
        }
        self.log_dict(metrics, batch_size=1)


def _same(a: Tensor, b: Tensor) -> bool:
    return a is b or torch.equal(a, b)

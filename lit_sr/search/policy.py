"""The policy that writes formulas, and learns from how well they fit."""

from typing import Any, NamedTuple

import numpy as np
import torch
from lightning import LightningModule
from lightning.pytorch.utilities import move_data_to_device
from torch import Tensor

from lit_sr.budget import Budget
from lit_sr.config import SearchConfig
from lit_sr.data.dimensions import Dimensions
from lit_sr.data.module import Batch
from lit_sr.expression.formula import Array
from lit_sr.expression.programs import Indices
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import FINAL, Scorer
from lit_sr.search.archive import Archive, ByReward
from lit_sr.search.grading import Grader
from lit_sr.search.guide import Guide
from lit_sr.search.network import Network
from lit_sr.search.objectives import entropy_bonus
from lit_sr.search.parts import Parts
from lit_sr.search.refinement.refiner import Refiner
from lit_sr.search.sampler import Sampler
from lit_sr.search.samples import Replay, Samples
from lit_sr.search.shortest import ByDescription
from lit_sr.search.vocabulary import Vocabulary
from lit_sr.tree import Structure

HOPELESS = 500_000  # After this many discarded samples in a row, the priors allow nothing.


class Update(NamedTuple):
    """The samples that a step learned from, and each inner epoch's replay and gradient norm."""

    samples: Samples
    advantages: Tensor
    replays: list[Replay]
    gradient_norms: list[Tensor]


class Step(NamedTuple):
    """What callbacks find in `outputs["step"]`. A frozen policy's has no update."""

    samples: Samples
    losses: Array
    sizes: Indices
    rewards: Array
    update: Update | None


class Policy(LightningModule):
    """Searches for the law behind the batch that it is trained on. Its finds are in `archive`.

    Args:
        settings: The tokens, the network and its training.
        structure: A tree to guide the search. `follow` can bring one later.
        dimensions: The units of the columns and the target.
        budget: Counts the evaluations, and caps them.
        threads: For the scorer.
        seed: Fixes the weights and every draw. No global generator is touched.

    Attributes:
        priors, reward, objective: Built from the settings. They may be replaced before training.
        steps: The batches sampled so far.
    """

    archive: Archive
    sampler: Sampler

    def __init__(
        self,
        settings: SearchConfig | None = None,
        structure: Structure | None = None,
        dimensions: Dimensions | None = None,
        budget: Budget | None = None,
        threads: int = 1,
        seed: int = 0,
    ) -> None:
        super().__init__()
        self.automatic_optimization = False
        self.settings = settings = settings or SearchConfig()
        self.structure, self.dimensions = structure, dimensions
        self.budget, self.threads = budget or Budget(), threads
        self.priors, self.reward, self.objective = Parts.of(settings)
        self.network = Network(settings, torch.Generator().manual_seed(seed))
        self.random = np.random.default_rng(seed)
        self._batch: Batch | None = None
        self.steps = self._discarded = 0

    @property
    def done(self) -> bool:
        """Whether more training cannot help, or is not allowed."""
        solved = self.refiner.satisfied if self.refiner else self.archive.exact
        solved &= self.settings.stop_early
        return solved or self.budget.spent or self._discarded >= HOPELESS

    def training_step(self, batch: Batch, index: int) -> dict[str, Step] | None:
        self.prepare(batch)
        if self.budget.spent:
            return None
        self.steps += 1
        samples = self.sample()
        grades = self.grader.begin(samples, self.sampler.guide, self.random)
        self.refine()  # Meanwhile, another thread fits the samples.
        losses, sizes = grades()
        rewards = self.reward(losses, sizes)
        update = self.learn(samples, rewards) if self.settings.learning_rate else None
        return {"step": Step(samples, losses, sizes, rewards, update)}

    def sample(self) -> Samples:
        """A batch, or as much of one as the budget allows. Discarded samples cost nothing."""
        samples = self.sampler.sample(self.settings.batch_size, self.random)
        evaluations = samples.complete.cumsum()
        self._discarded = 0 if evaluations[-1] else self._discarded + len(evaluations)
        granted = self.budget.take(evaluations[-1])
        return samples.take(np.flatnonzero(evaluations <= granted))

    def refine(self) -> None:
        """Edit the best formulas, the last step's samples among them."""
        if self.refiner:
            self.refiner.step()
        elif isinstance(self.archive, ByDescription):
            self.archive.polish(self.archive.scorer, FINAL.rows)

    def learn(self, samples: Samples, rewards: Array) -> Update:
        """Take the inner epochs' gradient steps."""
        optimizer: Any = self.optimizers()
        chosen, advantages = self.objective.advantages(rewards)
        update = Update(samples.take(chosen), self.network.scores.new_tensor(advantages), [], [])
        for _ in range(self.settings.inner_epochs):
            replay = self.sampler.replay(update.samples)
            update.replays.append(replay.detach())
            loss = self.objective.loss(replay, update.replays[0].log_probability, update.advantages)
            bonus = self.settings.entropy * entropy_bonus(replay, self.settings.entropy_decay)
            optimizer.zero_grad()
            self.manual_backward(loss - bonus)
            gradients = [p.grad for p in self.parameters() if p.grad is not None]
            update.gradient_norms.append(torch.nn.utils.get_total_norm(gradients))
            optimizer.step()
        return update

    def prepare(self, batch: Batch) -> None:
        """Set up for this table, unless it is the one from the last step."""
        if self._batch is not None and all(map(_same, batch, self._batch, strict=True)):
            return
        self._batch, settings = batch, self.settings
        fitting, rewarding, _ = settings.roles(len(batch.y))
        scorer = self._scorer(batch, fitting)
        examiner = self._scorer(batch, rewarding) if settings.split else scorer
        self.vocabulary = Vocabulary(settings, scorer.rows, self.dimensions)
        self.refiner: Refiner | None = None
        if settings.polish:
            self.archive = ByDescription(scorer, self.budget, self.dimensions, settings.max_size)
            if settings.refinements and self.archive.scorer.rows.varying.size:
                self.refiner = Refiner(self.archive, settings, self.random)
        else:
            self.archive = ByReward(scorer, examiner, self.reward)
        self.grader = Grader(settings, self.vocabulary, self.archive, examiner)
        self.follow(self.structure)

    def follow(self, structure: Structure | None) -> None:
        """Take this tree as the prior from now on."""
        self.structure, settings = structure, self.settings
        guide = Guide(self.vocabulary, structure)
        if self.refiner and structure:
            self.refiner.follow(structure)
        self.sampler = Sampler(
            self.network, self.vocabulary, guide, self.priors, settings.max_tokens, settings.guided
        )

    def configure_optimizers(self) -> torch.optim.Optimizer:
        """Adam. Only the output weights decay, which draws the policy back towards its priors."""
        scores, rate = self.network.scores, self.settings.learning_rate
        others = [parameter for parameter in self.parameters() if parameter is not scores]
        groups: list[dict[str, Any]] = [
            {"params": others},
            {"params": [scores], "weight_decay": self.settings.forgetting},
        ]
        return torch.optim.AdamW(groups, rate, weight_decay=0.0, fused=True)

    def on_save_checkpoint(self, checkpoint: dict[str, Any]) -> None:
        """Lightning leaves Adam's step counts on the GPU, and the file must open without one."""
        if states := checkpoint.get("optimizer_states"):
            checkpoint["optimizer_states"] = move_data_to_device(states, "cpu")

    def transfer_batch_to_device(self, batch: Batch, device: Any, dataloader_idx: int) -> Batch:
        """Only the scorer reads the table, and it runs on the CPU."""
        return batch

    def _scorer(self, batch: Batch, rows: slice) -> Scorer:
        X, y, weight = (tensor[rows].numpy() for tensor in batch)
        units = self.dimensions.columns if self.dimensions else None
        return Scorer(Rows.of(X, y, weight, units), self.threads)


def _same(a: Tensor, b: Tensor) -> bool:
    return a is b or torch.equal(a, b)

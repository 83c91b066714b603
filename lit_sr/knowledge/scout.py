"""A policy set up for a table, and short searches with it on tables of our own making."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

from lit_sr.budget import Budget
from lit_sr.config import Config
from lit_sr.data.module import TableDataModule
from lit_sr.data.table import Table
from lit_sr.expression.formula import Formula
from lit_sr.search.policy import Policy
from lit_sr.search.shortest import ByDescription
from lit_sr.tracking.callbacks import StopWhenDone
from lit_sr.trainers import make_trainer, train


@dataclass(frozen=True)
class Scout:
    """Every search that it starts draws on the one budget."""

    config: Config
    budget: Budget

    def prepare(self, table: Table, guesses: Sequence[Formula]) -> tuple[Policy, TableDataModule]:
        """For the table's leading rows. No two policies of a run get the same seed."""
        config, rows = self.config, table.head(self.config.search.rows)
        relative = config.search.relative_errors and rows.weight is None
        shares = None if rows.weight is None else rows.weight**2
        data = TableDataModule(rows.X, rows.y, 0, sys.maxsize, None, relative, shares)
        settings = replace(config.search, relative_errors=relative)
        seed = config.seed + self.budget.evaluations
        policy = Policy(settings, None, rows.natural, self.budget, config.threads, seed)
        policy.prepare(data.train_batch)
        policy.archive.suggest(guesses)
        return policy, data

    def __call__(self, table: Table, steps: int, guesses: Sequence[Formula] = ()) -> list[Formula]:
        """The formulas worth a look after at most that many steps, the best first."""
        policy, data = self.prepare(table, guesses)
        if not policy.done:
            train(make_trainer(self.config.trainer, [StopWhenDone(steps)]), policy, data)
        archive = policy.archive
        assert isinstance(archive, ByDescription)
        kept = (archive.best, *archive.shortest.values(), *archive.polished)
        return [*dict.fromkeys([*(candidate.formula for candidate in kept), *archive.front()])]

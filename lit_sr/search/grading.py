"""From samples to their losses: start the constants, fit them, and offer them to the archive."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from lit_sr.config import SearchConfig
from lit_sr.expression.formula import Array
from lit_sr.expression.programs import POWER_LAW, Indices
from lit_sr.expression.scorer import HEATS, MEASURE, NO_HEATS, Scorer
from lit_sr.expression.threads import meanwhile
from lit_sr.search.archive import Archive
from lit_sr.search.guide import Guide
from lit_sr.search.samples import Samples
from lit_sr.search.starts import Starts
from lit_sr.search.vocabulary import Vocabulary

REMEMBERED = 2_000_000  # Losses, at about 100 bytes each.

type Pending = Callable[[], tuple[Array, Indices]]
"""Waits for losses and sizes, and offers the formulas to the archive."""


class Grader:
    """Fits constants on the archive's rows, and measures on `examiner`'s if those are others."""

    def __init__(
        self, settings: SearchConfig, vocabulary: Vocabulary, archive: Archive, examiner: Scorer
    ) -> None:
        self.settings, self.archive, self.examiner = settings, archive, examiner
        self.starts = Starts(vocabulary, archive.scorer.rows)
        # A power law draws its columns and exponents anew each time. Other samples just repeat.
        self._losses: dict[int, float] | None = None if POWER_LAW in vocabulary.kind else {}

    def begin(self, samples: Samples, guide: Guide, random: np.random.Generator) -> Pending:
        """Start on each sample's NMSE and number of nodes. A discarded one's NMSE is infinite."""
        rows, memory = np.flatnonzero(samples.complete), self._losses
        keys, fitted = samples.keys()[rows].tolist(), rows
        if memory is not None:
            if len(memory) > REMEMBERED:
                memory.clear()
            new = {key: row for key, row in zip(keys, rows, strict=True) if key not in memory}
            fitted = np.fromiter(new.values(), np.intp)
        fit = self._begin_fit(samples.take(fitted), guide, random)

        def grades() -> tuple[Array, Indices]:
            losses, sizes = np.full(len(samples.lengths), np.inf), samples.lengths.copy()
            if memory is None:
                losses[rows], sizes[rows] = fit()
            else:
                memory.update(zip(new, fit()[0].tolist(), strict=True))
                losses[rows] = [memory[key] for key in keys]
            return losses, sizes

        return grades

    def _begin_fit(self, samples: Samples, guide: Guide, random: np.random.Generator) -> Pending:
        count, restarts, scorer = len(samples.lengths), self.settings.restarts, self.archive.scorer
        if not count:
            return lambda: (np.zeros(0), samples.lengths)
        sample, restart = np.divmod(np.arange(count * restarts), restarts)
        programs = self.starts.programs(samples.take(sample), guide, random, restart > 0)
        heats = HEATS if self.settings.racing else NO_HEATS
        raced = meanwhile(partial(scorer.race, programs, heats), scorer.threads)

        def fit() -> tuple[Array, Indices]:
            race = raced()
            best = np.arange(count) * restarts + race.losses.reshape(count, -1).argmin(axis=1)
            losses = np.full(len(sample), np.inf)
            losses[best] = race.losses[best]
            if self.settings.split:
                losses[best] = self.examiner.fit(programs, MEASURE, best)
            self.archive.offer(programs, replace(race, losses=losses), samples.lengths[sample])
            return losses[best], programs.lengths[best]

        return fit

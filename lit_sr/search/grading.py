"""From samples to their losses: start the constants, fit them, and offer them to the archive."""

import numpy as np

from lit_sr.config import SearchConfig
from lit_sr.expression.formula import Array
from lit_sr.expression.programs import POWER_LAW, Indices
from lit_sr.expression.scorer import HEATS, MEASURE, NO_HEATS, Race, Scorer
from lit_sr.search.archive import Archive
from lit_sr.search.guide import Guide
from lit_sr.search.samples import Samples
from lit_sr.search.starts import Starts
from lit_sr.search.vocabulary import Vocabulary

REMEMBERED = 2_000_000  # Losses, at about 100 bytes each.


class Grader:
    """Fits constants on the archive's rows, and measures on `examiner`'s if those are others."""

    def __init__(
        self, settings: SearchConfig, vocabulary: Vocabulary, archive: Archive, examiner: Scorer
    ) -> None:
        self.settings, self.archive, self.examiner = settings, archive, examiner
        self.starts = Starts(vocabulary, archive.scorer.rows)
        # A power law draws its columns and exponents anew each time. Other samples just repeat.
        self._losses: dict[int, float] | None = None if POWER_LAW in vocabulary.kind else {}

    def grade(
        self, samples: Samples, guide: Guide, random: np.random.Generator
    ) -> tuple[Array, Indices]:
        """Each sample's NMSE, and its number of nodes. A discarded sample's NMSE is infinite."""
        losses, sizes = np.full(len(samples.lengths), np.inf), samples.lengths.copy()
        rows = np.flatnonzero(samples.complete)
        if self._losses is None:
            losses[rows], sizes[rows] = self._fit(samples.take(rows), guide, random)
            return losses, sizes
        if len(self._losses) > REMEMBERED:
            self._losses.clear()
        keys = samples.keys()[rows].tolist()
        new = {key: row for key, row in zip(keys, rows, strict=True) if key not in self._losses}
        found, _ = self._fit(samples.take(np.fromiter(new.values(), np.intp)), guide, random)
        self._losses.update(zip(new, found.tolist(), strict=True))
        losses[rows] = [self._losses[key] for key in keys]
        return losses, sizes

    def _fit(
        self, samples: Samples, guide: Guide, random: np.random.Generator
    ) -> tuple[Array, Indices]:
        count, restarts = len(samples.lengths), self.settings.restarts
        if not count:
            return np.zeros(0), samples.lengths
        sample, restart = np.divmod(np.arange(count * restarts), restarts)
        programs = self.starts.programs(samples.take(sample), guide, random, restart > 0)
        race = self.archive.scorer.race(programs, HEATS if self.settings.racing else NO_HEATS)
        best = np.arange(count) * restarts + race.losses.reshape(count, restarts).argmin(axis=1)

        losses = np.full(len(sample), np.inf)
        losses[best] = race.losses[best]
        if self.settings.split:
            losses[best] = self.examiner.fit(programs, MEASURE, best)
        graded = Race(losses, race.finalists, race.final_losses)
        self.archive.offer(programs, graded, samples.lengths[sample])
        return losses[best], programs.lengths[best]

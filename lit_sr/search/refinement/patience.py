"""How long the best formula must stand before the search may believe it."""

import math

from lit_sr.expression.formula import Apply, decimals
from lit_sr.search.shortest import ByDescription

PROGRESS = 2.0  # Nats by which a new best formula must be shorter for the wait to start again.
# An exact formula is believed at once if it is no longer than this, with no more fitted numbers.
# Each one beyond makes it likelier to be an approximation that has reached rounding error.
PLAIN_FORM, PLAIN_DECIMALS = 30.0, 4
DOUBT = 4.0  # At the noise, how much longer anything waits than a lone power law.
# With fewer rows, the test for noise is weak, and a longer wait makes up for it. But where the loss
# is plainly noise, a long search of few rows finds only coincidences.
AMPLE_ROWS, QUIET = 300, 1e-3


class Patience:
    """Counts in rounds of refinement."""

    def __init__(self, archive: ByDescription) -> None:
        self.archive, self._length, self._since = archive, archive.best.length, 0

    def is_over(self, rounds: int) -> bool:
        length = self.archive.best.length
        if length < self._length - PROGRESS:
            self.renew(rounds)
        self._length = length
        return rounds - self._since >= self._wait()

    def renew(self, rounds: int) -> None:
        self._since = rounds

    def _wait(self) -> float:
        """A clumsy or poor formula earns less trust, and so does one that was hard to find."""
        (formula, loss, _), rows = self.archive.best, len(self.archive.scorer.rows.y)
        form = self.archive.describer.form(formula)
        if self.archive.exact:
            return (
                max(form - PLAIN_FORM, 0) / 3 + 6 * max(decimals(formula) - PLAIN_DECIMALS, 0) ** 2
            )
        scarcity = min(max(1, AMPLE_ROWS / rows), math.inf if loss < QUIET else 2)
        doubt = (DOUBT if isinstance(formula, Apply) else 1) * scarcity
        return max(doubt * form, self._since) * (1 + 30 * min(loss, 1))

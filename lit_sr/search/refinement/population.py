"""Diverse elites: the few most accurate formulas at every size."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lit_sr.expression.formula import Apply, Formula, walk

FEWEST_ROWS, MOST_ROWS = 128, 2048  # That edits are screened and fitted on.
LAYERS = 8  # An elite is dropped once this many are both shorter and more accurate.
NICHE = 5.0  # Nats. Formulas this close in size, with the same functions, compete directly.
SAME = 1e-7  # Losses this close belong to one function, written in two ways.
SHORT_BIAS = 1.8  # A size is a uniform draw to this power: most laws are one edit from a short one.
PATIENCE = 1.5  # Each visit to an elite lowers its turn by this many ranks.


@dataclass
class Elite:
    """A formula with its loss and nats, how often it was edited, and on how many rows."""

    formula: Formula
    loss: float
    form: float
    visits: int = 0
    rows: int = FEWEST_ROWS

    @cached_property
    def niche(self) -> tuple[object, ...]:
        nodes = (node for node in walk(self.formula) if isinstance(node, Apply))
        functions = frozenset(n.operator for n in nodes if len(n.arguments) == 1)
        return self.form // NICHE, functions


class Population:
    """The elites, by niche.

    Attributes:
        rows: How many rows the most accurate elites are edited on.
    """

    def __init__(self, founder: Elite) -> None:
        self.niches = {founder.niche: founder}
        self.rows = FEWEST_ROWS

    def wants(self, elite: Elite) -> bool:
        """Whether it beats its niche's holder, and is neither a repeat nor far off the front."""
        rival = self.niches.get(elite.niche)
        if rival and rival.loss <= elite.loss * (1 + SAME) and rival.form <= elite.form + NICHE / 2:
            return elite.form < rival.form and elite.loss <= rival.loss * (1 + SAME)
        better = [e.loss for e in self.niches.values() if e.form <= elite.form]
        better = [loss for loss in better if loss <= elite.loss * (1 + SAME)]
        repeats = any(loss >= elite.loss * (1 - SAME) for loss in better)
        return elite.loss < np.inf and len(better) < LAYERS and not repeats

    def add(self, elites: Iterable[Elite]) -> None:
        for elite in filter(self.wants, elites):
            if (rival := self.niches.get(elite.niche)) and elite.loss > 0.9 * rival.loss:
                elite.visits = rival.visits // 2
            self.niches[elite.niche] = elite
        self._thin()

    def visited(self, elite: Elite, reached: float) -> None:
        """Losses that edits cannot cut to a third may be noise, which takes more rows."""
        lowest = min(other.loss for other in self.niches.values())
        if reached < lowest / 3:
            self.rows = max(self.rows // 4, FEWEST_ROWS)
        elif elite.loss < 1.5 * lowest and elite.rows >= self.rows:
            self.rows = min(4 * self.rows, MOST_ROWS)

    def choose(self, longest: float, random: np.random.Generator) -> Elite:
        """Draw a size, and take the most accurate elite within it that is not worn out."""
        elites = sorted(self.niches.values(), key=lambda elite: elite.loss)
        shortest = min(elite.form for elite in elites)
        size = shortest + max(longest - shortest, 0) * random.random() ** SHORT_BIAS
        within = [elite for elite in elites if elite.form <= size]
        chosen = min(enumerate(within), key=lambda pair: pair[0] + PATIENCE * pair[1].visits)[1]
        chosen.visits += 1
        # Well above the lowest loss, the error is not noise, and shows on few rows.
        excess = chosen.loss / (elites[0].loss + 1e-300) - 1
        chosen.rows = min(self.rows, FEWEST_ROWS * 4 ** ((excess < 0.6) + (excess < 0.15)))
        return chosen

    def _thin(self) -> None:
        forms, losses = np.reshape([(e.form, e.loss) for e in self.niches.values()], (-1, 2)).T
        beaten = ((forms[:, None] >= forms) & (losses[:, None] > losses)).sum(axis=1)
        self.niches = {
            niche: elite
            for (niche, elite), times in zip(self.niches.items(), beaten, strict=True)
            if times < LAYERS
        }

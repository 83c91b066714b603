"""Fit many candidates briefly on some rows, and keep those that are best for their size."""

import numpy as np

from lit_sr.expression.folding import fold
from lit_sr.expression.formula import Formula
from lit_sr.expression.least_squares import Effort
from lit_sr.expression.programs import Indices, Programs
from lit_sr.expression.scorer import FINAL, MEASURE, Scorer
from lit_sr.search.refinement.population import FEWEST_ROWS, Elite
from lit_sr.search.shortest import ByDescription
from lit_sr.search.simplifications import Simplifier

HEAT = Effort(rows=0, iterations=12, tolerance=1e-3, damping=1e-3, solve_linear=False)
KEPT = 6  # Of the candidates, and as many again of their snapped forms.
LONGEST = 200.0  # Nats of any that is kept. Longer ones take seconds to polish and to write.


class Trial:
    """On the leading `rows` rows of `scorer`, and on the archive's budget."""

    def __init__(self, archive: ByDescription, scorer: Scorer, rows: int) -> None:
        self.archive, self.scorer, self.rows = archive, scorer, min(rows, len(scorer.rows.y))

    def __call__(self, formulas: list[Formula]) -> list[Elite]:
        """The winners, with losses that compare with the archive's."""
        found, sweeps = self._leaders(formulas), Simplifier(self.scorer.rows).sweeps
        fitted = {child.formula for child in found}
        swept = dict.fromkeys(formula for child in found for formula in sweeps(child.formula))
        found += self._leaders([formula for formula in swept if formula not in fitted])
        if self.rows > FEWEST_ROWS:
            # These rows may have more noise than the rest, or less. The best formula shows which.
            formula, usual, _ = self.archive.best
            [here] = self.scorer.refit([formula], MEASURE._replace(rows=self.rows))[1]
            for child in found if here / 2 < usual < 2 * here else ():
                child.loss *= usual / here
        return found

    def _leaders(self, formulas: list[Formula]) -> list[Elite]:
        budget, form = self.archive.budget, self.archive.describer.form
        programs = Programs.of(formulas[: budget.afford(len(formulas))])
        losses = self.scorer.fit(programs, HEAT.on(self.rows))
        losses[~np.isfinite(programs.constants).all(axis=1)] = np.inf
        sizes = programs.lengths + 1.5 * programs.free.sum(axis=1)

        def first(count: int) -> Indices:
            beaten = (sizes[:, None] >= sizes) & (losses[:, None] > losses * (1 - 1e-9))
            order = np.lexsort((losses, beaten.sum(axis=1)))
            return order[np.isfinite(losses[order])][:count]

        running = first(3 * KEPT)
        losses[running] = self.scorer.fit(programs, FINAL.on(self.rows), running)
        found = [(fold(programs.formula(row)), float(losses[row])) for row in first(KEPT)]
        elites = (Elite(formula, loss, form(formula)) for formula, loss in found)
        return [elite for elite in elites if elite.form <= LONGEST]

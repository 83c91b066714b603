"""What a written formula is worth: its constants' errors, its held-out error, and its gaps."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import scipy.optimize
import sympy as sp

from lit_sr.answer.writing import Writer
from lit_sr.expression.domain import undefined_within
from lit_sr.expression.formula import Array, Formula, evaluate, parameters
from lit_sr.expression.programs import Indices
from lit_sr.expression.scorer import Scorer
from lit_sr.expression.symbolic import to_sympy, write
from lit_sr.expression.uncertainty import Uncertainty
from lit_sr.result import Equation
from lit_sr.search.archive import SETTLE

FOLDS = 10
MOST_ROWS = 20_000  # That refit constants for the held-out error, or show the noise's shape.


class Assessor:
    """For formulas whose constants were fitted to the writer's table with `scorer`'s weights."""

    def __init__(self, writer: Writer, scorer: Scorer) -> None:
        self.writer, self.table, self.scorer = writer, writer.table, scorer

    @np.errstate(all="ignore")
    def __call__(self, entry: Equation) -> Equation:
        formula = self.writer.read(entry)
        return replace(
            entry,
            uncertainty=self.uncertainty(formula),
            held_out=self.held_out(formula),
            undefined=self.undefined(formula),
        )

    def uncertainty(self, formula: Formula) -> Uncertainty | None:
        table, weight = self.table, self.scorer.rows.weight
        covariance = self.scorer.covariance(formula)
        if (freedom := len(table.y) - len(parameters(formula))) < 1 or np.isnan(covariance).any():
            return None
        predicted = evaluate(formula, table.X)
        scatter = np.linalg.norm(weight * (table.y - predicted)) / np.sqrt(freedom)
        sizes, weight = np.abs(predicted[:MOST_ROWS]), weight[:MOST_ROWS]
        top, heaviest = sizes.max() or 1.0, weight.max()
        design = np.column_stack([weight, weight * sizes / top]) / heaviest
        absolute, relative = (
            scipy.optimize.nnls(design, np.ones(len(sizes)))[0] * scatter / heaviest
        )
        noise = float(absolute), float(relative / top)
        return Uncertainty(tuple(map(tuple, covariance.tolist())), freedom, noise)

    def held_out(self, formula: Formula) -> float | None:
        """The mean squared error on each fold, with the constants fitted to the other rows."""
        errors = []
        for scorer, tested in self._folds:
            [refitted], _ = scorer.refit([formula], SETTLE)
            errors.append(self.table.y[tested] - evaluate(refitted, self.table.X[tested]))
        loss = float(np.mean(np.concatenate(errors) ** 2))
        return loss if np.isfinite(loss) else None

    def undefined(self, formula: Formula) -> tuple[str, ...]:
        symbols = [*map(sp.Symbol, self.writer.variables)]
        return tuple(
            f"{write(to_sympy(hazard.part, symbols), digits=6)} {hazard.relation} 0"
            for hazard in undefined_within(formula, *self._box)
        )

    @cached_property
    def _box(self) -> tuple[Array, Array]:
        return self.scorer.rows.x.min(axis=1), self.scorer.rows.x.max(axis=1)

    @cached_property
    def _folds(self) -> list[tuple[Scorer, Indices]]:
        """The rows that the search never saw are the one fold. Without any, each has a turn."""
        count, unseen = len(self.table.y), self.table.unseen
        rows = np.arange(min(count - unseen, MOST_ROWS))
        folds = np.array_split(rows, min(FOLDS, len(rows)))
        return [
            (replace(self.scorer, rows=self.scorer.rows.take(np.setdiff1d(rows, fold))), fold)
            for fold in ([np.arange(count - unseen, count)] if unseen else folds)
        ]

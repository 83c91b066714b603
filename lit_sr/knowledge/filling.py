"""Fit a fixed form, and fill its holes.

Each hole in turn gets a short search of its own, for the values that it must take, to first order,
for the rest of the form to fit the data. What that finds is put in, and all is refitted together.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import NamedTuple

import numpy as np

from lit_sr.answer.writing import Writer
from lit_sr.data.noise import likeliest_weights, relative_weights
from lit_sr.data.table import MIN_ROWS, Table
from lit_sr.expression.folding import fold
from lit_sr.expression.form import Form
from lit_sr.expression.formula import (
    Array,
    Constant,
    Factor,
    Formula,
    PowerLaw,
    Variable,
    apply,
    chained,
    constants,
    evaluate,
    substituted,
    with_constants,
)
from lit_sr.expression.operators import ADD, MUL
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import Scorer
from lit_sr.expression.text import parse
from lit_sr.knowledge.scout import Scout
from lit_sr.knowledge.starts import fitted
from lit_sr.search.archive import improving
from lit_sr.search.description import Describer
from lit_sr.search.polish import LEAST_GAIN, REFIT
from lit_sr.search.refinement.patience import PROGRESS
from lit_sr.search.refinement.residuals import is_noise
from lit_sr.search.relations.holes import OPEN, Hole
from lit_sr.search.shortest import FIRST_ROWS
from lit_sr.search.simplifications import Simplifier, released

POLISHED = 3  # Of each search's formulas, once they are in their hole.
PATIENCE = 3  # Laps around the holes with nothing gained, after which noise is believed.
MOST_STEPS = 64
STARTS_SHARE = 0.3  # The most of the budget that goes by before any hole is searched.
RACES, FEW_RACES = 40, 5  # Of random starts: for a bare form, and with holes or starts to help.


class Filling(NamedTuple):
    """A form with values for its constants, and a formula for each hole."""

    form: Form
    parts: tuple[Formula, ...]
    loss: float = math.inf
    length: float = math.inf

    @property
    def formula(self) -> Formula:
        return self.form.filled(self.parts)

    def with_part(self, hole: int, part: Formula) -> Filling:
        return Filling(self.form, (*self.parts[:hole], fold(part), *self.parts[hole + 1 :]))

    def labelled(self) -> Filling:
        """With a name for each free constant of the parts, by which to read back its fit."""
        labels = (f"#{k}" for k in count())

        def label(part: Formula) -> Formula:
            numbers = (n._replace(name=next(labels)) if n.free else n for n in constants(part))
            return with_constants(part, numbers)

        return self._replace(parts=tuple(map(label, self.parts)))

    def following(self, whole: Formula) -> Filling:
        """With the values that the named constants have in `whole`, and the labels taken off."""
        values = {number.name: number.value for number in constants(whole) if number.name}

        def moved(part: Formula, named: bool = True) -> Formula:
            numbers = (
                Constant(values.get(n.name or "", n.value), n.free, n.name if named else None)
                for n in constants(part)
            )
            return with_constants(part, numbers)

        holes = {name: tuple(map(moved, inner)) for name, inner in self.form.holes.items()}
        form = self.form._replace(frame=moved(self.form.frame), holes=holes)
        return Filling(form, tuple(moved(part, named=False) for part in self.parts))


class Filler:
    """Works on the leading rows of a table, and tells `improved` of each new best formula."""

    def __init__(
        self, form: Form, table: Table, scout: Scout, improved: Callable[[Formula], None]
    ) -> None:
        self.table, self.scout, self.budget = table.head(FIRST_ROWS), scout, scout.budget
        self.improved, self.random = improved, np.random.default_rng(scout.config.seed)
        self.best = Filling(form, tuple(Constant(1.0) for _ in form.holes))
        self.found: list[Filling] = []
        self._weigh(relative_weights(self.table.y) if form.holes else np.ones(len(self.table.y)))

    def __call__(self, laps: float = math.inf) -> list[Formula]:
        """Whole formulas, the best first."""
        with self.budget.spending_only(STARTS_SHARE if self.best.parts else 1):
            self._start()
        lap = in_vain = 0
        while self.best.parts and lap < laps and not self._is_done(in_vain):
            lap, before = lap + 1, self.best.length
            for hole in range(len(self.best.parts)):
                self._solve(hole, steps=min(2 ** (in_vain + 1), MOST_STEPS))
            in_vain = 0 if self.best.length < before - PROGRESS else in_vain + 1
            if in_vain:
                self._reweigh()
        return [*dict.fromkeys(map(self._tidied, (self.best, *self._front())))]

    def _tidied(self, filling: Filling) -> Formula:
        """The form stays as the user wrote it, so only its parts are rewritten."""
        parts = []
        for hole, part in enumerate(filling.parts):
            part = part if filling.loss <= self.describer.floor else released(part)
            inputs = np.nan_to_num(self._inputs(filling, hole))
            write = Writer(Table.of(inputs, self.table.y), self.scout.config.search.operators)
            parts.append(parse(entry.formula, write.variables) if (entry := write(part)) else part)
        return filling.form.filled(parts)

    def _inputs(self, filling: Filling, hole: int) -> Array:
        arguments = [*filling.form.holes.values()][hole]
        return np.column_stack([evaluate(argument, self.table.X) for argument in arguments])

    def _is_done(self, in_vain: int) -> bool:
        formula, loss = self.best.formula, self.best.loss
        solved = self.describer.is_exact(formula, loss) or (
            in_vain >= PATIENCE and is_noise(formula, self.scorer.rows)
        )
        stuck = loss == math.inf
        return self.budget.spent or stuck or (solved and self.scout.config.search.stop_early)

    def _start(self) -> None:
        """With each hole a constant, a plane, and a power law, from many starts."""
        form, trusted = self.best.form, bool(self.scout.config.search.starts)
        rounds = FEW_RACES if form.holes or trusted else RACES
        for parts in dict.fromkeys(
            tuple(shape(len(arguments)) for arguments in form.holes.values())
            for shape in (_level, _plane, _power_law)
        ):
            start = Filling(form, parts).labelled()
            whole = fitted(start.formula, trusted, rounds, self.scorer, self.budget, self.random)
            self._keep(self._refitted([start.following(whole)]))
        self._reweigh()

    def _solve(self, hole: int, steps: int) -> None:
        best = self.best
        if self.budget.spent or not (table := self._wanted(best, hole)):
            return
        parts = self.scout(table, steps, [best.parts[hole]])
        # What one hole lacked, another may have made up for, by a shift or a factor.
        loose = Filling(best.form, tuple(map(_shifted, best.parts)))
        fillings = [start.with_part(hole, part) for part in parts for start in (best, loose)]
        self._keep(self._refitted(fillings))

    def _wanted(self, filling: Filling, hole: int) -> Table | None:
        """The hole's arguments, and its values after a Newton step towards the data."""
        form, X, y = filling.form, self.table.X, self.table.y
        inputs = self._inputs(filling, hole)
        opened = form._replace(frame=substituted(form.frame, {form.width + hole: OPEN}))
        frame = opened.filled(filling.parts)
        with np.errstate(all="ignore"):
            target = Hole(frame, (), X, evaluate(filling.parts[hole], inputs))
            weight = self.scorer.rows.weight * abs(target.slope())
            values = target.corrected(y).values
        usable = (weight > 1e-100 * weight.max()) & np.isfinite([weight, *inputs.T, values]).all(0)
        if usable.sum() < MIN_ROWS:
            return None
        table = Table.of(inputs[usable], values[usable])
        return replace(table, weight=weight[usable] / weight[usable].max())

    def _keep(self, fillings: list[Filling]) -> None:
        self.found += fillings
        for filling in sorted(fillings, key=lambda filling: filling.length)[:POLISHED]:
            while simpler := next(self._simpler(filling), None):
                self.found.append(filling := simpler)
            if filling.length < self.best.length:
                self.best = filling
                self.improved(filling.formula)

    def _simpler(self, filling: Filling) -> Iterator[Filling]:
        """The best of each round of simplifications that shortens the description."""
        exact = filling.loss <= self.describer.floor
        for hole, current in enumerate(filling.parts if filling.loss < math.inf else ()):
            rows = Rows.of(self._inputs(filling, hole), self.table.y)
            for parts in Simplifier(rows)(current, exact):
                parts = parts[: self.budget.afford(len(parts))]
                tried = self._refitted([filling.with_part(hole, part) for part in parts])
                best = min(tried, key=lambda other: other.length, default=filling)
                if best.length < filling.length - LEAST_GAIN:
                    yield best

    def _refitted(self, fillings: Sequence[Filling]) -> list[Filling]:
        rows, labelled = len(self.table.y), [filling.labelled() for filling in fillings]
        wholes, losses = self.scorer.refit_named([f.formula for f in labelled], REFIT.on(rows))
        return [
            f.following(whole)._replace(loss=loss, length=self.describer.length(whole, loss, rows))
            for f, whole, loss in zip(labelled, wholes, losses.tolist(), strict=True)
        ]

    def _front(self) -> list[Filling]:
        """Those that are more accurate than all simpler ones."""
        ordered = sorted(self.found, key=lambda filling: self.describer.form(filling.formula))
        return improving(ordered, lambda filling: filling.loss, step=0.5)

    def _reweigh(self) -> None:
        if self.describer.floor < self.best.loss < math.inf:
            self._weigh(likeliest_weights(self.table.y, evaluate(self.best.formula, self.table.X)))
            self.best, *self.found = self._refitted([self.best, *self._front()])

    def _weigh(self, weight: Array) -> None:
        table, config = self.table, self.scout.config
        rows = Rows.of(table.X, table.y, weight if table.weight is None else table.weight)
        self.scorer = Scorer(rows, config.threads)
        self.describer = Describer.of(rows, None, config.search.max_size)


def _level(width: int) -> Formula:
    return Constant(1.0)


def _plane(width: int) -> Formula:
    slopes = (apply(MUL, Constant(1.0), Variable(j)) for j in range(width))
    return fold(chained(ADD, [*slopes, Constant(1.0)]))


def _power_law(width: int) -> Formula:
    return PowerLaw(Constant(1.0), tuple(Factor(j, Constant(1.0)) for j in range(width)))


def _shifted(part: Formula) -> Formula:
    return fold(apply(ADD, apply(MUL, Constant(1.0), part), Constant(0.0)))

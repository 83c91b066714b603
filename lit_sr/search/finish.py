"""From the archive to the answer: polish, refit on all rows, tidy, and choose."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import scipy.optimize

from lit_sr.budget import Budget
from lit_sr.data.constant_units import constant_units
from lit_sr.data.noise import likeliest_weights, relative_weights
from lit_sr.data.table import Table
from lit_sr.errors import InputError
from lit_sr.expression.formula import (
    Array,
    Constant,
    Formula,
    decimals,
    evaluate,
    r_squared,
    with_coefficients,
)
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import MEASURE, Scorer
from lit_sr.expression.symbolic import signed_symbols, size, tidy, to_sympy, write
from lit_sr.expression.text import identifiers, parse
from lit_sr.expression.uncertainty import Uncertainty
from lit_sr.result import Equation, Quality
from lit_sr.search.archive import SETTLE, Archive
from lit_sr.search.contenders import BRIEF, FRONT_STEP, contenders
from lit_sr.search.description import Describer
from lit_sr.search.refinement.residuals import is_noise
from lit_sr.search.shortest import ByDescription

SETTLING = 20_000  # Row-steps. A small table's fits can afford to converge.


class Answer(NamedTuple):
    best: Equation
    verdict: Quality
    front: tuple[Equation, ...]


def as_sampled(archive: Archive, table: Table, tested: slice) -> Answer:
    """The archive's formulas as they are, measured on the rows that are `tested`."""
    constant = Constant(float(np.mean(archive.scorer.rows.y)))
    formulas = dict.fromkeys([archive.best.formula, *reversed(archive.front()), constant])
    found = [(f, entry) for f in formulas if (entry := equation(f, table, tested))]
    formula, best = found[0]
    front = _front([entry for _, entry in found], best)
    return Answer(best, _verdict(formula, Scorer(Rows.of(table.X, table.y))), front)


def finish(archive: ByDescription, table: Table) -> Answer:
    """The shortest description of `table`, whose rows are in random order."""
    budget, weight = archive.budget, _weights(archive, table)
    rows = Rows.of(table.X, table.y, weight, archive.scorer.rows.units)
    scorer, describer = replace(archive.scorer, rows=rows), Describer.of(rows, table.dimensions)
    with budget.holding_back(writing_seconds(table, budget), 0):
        formulas = contenders(archive, scorer, describer)

    settle = SETTLE._replace(iterations=SETTLE.iterations + SETTLING // len(table.y))
    formulas, losses = scorer.refit(formulas, settle)
    lengths = [describer.length(*pair, len(table.y)) for pair in zip(formulas, losses, strict=True)]
    formulas = [formulas[i] for i in np.argsort(lengths, kind="stable") if lengths[i] < math.inf]
    if not archive.exact:
        formulas, _ = scorer.refit([with_coefficients(f, _released) for f in formulas], settle)

    def written(formulas: list[Formula], scorer: Scorer) -> Iterator[Equation]:
        """Tidying a long formula takes a while. Out of time, the front does without."""
        for formula in formulas:
            if budget.elapsed < budget.seconds or describer.form(formula) < BRIEF:
                found = filter(None, [equation(formula, table)])
                yield from (_with_uncertainty(entry, table, scorer) for entry in found)

    winner, best = next((f, entry) for f in formulas if (entry := equation(f, table)))
    best, verdict = _with_uncertainty(best, table, scorer), _verdict(winner, scorer)
    rivals = [] if verdict == "exact" else [*written([f for f in formulas if f != winner], scorer)]
    # Unless the weights are the user's, runners-up also minimise the plain loss that they show.
    if verdict == "exact" or (np.ptp(weight) and table.weight is None):
        plain = replace(scorer, rows=rows.weighted(np.ones(len(table.y))))
        others = [f for f in formulas if f != winner or verdict != "exact"]
        rivals += written(plain.refit(others, settle)[0], plain)
    if verdict == "exact":
        rivals = [entry for entry in rivals if entry.complexity < best.complexity]
    return Answer(best, verdict, _front(rivals, best))


def writing_seconds(table: Table, budget: Budget) -> float:
    """The time set aside to tidy the front and to measure it on every row."""
    return min(0.3 + 2e-6 * len(table.y), budget.seconds / 3)


def equation(formula: Formula, table: Table, rows: slice = slice(None)) -> Equation | None:
    """The formula tidied and measured as it will be read back. None if it cannot be written."""
    names = identifiers(table.names)
    expression = to_sympy(formula, signed_symbols(names, table.X))
    expected = evaluate(formula, table.X)
    tolerance = 1e-9 * (np.abs(expected) + np.abs(expected).mean())
    for form in (tidy(expression), expression):
        try:
            predicted = evaluate(parse(text := write(form), names), table.X)
        except InputError:  # sympy brought in something that formulas cannot hold, such as cot.
            continue
        with np.errstate(all="ignore"):
            if (np.abs(predicted - expected) <= tolerance).all():
                y, predicted = table.y[rows], predicted[rows]
                loss = float(np.mean((y - predicted) ** 2))
                units = constant_units(form, names, table.dimensions) if table.dimensions else ()
                return Equation(text, size(form), loss, r_squared(y, predicted), units)
    return None


def _weights(archive: ByDescription, table: Table) -> Array:
    if table.weight is not None:
        return table.weight
    predicted = evaluate(archive.best.formula, table.X)
    if archive.exact or not np.isfinite(predicted).all():
        return relative_weights(table.y)
    return likeliest_weights(table.y, predicted)


@np.errstate(all="ignore")
def _with_uncertainty(entry: Equation, table: Table, scorer: Scorer) -> Equation:
    """For the constants as they are written, which were fitted with `scorer`'s weights."""
    formula, weight = parse(entry.formula, identifiers(table.names)), scorer.rows.weight
    predicted, freedom = evaluate(formula, table.X), len(table.y) - decimals(formula)
    covariance = scorer.covariance(formula)
    if freedom < 1 or not np.isfinite(covariance).all():
        return entry
    sigma = np.linalg.norm(weight * (table.y - predicted)) / np.sqrt(freedom) / weight
    sizes = np.abs(predicted) / (top := np.abs(predicted).max() or 1.0)
    design = np.column_stack([np.ones(len(sigma)), sizes]) * (weight / weight.max())[:, None]
    (absolute, relative), _ = scipy.optimize.nnls(design, sigma * weight / weight.max())
    noise = float(absolute), float(relative / top)
    return replace(
        entry, uncertainty=Uncertainty(tuple(map(tuple, covariance.tolist())), freedom, noise)
    )


def _released(number: Constant) -> Constant:
    """That 2*pi fits noisy data speaks for the form around it, but the number may be 6.3."""
    return number if abs(number.value) in (0, 1) else Constant(number.value)


def _verdict(formula: Formula, scorer: Scorer) -> Quality:
    [loss] = scorer.refit([formula], MEASURE)[1]
    if Describer.of(scorer.rows).is_exact(formula, loss):
        return "exact"
    return "noise" if is_noise(formula, scorer.rows) else "approximation"


def _front(equations: Iterable[Equation], best: Equation) -> tuple[Equation, ...]:
    front: list[Equation] = []
    ordered = sorted({best, *equations}, key=lambda e: (e.complexity, e != best, e.loss, e.formula))
    for entry in ordered:
        if not front or entry == best or entry.loss < FRONT_STEP * front[-1].loss:
            front.append(entry)
    return tuple(front)

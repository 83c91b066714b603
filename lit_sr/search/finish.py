"""From the archive to the answer: polish, refit on all rows, tidy, and choose."""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lit_sr.budget import Budget
from lit_sr.data.constant_units import constant_units
from lit_sr.data.noise import likeliest_weights, relative_weights
from lit_sr.data.table import Table
from lit_sr.errors import InputError
from lit_sr.expression.formula import (
    Constant,
    Formula,
    columns,
    evaluate,
    exactly,
    r_squared,
    with_coefficients,
)
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import FINAL, MEASURE, Scorer
from lit_sr.expression.symbolic import signed_symbols, size, tidy, to_sympy, write
from lit_sr.expression.text import identifiers, parse
from lit_sr.result import Equation, Quality
from lit_sr.search.archive import SETTLE, Archive
from lit_sr.search.description import Describer
from lit_sr.search.polish import Candidate, Polisher
from lit_sr.search.refinement.averaging import Averaged, loudest_first
from lit_sr.search.refinement.edits import loosened
from lit_sr.search.refinement.residuals import is_noise
from lit_sr.search.shortest import ByDescription

POLISH_ROWS = 2000  # More are averaged.
RUNNERS_UP = 3  # Elites polished for the front when the law is exact. Otherwise, twice that.
LONGEST_FRONT = 12
SETTLING = 20_000  # Row-steps. A small table's fits can afford to converge.
BRIEF = 40.0  # Nats.
FRONT_STEP = 0.95  # To be on the front, a formula must cut the loss of all simpler ones to this.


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
    scorer = Scorer(Rows.of(table.X, table.y))
    [loss] = scorer.refit([formula], MEASURE)[1]
    front = _front([entry for _, entry in found], best)
    return Answer(best, _verdict(formula, loss, scorer.rows), front)


def finish(archive: ByDescription, table: Table) -> Answer:
    """The shortest description of `table`, whose rows are in random order."""
    weight = relative_weights(table.y)
    predicted = evaluate(archive.best.formula, table.X)
    if not archive.exact and np.isfinite(predicted).all():
        weight = likeliest_weights(table.y, predicted)
    scorer = Scorer(
        Rows.of(table.X, table.y, weight, archive.scorer.rows.units), archive.scorer.threads
    )
    describer = Describer.of(scorer.rows, table.dimensions)

    with archive.budget.holding_back(writing_seconds(table, archive.budget), 0):
        formulas = _contenders(archive, scorer, describer)
    if not archive.exact:  # Few noisy rows would fit many a plain number. Their mean is the answer.
        formulas = [formula for formula in formulas if columns(formula)]
    constant = exactly(0) if describer.breaches(Constant(1.0)) else Constant(float(table.y[0]))
    allowed = [formula for formula in formulas if not describer.breaches(formula)]
    formulas, losses = scorer.refit([constant, *allowed], SETTLE)
    lengths = [describer.length(*pair, len(table.y)) for pair in zip(formulas, losses, strict=True)]
    settle = SETTLE._replace(iterations=SETTLE.iterations + SETTLING // len(table.y))
    if not archive.exact:
        formulas, losses = scorer.refit([with_coefficients(f, _released) for f in formulas], settle)
    written: list[tuple[int, Equation]] = []
    for i in np.argsort(lengths, kind="stable").tolist():
        # Tidying a long formula takes a while. Out of time, the front does without long runners-up.
        late = written and archive.budget.elapsed > archive.budget.seconds
        wanted = math.isfinite(lengths[i]) and not (late and describer.form(formulas[i]) > BRIEF)
        if wanted and (found := equation(formulas[i], table)):
            written.append((i, found))
    winner, best = written[0]
    verdict = _verdict(formulas[winner], losses[winner], scorer.rows)
    rivals = [entry for _, entry in written]
    if np.ptp(weight):  # The runners-up may also minimise the plain loss that they show.
        plain = replace(scorer, rows=scorer.rows.weighted(np.ones(len(table.y))))
        refitted = plain.refit([formulas[i] for i, _ in written], settle)[0]
        rivals += filter(None, (equation(formula, table) for formula in refitted))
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


def _released(number: Constant) -> Constant:
    """That 2*pi fits noisy data speaks for the form around it, but the number may be 6.3."""
    return number if abs(number.value) in (0, 1) else Constant(number.value)


def _verdict(formula: Formula, loss: float, rows: Rows) -> Quality:
    if Describer.of(rows).is_exact(formula, loss):
        return "exact"
    return "noise" if is_noise(formula, rows) else "approximation"


def _contenders(archive: ByDescription, scorer: Scorer, describer: Describer) -> list[Formula]:
    """Of all that polishing yields, the formulas that are the most accurate for their size."""
    rows, form, best = len(scorer.rows.y), describer.form, archive.best.formula
    if archive.exact:
        rows = min(rows, FINAL.rows)
    elif rows > POLISH_ROWS and np.isfinite(evaluate(best, scorer.rows.x.T)).all():
        ordered = loudest_first(scorer.rows, best, np.random.default_rng(0))
        scorer = Averaged.of(replace(scorer, rows=ordered), best)
    polisher = Polisher(scorer, rows, archive.budget, describer)
    ranked = sorted([archive.best, *archive.polished], key=lambda candidate: candidate.length)
    polished = [candidate.formula for candidate in ranked]
    found = list(polisher.polish(polished[0]))
    simpler = [f for f in archive.front() if form(f) < form(polished[0])]
    spaced = simpler[:: -1 - len(simpler) // (2 * RUNNERS_UP)]
    for formula in simpler[:RUNNERS_UP] if archive.exact else spaced:
        if not archive.budget.spent:
            found += polisher.polish(formula)
    shortest = sorted(found, key=lambda candidate: candidate.length)[:2]
    if not archive.exact:  # The front goes on past the answer, with formulas that may overfit.
        longer = [f for f in archive.front() if form(f) > form(polished[0])]
        rivals = polisher.refitted([loosened(shortest[0].formula, []), *longer])
        found += [c for c in rivals if c.length < shortest[0].length + min(BRIEF, 3 * rows)]
    for smaller in polisher.shorten(shortest[0]):
        found += polisher.polish(smaller.formula)

    ceiling, kept = 2 * form(shortest[0].formula) + BRIEF, list[Candidate]()
    for candidate in sorted(found, key=lambda candidate: form(candidate.formula)):
        improves = not kept or candidate.loss < FRONT_STEP * kept[-1].loss
        if improves and form(candidate.formula) <= ceiling:
            kept.append(candidate)
    thinned = kept[:: math.ceil(len(kept) / LONGEST_FRONT) or 1]
    return list(dict.fromkeys([*polished[:2], *(c.formula for c in shortest + thinned)]))


def _front(equations: Iterable[Equation], best: Equation) -> tuple[Equation, ...]:
    front: list[Equation] = []
    ordered = sorted({best, *equations}, key=lambda e: (e.complexity, e != best, e.loss, e.formula))
    for entry in ordered:
        if not front or entry == best or entry.loss < FRONT_STEP * front[-1].loss:
            front.append(entry)
    return tuple(front)

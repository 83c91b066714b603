"""The ways to make a formula simpler. Each keeps its value roughly, for a refit to restore."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from lit_sr.expression.exact import recognise
from lit_sr.expression.folding import fold
from lit_sr.expression.formula import (
    Apply,
    Array,
    Constant,
    Factor,
    Formula,
    PowerLaw,
    apply,
    coefficient_places,
    columns,
    constants,
    evaluate,
    exactly,
    paths,
    replaced,
    with_coefficients,
    with_constants,
)
from lit_sr.expression.operators import POW
from lit_sr.expression.regrouping import regrouped
from lit_sr.expression.rows import Rows

# (denominator, distance): all the exponents this close to such a fraction are snapped together.
SWEEPS = ((12, 1e-6), (2, 0.03), (1, 0.12), (1, 0.5))
PLAIN = np.array([1, 2, 1 / 2, 3, 1 / 3, 4, 1 / 4, np.pi, 1 / np.pi, 2 * np.pi, 0.5 / np.pi])
ROUNDINGS = ((PLAIN[:1], 0.2), (PLAIN, 0.05))  # Likewise, with distances as shares.
PROBE_ROWS = 64


@dataclass(frozen=True)
class Simplifier:
    """Proposes simpler neighbours of a formula."""

    rows: Rows

    def __call__(self, formula: Formula, exact: bool) -> Iterator[list[Formula]]:
        """Rounds of proposals, the boldest first, so that a caller can stop at one that helps.

        Numbers such as sqrt(3)/5 are only proposed for an `exact` formula: noise would fit many.
        """
        for proposals in (
            chain(self.sweeps(formula), _at_each_node(formula, self._shrink)),
            _at_each_node(formula, self._snap_one),
            _fix_numbers(formula, exact),
            map(_recognised if exact else fold, _at_each_node(formula, regrouped)),
        ):
            distinct = dict.fromkeys(map(fold, proposals))
            yield [proposal for proposal in distinct if proposal != formula]

    def sweeps(self, formula: Formula) -> Iterator[Formula]:
        """With the exponents near simple fractions snapped, ever more boldly, and coefficients."""
        swept = [self._sweep(formula, *sweep) for sweep in SWEEPS]
        yield from swept
        yield from (_rounded(swept[1], *rounding) for rounding in ROUNDINGS)

    def _shrink(self, node: Formula) -> Iterator[Formula]:
        if isinstance(node, Apply):
            yield from node.arguments
            if isinstance(inner := node.arguments[0], Apply) and len(inner.arguments) == 1:
                yield from inner.arguments  # Two functions may undo each other, as in sqrt(u**2).
            yield from self._stand_ins(node)
        elif isinstance(node, PowerLaw):
            yield self._with_exponents(node, dict.fromkeys(columns(node), 0.0))
            yield self._sweep(node, 1, 0.5)

    def _snap_one(self, node: Formula) -> Iterator[Formula]:
        if isinstance(node, PowerLaw):
            for factor in node.factors:
                for exponent in _simpler_exponents(factor.exponent):
                    yield self._with_exponents(node, {factor.column: exponent})
            plain = (f._replace(odd=f.exponent.value % 2 == 1) for f in node.factors)
            yield node._replace(factors=tuple(plain))

    def _stand_ins(self, node: Apply) -> Iterator[Formula]:
        """The constant and the power law that come closest to a subformula."""
        x, log_x = self.rows.x[:, :PROBE_ROWS], self.rows.log_x[:, :PROBE_ROWS]
        values = evaluate(node, x.T)
        if not np.isfinite(values).all():
            return
        yield Constant(float(np.median(values)))
        used = sorted(columns(node))
        if used and x[used].all() and ((values > 0).all() or (values < 0).all()):
            design = np.column_stack([log_x[used].T, np.ones(len(values))])
            *slopes, intercept = np.linalg.lstsq(design, np.log(np.abs(values)))[0].tolist()
            factors = tuple(map(Factor, used, map(Constant, slopes), strict=True))
            yield PowerLaw(Constant(math.copysign(_exp(intercept), values[0])), factors)

    def _sweep(self, formula: Formula, denominator: int, distance: float) -> Formula:
        if isinstance(formula, Apply):
            *others, last = (self._sweep(a, denominator, distance) for a in formula.arguments)
            if formula.operator is POW and isinstance(last, Constant):
                nearest = round(last.value * max(denominator, 2)) / max(denominator, 2)
                last = exactly(nearest) if abs(nearest - last.value) <= distance else last
            return apply(formula.operator, *others, last)
        if not isinstance(formula, PowerLaw):
            return formula
        snapped = {
            factor.column: nearest
            for factor in formula.factors
            for nearest in [round(factor.exponent.value * denominator) / denominator]
            if factor.exponent.free and abs(nearest - factor.exponent.value) <= distance
        }
        return self._with_exponents(formula, snapped)

    def _with_exponents(self, law: PowerLaw, exponents: dict[int, float]) -> Formula:
        """Fix some exponents, and keep the power law's value in the middle of the data."""
        coefficient, factors = law.coefficient, []
        for factor in law.factors:
            if factor.column not in exponents:
                factors.append(factor)
                continue
            exponent = exponents[factor.column]
            scale = _exp((factor.exponent.value - exponent) * self.rows.centre[factor.column])
            coefficient = Constant(coefficient.value * scale)
            if exponent != 0:
                factors.append(Factor(factor.column, exactly(exponent), factor.odd))
        return PowerLaw(coefficient, tuple(factors)) if factors else coefficient


def released(formula: Formula) -> Formula:
    """That 2*pi fits noisy data speaks for the form around it, but the number may be 6.3."""

    def free(number: Constant) -> Constant:
        was_snapped = abs(number.value) not in (0, 1) and recognise(number.value)
        return Constant(number.value) if was_snapped else number

    return with_coefficients(formula, free)


def _at_each_node(
    formula: Formula, edits: Callable[[Formula], Iterator[Formula]]
) -> Iterator[Formula]:
    return (replaced(formula, path, new) for path, node in paths(formula) for new in edits(node))


def _simpler_exponents(exponent: Constant) -> set[float]:
    if not exponent.free:
        return {0.0}
    return {0.0, *(round(exponent.value * q) / q for q in (1, 2, 3))}


def _fix_numbers(formula: Formula, exact: bool) -> Iterator[Formula]:
    """Each fitted number as a plain one. If `exact`, also each and all as they are recognised."""
    numbers, places = list(constants(formula)), coefficient_places(formula)
    for i, (number, is_coefficient) in enumerate(zip(numbers, places, strict=True)):
        if not number.free:
            continue
        options = [math.copysign(1, number.value)] + [_nearest(number.value)] * is_coefficient
        if exact and (known := recognise(number.value)):
            options.append(known.value)
        for option in dict.fromkeys(options):
            yield with_constants(formula, iter([*numbers[:i], exactly(option), *numbers[i + 1 :]]))
    if exact:
        yield _recognised(formula)


def _rounded(formula: Formula, plain: Array, distance: float) -> Formula:
    def nearest(number: Constant) -> Constant:
        near = _nearest(number.value, plain)
        return exactly(near) if number.free and abs(number.value / near - 1) < distance else number

    return with_coefficients(formula, nearest)


def _nearest(value: float, plain: Array = PLAIN) -> float:
    return math.copysign(plain[np.abs(min(abs(value), 1e9) / plain - 1).argmin()], value)


def _recognised(formula: Formula) -> Formula:
    """With every number fixed that is a fraction, a root or a multiple of pi."""
    numbers = constants(formula := fold(formula))
    known = (exactly(e.value) if (e := recognise(n.value)) else n for n in numbers)
    return with_constants(formula, known)


def _exp(x: float) -> float:
    return math.exp(min(x, 700))

"""Merge what is redundant in a formula, without changing its value."""

import math
from collections.abc import Iterator

import numpy as np

from lit_sr.expression.exact import recognise
from lit_sr.expression.formula import (
    Apply,
    Constant,
    Factor,
    Formula,
    PowerLaw,
    Variable,
    apply,
    chained,
    exactly,
)
from lit_sr.expression.operators import (
    ADD,
    DIV,
    EXP,
    INVERSE,
    MUL,
    NEG,
    POW,
    SQRT,
    SQUARE,
    SUB,
    Operator,
)

ZERO, ONE = exactly(0), exactly(1)
_POWERS = {exactly(2): SQUARE, exactly(0.5): SQRT, exactly(-1): INVERSE}


def fold(formula: Formula) -> Formula:
    """Evaluate constant parts, drop zeros and ones, and make each product's leaves one power law.

    A merged number is free if any of its sources was.
    """
    if isinstance(formula, PowerLaw):
        return _merge([(formula, 1)])
    if not isinstance(formula, Apply):
        return formula
    operator, arguments = formula.operator, tuple(map(fold, formula.arguments))
    numbers = [argument for argument in arguments if isinstance(argument, Constant)]
    if len(numbers) == len(arguments):
        with np.errstate(all="ignore"):
            value = float(operator.numpy(*(number.value for number in numbers)))
        return Constant(value, any(number.free for number in numbers))
    first, last = arguments[0], arguments[-1]
    if operator in (ADD, SUB):
        return _sum(list(chain_terms(Apply(operator, arguments))))
    if operator is POW and last == ONE:
        return first
    if operator is POW and isinstance(last, Constant) and last in _POWERS:
        return fold(apply(_POWERS[last], first))
    if operator is POW and isinstance(first, Constant) and _is_power_of_e(first.value):
        return fold(apply(EXP, apply(MUL, Constant(math.log(first.value), first.free), last)))
    if operator is POW and isinstance(last, Constant) and _is_whole_power(first, last):
        return _merge([(first, last.value)])
    if operator is SQUARE and not isinstance(first, Apply):
        return _merge([(first, 2)])
    if operator is SQRT and isinstance(first, PowerLaw) and first.coefficient.value > 0:
        return _merge([(first, 0.5)])
    terms = first.arguments if isinstance(first, Apply) and first.operator is ADD else ()
    if operator is EXP and any(isinstance(term, Constant) for term in terms):
        return fold(apply(MUL, *(apply(EXP, term) for term in terms)))
    if operator in (MUL, DIV, NEG, INVERSE):
        return _product(list(chain_factors(Apply(operator, arguments))))
    return Apply(operator, arguments)


def _is_whole_power(base: Formula, power: Constant) -> bool:
    return not isinstance(base, Apply) and not power.free and power.value.is_integer()


def _is_power_of_e(value: float) -> bool:
    return value > 0 and recognise(value) is None and recognise(math.log(value)) is not None


def chain_terms(formula: Formula, sign: int = 1) -> Iterator[tuple[Formula, int]]:
    """The terms of a chain of sums and differences, each with its sign."""
    if isinstance(formula, Apply) and formula.operator in (ADD, SUB):
        yield from chain_terms(formula.arguments[0], sign)
        yield from chain_terms(formula.arguments[1], -sign if formula.operator is SUB else sign)
    else:
        yield formula, sign


def rechained(
    first: Formula, pieces: list[tuple[Formula, int]], direct: Operator, inverse: Operator
) -> Formula:
    """Undoes `chain_terms` or `chain_factors`: `first`, joined to each piece by its sign."""
    for piece, sign in pieces:
        first = apply(direct if sign > 0 else inverse, first, piece)
    return first


def _sum(terms: list[tuple[Formula, int]]) -> Formula:
    """Leaves that differ only in their coefficients become one."""
    alike: dict[object, Formula] = {}
    for place, (term, sign) in enumerate(terms):
        if isinstance(term, Apply):
            alike[place] = term if sign > 0 else _product(list(chain_factors(apply(NEG, term))))
            continue
        number, factors = _as_power_law(term)
        old = _as_power_law(alike.get(factors, ZERO))[0]
        total = Constant(old.value + sign * number.value, old.free or number.free)
        alike[factors] = ZERO if total == ZERO else PowerLaw(total, factors) if factors else total
    kept = [term for term in alike.values() if term != ZERO]
    return chained(ADD, kept) if kept else ZERO


def chain_factors(formula: Formula, power: int = 1) -> Iterator[tuple[Formula, int]]:
    """The terms of a chain of products and quotients, each with its power, 1 or -1."""
    if not isinstance(formula, Apply) or formula.operator not in (MUL, DIV, NEG, INVERSE):
        yield formula, power
        return
    *others, last = formula.arguments
    if formula.operator is NEG:
        yield exactly(-1), 1
    for other in others:
        yield from chain_factors(other, power)
    yield from chain_factors(last, -power if formula.operator in (DIV, INVERSE) else power)


def _product(factors: list[tuple[Formula, int]]) -> Formula:
    leaf = _merge([(term, power) for term, power in factors if not isinstance(term, Apply)])
    above = [term for term, power in factors if isinstance(term, Apply) and power > 0]
    below = [term for term, power in factors if isinstance(term, Apply) and power < 0]
    top: list[Formula] = [*above] if above and leaf == ONE else [leaf, *above]
    return chained(DIV, [chained(MUL, top), *below])


def _merge(leaves: list[tuple[Formula, float]]) -> Formula:
    """The product of leaves, each raised to a power, as one leaf."""
    coefficient, merged = ONE, dict[int, Factor]()
    for leaf, power in leaves:
        number, factors = _as_power_law(leaf)
        value = coefficient.value * _raised(number.value, power)
        coefficient = Constant(value, coefficient.free or number.free)
        for factor in factors:
            if power == 1 and factor.column not in merged:  # By far the most common case.
                merged[factor.column] = factor
                continue
            old = merged.get(factor.column, Factor(factor.column, ZERO))
            exponent = Constant(
                old.exponent.value + power * factor.exponent.value,
                old.exponent.free or factor.exponent.free,
            )
            odd = old.odd != (factor.odd and math.fmod(abs(power), 2) == 1)
            merged[factor.column] = Factor(factor.column, exponent, odd)
    kept = tuple(f for _, f in sorted(merged.items()) if f.exponent != ZERO or f.odd)
    return PowerLaw(coefficient, kept) if kept else coefficient


def _raised(number: float, power: float) -> float:
    try:
        return math.pow(number, power)
    except ValueError, OverflowError:
        return math.nan


def _as_power_law(leaf: Formula) -> tuple[Constant, tuple[Factor, ...]]:
    if isinstance(leaf, Variable):
        return ONE, (Factor(leaf.column, ONE, odd=True),)
    if isinstance(leaf, PowerLaw):
        return leaf.coefficient, leaf.factors
    assert isinstance(leaf, Constant)
    return leaf, ()


def printed_size(formula: Formula) -> int:
    """A folded formula's operations and operands as sympy counts them, without asking sympy."""
    if isinstance(formula, Apply) and formula.operator in (ADD, SUB):
        return 1 + sum(printed_size(term) for term, _ in chain_terms(formula))
    sizes = []
    for part, power in chain_factors(formula):
        if isinstance(part, Apply):
            raised = part.operator in (SQUARE, SQRT)
            inverted = power < 0 and not (raised or part.operator is POW)
            sizes.append(1 + raised + 2 * inverted + sum(map(printed_size, part.arguments)))
        else:
            number, factors = _as_power_law(part)
            sizes += [1] * (number != ONE) + [1 if f.exponent == ONE else 3 for f in factors]
    return max(sum(sizes) + (len(sizes) > 1), 1)

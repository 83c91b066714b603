"""Where a formula is undefined, short of the rows that it was fitted on. Found by probing."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from lit_sr.expression.formula import (
    Apply,
    Array,
    Constant,
    Formula,
    PowerLaw,
    Variable,
    apply,
    columns,
    evaluate,
    exactly,
    walk,
)
from lit_sr.expression.operators import (
    ABS,
    ADD,
    COS,
    DIV,
    INVERSE,
    LOG,
    MUL,
    POW,
    SQRT,
    SQUARE,
    SUB,
)

PROBES, CANCELLED = 4096, 1e-6
ON_AN_EDGE = 0.3  # How often a probe's coordinate is at an end of its range, or at 0.


class Hazard(NamedTuple):
    """The formula has no value where `part` stands in this relation to zero."""

    part: Formula
    relation: Literal["=", "<"]

    def occurs(self, X: Array) -> bool:
        """On the rows or, since a part that has both signs passes through zero, between them."""
        values = evaluate(self.part, X)
        if self.relation == "<":
            return bool((values < 0).any())
        touches: Array | float = 0.0  # 1 + cos(x) reaches zero, but no probe will be right there.
        if isinstance(self.part, Apply) and self.part.operator in (ADD, SUB):
            touches = CANCELLED * np.abs(evaluate(self.part.arguments[1], X))
        return bool((values <= touches).any() and (values >= -touches).any())


def has_pole(formula: Formula, X: Array) -> bool:
    """Whether it divides by something that has both signs on these rows."""
    return any(hazard.relation == "=" and hazard.occurs(X) for hazard in _hazards(formula))


def undefined_within(formula: Formula, low: Array, high: Array) -> list[Hazard]:
    """What leaves it without a value somewhere in the box from `low` to `high`."""
    if not (hazards := dict.fromkeys(_hazards(formula))):
        return []
    random, shape = np.random.default_rng(0), (PROBES, len(low))
    edges = np.choose(random.integers(3, size=shape), [low, high, np.clip(0, low, high)])
    inside = low + random.random(shape) * (high - low)
    probes = np.where(random.random(shape) < ON_AN_EDGE, edges, inside)
    return [hazard for hazard in hazards if hazard.occurs(probes)]


def _hazards(formula: Formula) -> Iterator[Hazard]:
    for node in walk(formula):
        if isinstance(node, PowerLaw):
            yield from (
                Hazard(Variable(f.column), "=") for f in node.factors if f.exponent.value < 0
            )
        if not isinstance(node, Apply):
            continue
        operator, first, last = node.operator, node.arguments[0], node.arguments[-1]
        power = _number(last) if operator is POW else 1.0
        if operator in (DIV, INVERSE, LOG):
            yield from _zeros(last)
        if power < 0:
            yield from _zeros(first)
        if operator in (SQRT, LOG) or not power.is_integer():
            yield Hazard(first, "<")
        if operator.name == "tan":
            yield Hazard(apply(COS, first), "=")
        if operator.name in ("asin", "acos"):
            yield Hazard(apply(SUB, exactly(1), apply(ABS, first)), "<")


def _zeros(part: Formula) -> Iterator[Hazard]:
    """A product is zero where a factor is. A square is, without changing its sign."""
    match part:
        case Apply(operator, arguments) if operator in (MUL, SQUARE, SQRT, ABS):
            for argument in arguments:
                yield from _zeros(argument)
        case Apply(operator, (first, last)) if operator is DIV or (
            operator is POW and _number(last) > 0
        ):
            yield from _zeros(first)
        case Apply() | PowerLaw() | Variable() if columns(part):
            yield Hazard(part, "=")


def _number(exponent: Formula) -> float:
    """NaN if it varies."""
    if isinstance(exponent, Constant):
        return exponent.value
    return np.nan if columns(exponent) else float(evaluate(exponent, np.zeros((1, 0)))[0])

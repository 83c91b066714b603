"""One plain power of one term, times a monomial: the rivals of a formula that fits closely.

With its exponents fitted, almost any term would do. So they are rounded before terms are compared.
"""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from lit_sr.expression.folding import fold
from lit_sr.expression.formula import (
    Array,
    Constant,
    Formula,
    Variable,
    apply,
    evaluate,
    exactly,
    substituted,
)
from lit_sr.expression.operators import ADD, LOG, MUL, POW, Operator
from lit_sr.search.description import COLUMN
from lit_sr.search.relations.holes import Hole
from lit_sr.search.relations.linear import combination, power_product
from lit_sr.search.terms import Terms

POWERS = np.array([-4, -3, -2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2, 3, 4])
KEPT = 8  # Of the terms that are the most accurate for their nats.
SCALES = np.outer([1, -1], np.geomspace(0.02, 50, 32)).ravel()  # Of an atom's typical size.
SCALED_POWERS, SCALED_KEPT = (1, -1, 2, -2, 0.5, -0.5), 25


def plain_powers(hole: Hole, weight: Array, terms: Terms) -> Iterator[Formula]:
    fit = _LogFit(hole, weight)
    logs = fit.logs(terms.values)
    across = logs - logs @ fit.solve @ fit.basis
    best = across @ fit.target / np.einsum("ij,ij->i", across, across)
    powers = POWERS[np.searchsorted((POWERS[1:] + POWERS[:-1]) / 2, best)]
    exponents, errors = fit.rest(powers[:, None] * logs)

    nats = terms.costs + COLUMN * (np.abs(powers) != 1) + np.abs(np.log(np.abs(powers)))
    order = np.lexsort((errors, nats))
    records = np.minimum.accumulate(errors[order])
    for k in order[np.diff(records, prepend=np.inf) < -0.3 * records][-KEPT:]:
        yield fit.written(powers[k], terms.formula(k), exponents[k])


def scaled_powers(hole: Hole, weight: Array, shapes: Sequence[Formula]) -> Iterator[Formula]:
    """Likewise for each shape f(c*u) in the hole's one atom u, and as a + b*f(c*u).

    A grid gives c its start.
    """
    [atom], fit = hole.atoms, _LogFit(hole, weight)
    u = evaluate(atom, hole.X)
    scales = SCALES / np.median(np.abs(u))
    values = Terms.of(shapes, np.outer(scales, u).reshape(-1, 1)).values.reshape(-1, len(u))

    def leaders(errors: Array) -> Iterator[tuple[int, Formula]]:
        starts = np.arange(len(shapes)) * len(scales) + errors.reshape(len(shapes), -1).argmin(1)
        starts = starts[errors[starts] < np.inf]
        for k in starts[np.argsort(errors[starts])[:SCALED_KEPT]]:
            argument = apply(MUL, Constant(float(scales[k % len(scales)])), atom)
            yield k, substituted(shapes[k // len(scales)], {0: argument})

    logs = fit.logs(values)
    for power in SCALED_POWERS:
        exponents, errors = fit.rest(power * logs)
        yield from (fit.written(power, term, exponents[k]) for k, term in leaders(errors))

    share = weight**2 / (weight @ weight)
    means, mean = values @ share, hole.values @ share
    centred, target = values - means[:, None], hole.values - mean
    slopes = centred @ (share * target) / (centred**2 @ share)
    errors = np.nan_to_num((target - slopes[:, None] * centred) ** 2 @ share, nan=np.inf)
    for k, term in leaders(errors):
        yield combination([(mean - slopes[k] * means[k], exactly(1)), (slopes[k], term)])


def shapes_of(operators: Collection[Operator]) -> list[Formula]:
    """Each function of u, u**2, 1/u and 1/u**2, give or take 1."""
    arguments = [fold(apply(POW, Variable(0), exactly(power))) for power in (1, 2, -1, -2)]
    functions = [operator for operator in operators if operator.arity == 1 and not operator.powers]
    bare = [*(apply(f, u) for f in functions for u in arguments), *arguments]
    shifted = [apply(ADD, shape, exactly(shift)) for shape in bare for shift in (1, -1)]
    return [*bare[: -len(arguments)], *shifted, *(apply(LOG, s) for s in shifted[-8::2])]


class _LogFit:
    """Least squares in logarithms, for the whole powers of the atoms that go with a factor."""

    def __init__(self, hole: Hole, weight: Array) -> None:
        self.hole, self.weight = hole, weight * np.abs(hole.values)
        self.atoms = [atom for atom in hole.atoms if evaluate(atom, hole.X).all()]
        self.basis = np.vstack([self.logs(Terms.of(self.atoms, hole.X).values), self.weight])
        self.solve, self.target = np.linalg.pinv(np.nan_to_num(self.basis)), self.logs(hole.values)

    def logs(self, values: Array) -> Array:
        return self.weight * np.log(np.abs(values))

    def rest(self, logs: Array) -> tuple[Array, Array]:
        """For each factor, the atoms' exponents and the squared error that they leave."""
        rest, weight = self.target - logs, self.weight
        exponents = np.round(rest @ self.solve[:, :-1])
        rest -= exponents @ self.basis[:-1]
        errors = np.einsum("ij,ij->i", rest, rest) - (rest @ weight) ** 2 / (weight @ weight)
        return exponents, np.nan_to_num(errors, nan=np.inf, posinf=np.inf)

    def written(self, power: float, term: Formula, exponents: Array) -> Formula:
        return power_product([(power, term), *zip(exponents, self.atoms, strict=True)], self.hole)

"""A linear combination of terms: which of them it needs, and how to write it."""

from collections.abc import Iterable

import numpy as np
import scipy.linalg

from lit_sr.expression.formula import Array, Constant, Formula, apply, chained, evaluate, exactly
from lit_sr.expression.operators import ABS, ADD, MUL, NEG, POW
from lit_sr.expression.programs import Indices
from lit_sr.search.relations.holes import Hole

SIGNIFICANT = 20.0  # Standard errors. A coefficient that is smaller is dropped.


def sparse_fit(terms: Array, target: Array) -> tuple[Indices, Array]:
    """Least squares, dropping the terms that do not matter: which are left, and their multiples."""
    norms = np.linalg.norm(terms, axis=1)
    used = np.flatnonzero((norms > 0) & (norms < np.inf))
    while len(used):
        design = terms[used].T / norms[used]
        q, r = np.linalg.qr(design)
        r[np.diag_indices(len(r))] += 1e-30
        inverse = scipy.linalg.solve_triangular(r, np.eye(len(r)), check_finite=False)
        solution = inverse @ (q.T @ target)
        error = np.std(target - design @ solution) + 1e-15 * np.abs(target).max()
        strength = np.nan_to_num(np.abs(solution) / np.linalg.norm(inverse, axis=1) / error)
        if strength.min() >= SIGNIFICANT or len(used) == 1:
            return used, solution / norms[used]
        # Of collinear terms all look weak, though one is needed. So at most half go at once.
        weakest = np.argsort(strength)[: 1 if len(used) < 20 else len(used) // 2]
        used = np.delete(used, weakest[strength[weakest] < SIGNIFICANT])
    return used, np.zeros(0)


def combination(multiples: Iterable[tuple[float, Formula]]) -> Formula:
    """The sum, with its coefficients left to be fitted, unless they are 1."""
    terms = (apply(MUL, Constant(float(c), free=c != 1), term) for c, term in multiples)
    return chained(ADD, [exactly(0), *terms])


def power_product(factors: Iterable[tuple[float, Formula]], hole: Hole) -> Formula:
    """The product of these powers, scaled to the hole. Exponents near a half are rounded."""
    shape = product(_power(base, exponent, hole.X) for exponent, base in factors if exponent)
    return combination([(np.median(hole.values / evaluate(shape, hole.X)), shape)])


def product(factors: Iterable[Formula]) -> Formula:
    return chained(MUL, [exactly(1), *factors])


def _power(base: Formula, exponent: float, X: Array) -> Formula:
    nearest = np.round(2 * exponent) / 2
    power = exactly(nearest) if abs(exponent - nearest) < 0.02 else Constant(float(exponent))
    negative = evaluate(base, X) < 0
    if power.value % 1 and negative.any():
        base = apply(NEG, base) if negative.all() else apply(ABS, base)
    return apply(POW, base, power)

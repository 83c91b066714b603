"""Dimensional analysis without units: the few monomials through which a formula depends on x.

If f is a power law times a function of some monomials, its logarithmic slopes are that law's
exponents plus combinations of the monomials' exponents. Their rank counts the monomials.
"""

import numpy as np
import scipy.linalg

from lit_sr.expression.formula import (
    Array,
    Factor,
    Formula,
    PowerLaw,
    Variable,
    columns,
    evaluate,
    exactly,
)

STEP, PROBE_ROWS = 1e-6, 64
STEADY = 0.04  # A slope that varies less is an exponent.
FAINT = 0.08  # Nor does one count that varies by this share of the most.
NEAR = 0.15  # To a multiple of a half, for an exponent to be rounded.


def monomial_groups(formula: Formula, X: Array) -> tuple[Formula, tuple[Formula, ...]] | None:
    """The power law and the monomials, if they are fewer than the formula's columns."""
    used, X = np.array(sorted(columns(formula))), X[:PROBE_ROWS]
    values = evaluate(formula, X)
    nudged = [evaluate(formula, X * (1 + STEP * (np.arange(X.shape[1]) == j))) for j in used]
    slopes = (np.reshape(nudged, (-1, len(X))) / values - 1).T / STEP
    slopes = slopes[np.abs(values) >= np.quantile(np.abs(values), 0.2)]  # They blow up at a zero.
    if len(slopes) < 2 * len(used) or not slopes.size or not np.isfinite(slopes).all():
        return None

    middle = np.median(slopes, axis=0)
    triangle, order = scipy.linalg.qr((slopes - middle) / len(slopes) ** 0.5, mode="r", pivoting=True)
    spread = np.abs(triangle.diagonal())
    rank = int(np.sum(spread > min(STEADY, FAINT * spread[0]) + 1e-5))
    if rank in (0, len(used)):
        return None
    groups = np.zeros((rank, len(used)))
    groups[:, order] = scipy.linalg.solve_triangular(triangle[:rank, :rank], triangle[:rank])
    law, pivots = middle - middle[order[:rank]] @ groups, order[:rank]
    groups /= np.where(np.abs(groups) > 2 * NEAR, np.abs(groups), 1).min(axis=1, keepdims=True)
    whole = np.round(2 * groups) / 2
    law = np.round(2 * law) / 2
    law += np.round(middle[pivots] / whole[range(rank), pivots]) @ whole
    if np.abs(groups - whole).max() > 2 * NEAR:
        return None
    return _monomial(used, law), tuple(_monomial(used, group) for group in whole)


def _monomial(used: Array, exponents: Array) -> Formula:
    pairs = zip(used.tolist(), exponents.tolist(), strict=True)
    factors = tuple(Factor(j, exactly(e), odd=e % 2 == 1) for j, e in pairs if e)
    if len(factors) == 1 and factors[0].exponent.value == 1:
        return Variable(factors[0].column)
    return PowerLaw(exactly(1), factors) if factors else exactly(1)

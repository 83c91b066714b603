"""Dimensional analysis without units: the few groups through which a formula depends on x.

If f is a power law times a function of some monomials, its logarithmic slopes are that law's
exponents plus combinations of the monomials' exponents. Their rank counts the monomials. Before
that, two columns whose slopes are equal or opposite are replaced by their sum or their difference.
"""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np
import scipy.linalg

from lit_sr.expression.folding import fold
from lit_sr.expression.formula import (
    Array,
    Factor,
    Formula,
    PowerLaw,
    Variable,
    apply,
    columns,
    evaluate,
    exactly,
    substituted,
)
from lit_sr.expression.operators import ADD, SUB
from lit_sr.search.terms import Terms

STEP, PROBE_ROWS = 1e-6, 64
STEADY = 0.04  # A slope that varies less is an exponent, if another varies ten times as much.
ALIKE = 0.1  # Two columns' slopes are equal if they differ by this share.
NEAR = 0.3  # An exponent below this share of its group's leading one is 0.


def monomial_groups(formula: Formula, X: Array) -> tuple[Formula, tuple[Formula, ...]] | None:
    """The power law and the groups, if they are fewer than the formula's columns."""
    X, used = X[:PROBE_ROWS], sorted(columns(formula))
    values = evaluate(formula, X)
    clear = np.abs(values) >= np.quantile(np.abs(values), 0.2)  # Slopes blow up at a zero.
    X, values, slopes = X[clear], values[clear], dict[Formula, Array]()
    if not 0 < 2 * len(used) < len(X):
        return None
    for j in used:
        step = STEP * np.outer(np.abs(X[:, j]) + STEP * X[:, j].std(), np.arange(X.shape[1]) == j)
        slopes[Variable(j)] = (evaluate(formula, X + step) / values - 1) / step[:, j]
    slopes = _merged(slopes)
    atoms = tuple(slopes)
    found = _exponents((Terms.of(atoms, X).values * [*slopes.values()]).T)
    if found is None:
        return (exactly(1), atoms) if len(atoms) < len(used) else None
    law, *groups = (_monomial(atoms, exponents) for exponents in found)
    return law, tuple(groups)


def _merged(slopes: dict[Formula, Array]) -> dict[Formula, Array]:
    for (a, b), (operator, sign) in product(combinations(slopes, 2), ((SUB, -1), (ADD, 1))):
        if np.linalg.norm(slopes[a] - sign * slopes[b]) < ALIKE * np.linalg.norm(slopes[a]):
            others = {atom: slope for atom, slope in slopes.items() if atom not in (a, b)}
            return _merged(others | {apply(operator, a, b): slopes[a]})
    return slopes


def _exponents(slopes: Array) -> Array | None:
    """The law's and then each group's, from logarithmic slopes, (rows, atoms)."""
    if not np.isfinite(slopes).all():
        return None
    middle = slopes.mean(axis=0)
    triangle, order = scipy.linalg.qr(slopes - middle, mode="r", pivoting=True)
    spread = np.abs(triangle.diagonal()) / len(slopes) ** 0.5
    rank = int(np.sum(spread > min(STEADY, spread[0] / 10) + 1e-5))
    if rank in (0, len(middle)):
        return None
    groups, pivots = np.zeros((rank, len(middle))), order[:rank]
    groups[:, order] = scipy.linalg.solve_triangular(triangle[:rank, :rank], triangle[:rank])
    law = np.round(2 * (middle - middle[pivots] @ groups)) / 2
    groups /= np.where(np.abs(groups) > NEAR, np.abs(groups), 1).min(axis=1, keepdims=True)
    whole = np.round(2 * groups) / 2
    law += np.round(middle[pivots] / whole[range(rank), pivots]) @ whole
    return np.vstack([law, whole])


def _monomial(atoms: Sequence[Formula], exponents: Array) -> Formula:
    factors = tuple(
        Factor(k, exactly(e), odd=e % 2 == 1) for k, e in enumerate(exponents.tolist()) if e
    )
    law = substituted(PowerLaw(exactly(1), factors), dict(enumerate(atoms)))
    return atoms[factors[0].column] if [f.exponent.value for f in factors] == [1] else fold(law)

"""Of a hundred thousand terms, the two that with a given basis add up to a target.

Project the basis and the target off every term. If a*s + b*t is the target, what is left of s is
parallel to what is left of t, so the two end up side by side when the terms are sorted by
direction. That takes N log N steps for N^2 pairs.
"""

from collections.abc import Iterator

import numpy as np

from lit_sr.expression.formula import Array, Formula, evaluate, exactly
from lit_sr.expression.jit import entry
from lit_sr.expression.programs import Indices
from lit_sr.search.relations.holes import Hole
from lit_sr.search.relations.linear import combination, power_product, sparse_fit
from lit_sr.search.terms import Terms

PAIRS = 3  # Relations tried of each search.
SKETCH = 10  # Random directions kept of what is left. They tell parallel terms from the rest.
# Few terms each meet many neighbours, and so find their partner even in data that are not exact.
COMPARISONS = 500_000
EVIDENCE = 4.0  # Nats that a pair earns for each factor of e in its squared error.
ROUNDING = 1e-22  # Of a squared distance between directions.
LEAST_LEFT = 1e-7  # A basis that leaves less of the target leaves too little to recognise.


def sums(hole: Hole, weight: Array, basis: Terms, terms: Terms) -> Iterator[Formula]:
    """a*s + b*t, plus multiples of as many of the leading `basis` terms as leave something over."""
    target, q = weight * hole.values, np.linalg.qr((weight * basis.values).T)[0]
    left = np.linalg.norm(target[:, None] - np.cumsum(q * (target @ q), axis=1), axis=0)
    basis = basis.take(np.arange(np.sum(left > LEAST_LEFT * np.linalg.norm(target)) or 1))
    return map(combination, best_pairs(hole.values, weight, basis, terms))


def products(hole: Hole, weight: Array, terms: Terms) -> Iterator[Formula]:
    """A power law times s**a * t**b, which is a sum of logarithms."""
    if not hole.values.all():
        return
    intercept, size = exactly(np.e), np.abs(hole.values)
    leaves = [intercept, *(atom for atom in hole.atoms if evaluate(atom, hole.X).all())]
    basis = _logs(Terms.of(leaves, hole.X))
    for relation in best_pairs(np.log(size), weight * size, basis, _logs(terms)):
        yield power_product([factor for factor in relation if factor[1] != intercept], hole)


def best_pairs(
    target: Array, weight: Array, basis: Terms, terms: Terms
) -> Iterator[list[tuple[float, Formula]]]:
    """The best few relations, each as the terms that matter in it, after their coefficients."""
    spare = min(len(target) - len(basis.costs) - 1, SKETCH)
    noise = np.random.default_rng(0).normal(size=(max(spare, 0), len(target)))
    frame = np.vstack([weight * basis.values, weight * target, noise])
    if spare < 3 or not np.isfinite(frame).all():
        return
    # The first axis is along the target. Each term is scaled to length 1 across the others.
    points = terms.values @ (weight[:, None] * np.linalg.qr(frame.T)[0][:, len(basis.costs) :])
    across = np.sqrt(points**2 @ [ROUNDING, *np.ones(spare)])
    points /= np.copysign(across, points[:, 1])[:, None]

    kept = np.flatnonzero((across > 0) & (across < np.inf))
    kept = kept[np.unique((points[kept, 0] + points[kept, 2]).round(9), return_index=True)[1]]
    kept = kept[np.argsort(points[kept, 1])]
    errors, partners = np.ones(len(kept)), np.arange(len(kept))
    _compare(points[kept], COMPARISONS // (len(kept) + 1) + 1, errors, partners)
    paired = EVIDENCE * np.log(errors) + terms.costs[kept] + terms.costs[kept[partners]]
    alone = terms.costs[kept] - EVIDENCE * np.log1p(points[kept, 0] ** 2)
    for k in np.argsort(np.minimum(paired, alone))[:PAIRS]:
        chosen = [k] if alone[k] < paired[k] + EVIDENCE else [k, partners[k]]
        relation = Terms.all([basis, terms.take(np.unique(kept[chosen]))])
        used, coefficients = sparse_fit(weight * relation.values, weight * target)
        yield list(zip(coefficients, map(relation.formula, used), strict=True))


def warm_up() -> None:
    _compare(np.ones((2, 2)), 1, np.ones(2), np.arange(2))


@entry
def _compare(points: Array, window: int, errors: Array, partners: Indices) -> None:
    """For each point, the one of the next `window` that with it leaves the least squared error."""
    for i in range(len(points)):
        for j in range(i + 1, min(i + 1 + window, len(points))):
            along, across = (points[i, 0] - points[j, 0]) ** 2, ROUNDING
            for axis in range(1, points.shape[1]):
                across += (points[i, axis] - points[j, axis]) ** 2
            if across < errors[i] * (along + across):
                errors[i], partners[i] = max(across / (along + across), ROUNDING), j


def _logs(terms: Terms) -> Terms:
    return terms._replace(values=np.log(np.abs(terms.values)))

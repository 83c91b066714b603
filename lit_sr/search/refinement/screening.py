"""Which term, put where in a formula, would cut its error most? To first order, for all at once.

Changing a node by t changes the formula by s*t, where s is the formula's slope by that node. With P
the projection off all that refitting the constants can reach, and r the residuals, the squared
error then falls by (r . P s t)^2 / |P s t|^2. For many terms that is one matrix product.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import scipy.linalg

from lit_sr.expression.elementary import log
from lit_sr.expression.formula import Apply, Array, Constant, Formula, Path, PowerLaw, evaluate
from lit_sr.expression.jit import entry
from lit_sr.expression.operators import ADD, DIV, MUL, SUB
from lit_sr.expression.rows import Rows
from lit_sr.search.terms import Terms

STEP = 1e-6  # For an operator's slope by central differences, relative to its argument.
COLLINEAR = 1e-11  # The share of a term's squared norm that must lie outside the projection.


class Site(NamedTuple):
    """A node u that could become u + t or, if `relative`, u*(1 + t), with the slope by t."""

    path: Path
    node: Formula
    relative: bool
    slope: Array


class Lead(NamedTuple):
    """A term for a site. Its coefficient may start at the cautious `scale`, or at `best`."""

    site: Site
    term: Formula
    scale: float
    best: float
    gain: float


class _Scores(NamedTuple):
    """By site and term: the best coefficient, the share of the error saved, and the nats saved."""

    optimum: Array
    gains: Array
    merit: Array


class Screen:
    """A formula, linearised on the leading `count` rows.

    `evidence` is the number of rows that a term's gain counts for, against the term's own nats.
    """

    def __init__(self, formula: Formula, rows: Rows, count: int, evidence: float) -> None:
        self.evidence = float(evidence)
        self.x, self.log_x = rows.x[:, :count], rows.log_x[:, :count]
        self.values: dict[Path, Array] = {}
        self.sites: list[Site] = []
        weight = rows.weight[:count]
        y, predicted = rows.y[:count], self._forward(formula, ())
        slopes = _normalised(np.array([0 * weight, *self._reverse(formula, (), weight, None)]))[0]
        basis, triangle, _ = scipy.linalg.qr(slopes.T, mode="economic", pivoting=True)
        self.basis = basis.T[np.abs(triangle.diagonal()) > 1e-9]
        # A factor adds to the logarithm, so these residuals leave it no error of second order.
        logs = predicted * np.log(y / predicted)
        both = weight * np.array([y - predicted, np.where(np.isfinite(logs), logs, y - predicted)])
        self.residuals, self.log_residuals = np.nan_to_num(both - both @ self.basis.T @ self.basis)

    def leads(
        self, terms: Terms, count: int, powers: Sequence[float] = (), sites: Sequence[Site] = ()
    ) -> list[Lead]:
        """The `count` best pairs of a site and a term, with at most two for a site.

        With `powers`, the terms are logarithms of factors, whose coefficient must be one of those.
        With `sites`, only those are tried.
        """
        sites = [site for site in sites or self.sites if site.relative or not powers]
        if not len(terms.costs) or not sites:
            return []
        t = terms.values  # What is not finite spoils only its own term's gains.
        slopes, heights = _normalised(np.array([site.slope for site in sites]))
        residuals = self.log_residuals if powers else self.residuals
        directions = np.vstack([residuals, self.basis])
        stacked = (slopes[:, None] * directions).reshape(-1, t.shape[1])
        products = (stacked @ t.T).reshape(len(slopes), len(directions), -1)
        norms = slopes**2 @ (t * t).T
        scores = _Scores(*np.empty((3, *norms.shape)))
        allowed, total = np.outer(heights, powers), float(residuals @ residuals)
        _score(products, norms, allowed, total, self.evidence, terms.costs, scores)
        optimum, gains, merit = scores
        best: list[tuple[float, int, int]] = []
        for _ in range(min(2, len(t))):
            chosen = np.arange(len(sites)), merit.argmax(axis=1)
            best += zip(merit[chosen].tolist(), *(k.tolist() for k in chosen), strict=True)
            merit[chosen] = -np.inf
        ranked = sorted((one for one in best if one[0] > -np.inf), key=lambda one: -one[0])
        return [
            Lead(
                sites[s],
                terms.formula(k),
                float(products[s, 0, k] / norms[s, k] / heights[s]),
                float(optimum[s, k] / heights[s]),
                float(gains[s, k]),
            )
            for _, s, k in ranked[:count]
        ]

    def _forward(self, node: Formula, path: Path) -> Array:
        if isinstance(node, Apply):
            below = (self._forward(a, (*path, i)) for i, a in enumerate(node.arguments))
            self.values[path] = node.operator.numpy(*below)
        else:
            self.values[path] = evaluate(node, self.x.T)
        return self.values[path]

    def _reverse(self, node: Formula, path: Path, slope: Array, above: object) -> Iterator[Array]:
        """Note the sites, and yield the slopes by the free constants.

        The terms of a sum share one additive site, and the factors of a product one relative site.
        """
        relative = slope * self.values[path]
        if above not in (ADD, SUB):
            self.sites.append(Site(path, node, False, slope))
        if above not in (MUL, DIV):
            self.sites.append(Site(path, node, True, relative))
        match node:
            case Constant(free=True):
                yield slope
            case PowerLaw(coefficient, factors):
                yield relative * coefficient.free
                yield from (relative * self.log_x[f.column] for f in factors if f.exponent.free)
            case Apply(operator, arguments):
                inputs = [self.values[(*path, i)] for i in range(len(arguments))]
                for i, argument in enumerate(arguments):
                    step = STEP * (np.abs(inputs[i]) + np.abs(inputs[-1 - i]) * (operator is ADD))
                    up, down = (
                        operator.numpy(*inputs[:i], inputs[i] + change, *inputs[i + 1 :])
                        for change in (step, -step)
                    )
                    local = (up - down) / (2 * step)
                    yield from self._reverse(argument, (*path, i), slope * local, operator)


@entry
def _score(
    products: Array,
    norms: Array,
    allowed: Array,
    total: float,
    evidence: float,
    costs: Array,
    scores: _Scores,
) -> None:
    """From each term's products with the residuals and then the basis, (sites, 1 + basis, terms).

    A site's coefficient is the nearest that is `allowed`, if any are listed. Each loop vectorises.
    """
    terms = range(len(costs))
    for s in range(len(norms)):
        along, norm = products[s, 0], norms[s]
        optimum, gains, merit = scores.optimum[s], scores.gains[s], scores.merit[s]
        outside, free = merit, gains  # Scratch, until their turn comes.
        for k in terms:
            outside[k] = norm[k]
        for d in range(1, products.shape[1]):
            for k in terms:
                outside[k] -= products[s, d, k] ** 2
        for k in terms:
            outside[k] = max(outside[k], COLLINEAR * norm[k])
            free[k] = along[k] / outside[k]
            optimum[k] = math.inf if allowed.shape[1] else free[k]
        for option in allowed[s]:
            for k in terms:
                nearer = abs(option - free[k]) < abs(optimum[k] - free[k])
                optimum[k] = option if nearer else optimum[k]
        for k in terms:
            gain = optimum[k] * (2 * along[k] - optimum[k] * outside[k]) / total
            gains[k] = min(gain, 1 - 1e-12)
            worth = -evidence / 2 * log(1 - gains[k]) - costs[k]
            merit[k] = worth if (gain > 0) & (gain < math.inf) else -math.inf


def _normalised(rows: Array) -> tuple[Array, Array]:
    """Each row over its norm, and the norms. A row that is not finite becomes zeros."""
    norms = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    usable = (norms > 0) & (norms < np.inf)
    scaled = rows * (1 / np.where(usable, norms, 1))[:, None]
    scaled[~usable] = 0
    return scaled, np.where(usable, norms, 1)

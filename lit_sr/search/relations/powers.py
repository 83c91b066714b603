"""One plain power of one term, times a monomial: the rivals of a formula that fits noisy data.

With its exponents fitted, almost any term would do. Here they are rounded before terms are compared.
"""

from collections.abc import Iterator

import numpy as np

from lit_sr.expression.formula import Array, Formula, evaluate
from lit_sr.search.description import COLUMN
from lit_sr.search.refinement.terms import Terms
from lit_sr.search.relations.holes import Hole
from lit_sr.search.relations.linear import power_product

POWERS = np.array([-4, -3, -2, -1.5, -1, -0.5, 0.5, 1, 1.5, 2, 3, 4])
KEPT = 8  # Of the terms that are the most accurate for their nats.


def plain_powers(hole: Hole, weight: Array, terms: Terms) -> Iterator[Formula]:
    atoms = [atom for atom in hole.atoms if evaluate(atom, hole.X).all()]
    weight, size = weight * np.abs(hole.values), np.abs(hole.values)
    basis = weight * np.vstack([np.log(np.abs(Terms.of(atoms, hole.X).values)), np.ones(len(size))])
    if not np.isfinite(target := weight * np.log(size)).all() or not np.isfinite(basis).all():
        return
    logs, solve = weight * np.log(np.abs(terms.values)), np.linalg.pinv(basis)
    across = logs - logs @ solve @ basis
    best = across @ target / np.einsum("ij,ij->i", across, across)
    powers = POWERS[np.searchsorted((POWERS[1:] + POWERS[:-1]) / 2, best)]

    rest = target - powers[:, None] * logs
    exponents = np.round(rest @ solve[:, :-1])
    rest -= exponents @ basis[:-1]
    errors = np.einsum("ij,ij->i", rest, rest) - (rest @ weight) ** 2 / (weight @ weight)
    nats = terms.costs + COLUMN * (np.abs(powers) != 1) + np.abs(np.log(np.abs(powers)))
    order = np.lexsort((errors, nats))
    order = order[np.isfinite(errors[order])]
    records = np.minimum.accumulate(errors[order])
    for k in order[np.diff(records, prepend=np.inf) < -0.3 * records][-KEPT:]:
        factors = [(powers[k], terms.formula(k)), *zip(exponents[k], atoms, strict=True)]
        yield power_product(factors, hole)

"""The lowest ratio of polynomials that takes a hole's values.

List the monomials m by degree, each followed by y*m. The first entry that the earlier ones can
express gives the lowest relation y*Q = P, and one QR factorisation finds it.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations_with_replacement, islice

import numpy as np
import scipy.linalg

from lit_sr.expression.formula import Formula, apply, evaluate, exactly
from lit_sr.expression.operators import ADD, DIV, POW
from lit_sr.expression.programs import Indices
from lit_sr.search.relations.holes import Hole
from lit_sr.search.relations.linear import combination, product, sparse_fit

HIGHEST_DEGREE, MOST_TERMS = 8, 24
SHARP = 0.05  # The least drop in the error that marks a relation, and not just one more term.

Polynomial = dict[tuple[int, ...], float]


def ratios(hole: Hole, exponents: Indices) -> Iterator[Formula]:
    """P/Q in these monomials of the atoms, and the same with its whole part divided out."""
    atoms = hole.atoms
    values = np.array([*(evaluate(atom, hole.X) for atom in atoms), hole.values])
    scales = np.abs(values).mean(axis=1)
    *inputs, y = values / scales[:, None]
    monomials = np.ones((len(exponents), len(y)))
    for x, powers in zip(inputs, exponents.T, strict=True):
        monomials *= np.vander(x, HIGHEST_DEGREE + 1, increasing=True).T[powers]
    design = np.stack([monomials, monomials * y], axis=1).reshape(-1, len(y))
    design /= np.linalg.norm(design, axis=0)
    if len(design) < 4 or not np.isfinite(design).all():
        return
    [triangle] = scipy.linalg.qr(design.T, mode="r", check_finite=False)
    left = np.abs(triangle.diagonal()) / np.linalg.norm(design, axis=1) + 1e-16
    drops = left[1:] / np.minimum.accumulate(left)[:-1]
    if not drops.min() < SHARP:
        return

    last = int(drops.argmin()) + 1
    used, coefficients = sparse_fit(design[:last], design[last])
    above, below = Polynomial(), Polynomial()
    for k, c in zip([*used, last], [*coefficients, -1.0], strict=True):
        powers, (side, factor) = exponents[k // 2], ((above, 1), (below, -1 / scales[-1]))[k % 2]
        side[tuple(powers)] = c * factor / np.prod(scales[:-1] ** powers)
    if not above or not below or len(used) >= MOST_TERMS:
        return

    def written(polynomial: Polynomial, unit: float = 1.0) -> Formula:
        return combination((c / unit, monomial(p, atoms)) for p, c in polynomial.items())

    *_, unit = below.values()
    for whole, rest in ((Polynomial(), above), _divide(above, below)):
        yield apply(ADD, written(whole), apply(DIV, written(rest, unit), written(below, unit)))


@cache
def graded(width: int, wanted: int, mixed: bool = True) -> Indices:
    """The exponents of the first monomials by degree, or only of single variables' powers."""
    picks = (
        np.array(pick, np.intp)
        for degree in range(HIGHEST_DEGREE + 1)
        for pick in combinations_with_replacement(range(width), degree)
        if mixed or len(set(pick)) <= 1
    )
    return np.array([np.bincount(pick, minlength=width) for pick in islice(picks, wanted)])


def monomial(powers: Sequence[int], atoms: Sequence[Formula]) -> Formula:
    return product(apply(POW, atom, exactly(p)) for atom, p in zip(atoms, powers, strict=True) if p)


def _divide(above: Polynomial, below: Polynomial) -> tuple[Polynomial, Polynomial]:
    """The quotient and the remainder."""
    whole, rest = Polynomial(), dict(above)
    *_, (lead, unit) = below.items()
    while divisible := [powers for powers in rest if min(np.subtract(powers, lead)) >= 0]:
        top = max(divisible, key=lambda powers: (sum(powers), [-p for p in powers]))
        shift = np.subtract(top, lead)
        whole[tuple(shift)] = share = rest[top] / unit
        for powers, c in below.items():
            old = rest.pop(key := tuple(shift + powers), 0.0)
            if abs(old - share * c) > 1e-7 * abs(old):
                rest[key] = old - share * c
    return whole, rest

"""Every short formula that has no fitted constant, the shortest first, each function once."""

import math
from collections.abc import Collection, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from lit_sr.expression.formula import Array, Formula, exactly
from lit_sr.expression.operators import ADD, MUL, NEG, POW, Operator
from lit_sr.search.description import COLUMN
from lit_sr.search.terms import Terms

NUMBERS: dict[int, list[float]] = {1: [1], 2: [2], 3: [3, np.pi, 2 * np.pi]}  # By their nats.
LONGEST = 30  # Nats. Few operators may never make as many terms as are wanted.
SPIKY = 1e-6  # Two of three parts of the rows must vary by this share of a term's size.


class Enumeration:
    """Functions of some atoms, with their values on X. It grows by one nat at a time."""

    def __init__(self, atoms: Sequence[Formula], X: Array, operators: Collection[Operator]) -> None:
        self._operators = sorted({*operators, NEG}, key=lambda op: (op.cost, op.name))
        self._numbers = {n: Terms.of([*map(exactly, ns)], X, n) for n, ns in NUMBERS.items()}
        self._levels = {int(COLUMN): Terms.of(atoms, X, COLUMN)}
        self._wanted, self._terms = 0, self._levels[int(COLUMN)]

        # A term's product with these is its fingerprint, then how it varies in each part.
        self._probes = np.random.default_rng(0).random((len(X), 4))
        for part, rows in enumerate(np.array_split(np.arange(len(X)), 3), 1):
            contrast = self._probes[rows, part] - self._probes[rows, part].mean()
            self._probes[:, part], self._probes[rows, part] = 0, contrast
        self._seen = _rounded(self._levels[int(COLUMN)].values @ self._probes[:, 0])

    def first(self, wanted: int) -> Terms:
        """That many terms, or all there are. Fewer than before are a view of the same values."""
        if wanted > self._wanted:
            self._wanted, self._terms = wanted, self._gather(wanted)
        return _leading(self._terms, wanted)

    def _gather(self, wanted: int) -> Terms:
        while len(self._seen) < wanted and (nats := max(self._levels) + 1) < LONGEST:
            self._grow(nats, room=3 * wanted)
        kept = []
        for level in self._levels.values():
            kept.append(_leading(level, wanted))
            wanted -= len(kept[-1].costs)
        return Terms.all(kept)

    def _grow(self, nats: int, room: int) -> None:
        parts = [self._levels[int(COLUMN)].take(np.arange(0))]
        for part in self._combinations(nats):
            parts.append(part)
            if (room := room - len(part.costs)) < 0:
                break
        level = Terms.all(parts)
        probed = level.values @ self._probes
        variation = np.sort(np.abs(probed[:, 1:]))
        usable = np.flatnonzero(variation[:, 1] > SPIKY * (variation[:, 2] + np.abs(probed[:, 0])))
        prints, first = np.unique(_rounded(probed[usable, 0]), return_index=True)
        new = ~np.isin(prints, self._seen, assume_unique=True)
        self._levels[nats] = level.take(usable[np.sort(first[new])])
        self._seen = np.append(self._seen, prints[new])

    def _combinations(self, nats: int) -> Iterator[Terms]:
        """All ways to put one operator on top of shorter terms, for that many nats in all."""
        levels, numbers = self._levels, self._numbers
        for operator in self._operators:
            commutes, rest = operator in (ADD, MUL), nats - math.ceil(operator.cost)
            if operator.arity == 1 and rest in levels:
                yield levels[rest].under(operator)
            for left, terms in levels.items() if operator.arity == 2 else ():
                right = rest - left
                if right in levels and not (commutes and left > right):
                    yield terms.cross(operator, levels[right])
                if right in numbers and operator is not POW:
                    yield terms.cross(operator, numbers[right])
                    yield from () if commutes else [numbers[right].cross(operator, terms)]


def _leading(terms: Terms, count: int) -> Terms:
    return terms._replace(values=terms.values[:count], costs=terms.costs[:count])


def _rounded(values: Array) -> NDArray[np.int64]:
    """Without the last bits, in which two ways to write one function differ."""
    return np.ascontiguousarray(values).view(np.int64) >> 16

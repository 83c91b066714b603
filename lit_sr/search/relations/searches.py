"""Each kind of relation, as a search that takes a hole and yields whole formulas."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

import numpy as np

from lit_sr.expression.formula import Array, Formula, columns
from lit_sr.expression.operators import Operator
from lit_sr.search.relations import pairs, powers, ratios
from lit_sr.search.relations.enumeration import Enumeration
from lit_sr.search.relations.holes import Hole
from lit_sr.search.terms import Terms

PAIR_ROWS = 40
FEW, SOME, MANY = 2_000, 15_000, 80_000  # Terms in a search.
MONOMIALS = 60  # In a quick search for a ratio.

type Search = Iterator[Formula]
"""It does its work only when it is read."""


class Searches:
    """For holes on the rows X. `outer` puts the terms under one more function."""

    def __init__(self, X: Array, weight: Array, operators: Collection[Operator]) -> None:
        self.weight, self.shapes = weight, powers.shapes_of(operators)
        self._enumeration = lru_cache(5)(lambda atoms: Enumeration(atoms, X[:PAIR_ROWS], operators))

    def sums(self, hole: Hole, size: int, basis: int = 1, outer: Operator | None = None) -> Search:
        """Two terms, plus any of the first `basis` monomials."""
        hole, terms = hole.head(PAIR_ROWS), self._terms(hole, size, outer)
        exponents = ratios.graded(len(hole.atoms), min(basis, len(hole.X) // 2))
        monomials = Terms.of([ratios.monomial(e, hole.atoms) for e in exponents], hole.X)
        yield from map(hole.filled, pairs.sums(hole, self._weight(hole), monomials, terms))

    def products(self, hole: Hole, size: int, outer: Operator | None = None) -> Search:
        hole, terms = hole.head(PAIR_ROWS), self._terms(hole, size, outer)
        yield from map(hole.filled, pairs.products(hole, self._weight(hole), terms))

    def plain_powers(self, hole: Hole, size: int) -> Search:
        hole, terms = hole.head(PAIR_ROWS), self._terms(hole, min(size, SOME))
        yield from map(hole.filled, powers.plain_powers(hole, self._weight(hole), terms))

    def scaled_powers(self, hole: Hole) -> Search:
        if len(hole.atoms) == 1:
            hole = hole.head(PAIR_ROWS)
            yield from map(hole.filled, powers.scaled_powers(hole, self._weight(hole), self.shapes))

    def ratio(self, hole: Hole, most: int = MONOMIALS, mixed: bool = True) -> Search:
        """In that many monomials, which may be kept to powers of single atoms."""
        exponents = ratios.graded(len(hole.atoms), min(most, int(0.4 * len(hole.X))), mixed)
        hole = hole.head(40 + 3 * len(exponents))
        yield from map(hole.filled, ratios.ratios(hole, exponents))

    def linked_ratios(self, hole: Hole, functions: Sequence[Formula] = ()) -> Search:
        """A ratio under each link. The functions take the place of the atoms inside them."""
        inside = set().union(*map(columns, functions))
        atoms = (*(atom for atom in hole.atoms if not columns(atom) <= inside), *functions)
        for inner in [hole, *hole.linked()]:
            yield from self.ratio(inner._replace(atoms=atoms))

    def _terms(self, hole: Hole, size: int, outer: Operator | None = None) -> Terms:
        enumeration = self._enumeration(hole.atoms)
        terms = enumeration.first(size)
        return Terms.all([enumeration.first(FEW), terms.under(outer)]) if outer else terms

    def _weight(self, hole: Hole) -> Array:
        weight = np.abs(hole.slope()) * self.weight[: len(hole.X)]
        return weight / (weight.max() or 1.0)

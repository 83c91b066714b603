"""Which relation to look for next: in the data as they are, or in a part of a good formula."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain, combinations, count
from typing import TypeVar

import numpy as np

from lit_sr.expression.folding import fold
from lit_sr.expression.formula import (
    Apply,
    Array,
    Formula,
    apply,
    columns,
    decimals,
    evaluate,
    is_made_of,
    walk,
)
from lit_sr.expression.operators import COS, POW, SIN, SUB, Operator
from lit_sr.expression.rows import Rows
from lit_sr.search.relations.enumeration import Enumeration
from lit_sr.search.relations.holes import Hole
from lit_sr.search.relations.pairs import products, sums
from lit_sr.search.relations.powers import plain_powers, scaled_powers, shapes_of
from lit_sr.search.relations.ratios import graded, monomial, ratios
from lit_sr.search.terms import Terms

PAIR_ROWS, RATIO_ROWS = 40, 600
FEW, SOME, MANY = 2_000, 15_000, 80_000  # Terms in a search for pairs.
FEW_MONOMIALS, MANY_MONOMIALS = 60, 230
SCALED = 0.3  # How often shapes with a fitted scale are tried on a part.
COMMON = 4.0  # The most nats of a function that many terms are put under.
WIDEST = 12  # The most atoms in a relation.
LARGEST_ANGLE = 13.0  # An atom that stays below this may be one.
CLOSE = 1e-3  # A formula with less loss than this shows how the law depends on each column.
REDUCED = 0.75  # How often a hole is written in the monomials that a close formula depends on.

Search = Iterator[Formula]
Option = TypeVar("Option")


class Solver:
    """Looks for a few relations at each call.

    Attributes:
        noisy: Whether the data are known to have noise. Then formulas are matched in their place.
        groups: Sets of columns that are likely to make up a part of the law.
    """

    def __init__(
        self, rows: Rows, operators: Collection[Operator], random: np.random.Generator
    ) -> None:
        self.operators, self.noisy, self.random = operators, False, random
        self.data = Hole.whole(rows.x.T[:RATIO_ROWS], rows.y[:RATIO_ROWS])
        self.weight = rows.weight[:RATIO_ROWS]
        self.groups: list[frozenset[int]] = []
        self._functions = [op for op in operators if op.arity == 1 and op.cost <= COMMON]
        self._shapes = shapes_of(operators)
        self._enumeration = lru_cache(maxsize=5)(self._enumerate)
        self._surveys: dict[tuple[object, ...], Iterator[Search]] = {}

    def at_the_noise(self, rows: Rows) -> "Solver":
        solver = Solver(rows, self.operators, self.random)
        solver.noisy, solver.groups = True, self.groups
        return solver

    @np.errstate(all="ignore")
    def __call__(self, best: Formula, loss: float, good: Formula) -> list[Formula]:
        """Candidates from the next search of the whole, and from those of a part of `good`."""
        hole = self.data
        if self.noisy:
            hole = hole._replace(values=evaluate(best, hole.X))
        if (self.noisy or loss < CLOSE) and self.random.random() < REDUCED:
            hole = hole.reduced(best)
        survey = self._surveys.setdefault(
            (hole.frame, hole.atoms, self.noisy and best), self._survey(hole)
        )
        found = map(fold, chain(next(survey), self._part(good)))
        return [formula for formula in dict.fromkeys(found) if is_made_of(formula, self.operators)]

    def _survey(self, whole: Hole) -> Iterator[Search]:
        """Every search of a hole, the cheap ones first, and then the dearest with other draws."""
        for turn in count():
            hole, size = self._narrowed(whole), (FEW, SOME, MANY)[min(turn, 2)]
            yield chain(
                self._powers(hole, size), self._products(hole, size), self._sums(hole, size, 1)
            )
            if turn == 0:
                yield self._scaled(hole)
                yield chain(self._ratios(hole, [], MANY_MONOMIALS), self._ratios(hole, [], mixed=1))
                yield self._ratios_under_links(hole, [])
            yield chain(*(self._sums(hole, size, basis) for basis in {1 + len(hole.atoms), 4, 10}))
            waves = self._waves(hole, turn)
            for start in range(0, len(waves), 3):
                yield chain(
                    *(self._ratios_under_links(hole, [w]) for w in waves[start : start + 3])
                )
            linked = hole.linked()
            for some in (linked[:3], linked[3:6], linked[6:]):
                yield chain(*(self._sums(inner, min(size, SOME), 1) for inner in some))
            for outer in self._functions if turn else ():
                yield chain(self._products(hole, size, outer), self._sums(hole, size, 1, outer))

    def _part(self, good: Formula) -> Search:
        nodes = (node for node in walk(good) if isinstance(node, Apply))
        groups = [
            *filter(None, dict.fromkeys([*map(frozenset, map(columns, nodes)), *self.groups]))
        ]
        if groups and (carved := Hole.carved(good, self._one_of(groups), self.data.X)):
            hole, part = carved
            hole = hole if self.noisy else hole.corrected(self.data.values)
            yield from self._glance(
                hole.reduced(part) if self.random.random() < REDUCED else hole, part
            )

    def _glance(self, hole: Hole, part: Formula) -> Search:
        """One search of each kind, for a hole that `part` nearly fills."""
        hole, size = self._narrowed(hole), self._one_of([FEW, SOME])
        outer = self._one_of([None, *self._functions])
        yield from self._powers(hole, size)
        yield from self._scaled(hole) if self.random.random() < SCALED else ()
        yield from self._products(hole, size, outer)
        yield from self._sums(hole, size, self._one_of([1, 1 + len(hole.atoms), 4, 10]), outer)
        functions = [
            node
            for node in dict.fromkeys(walk(part))
            if isinstance(node, Apply)
            and not (node.operator.powers or node.operator is POW or decimals(node))
            and self.random.random() < 0.5
        ]
        yield from self._ratios_under_links(hole, functions)

    def _sums(self, hole: Hole, size: int, basis: int, outer: Operator | None = None) -> Search:
        hole = hole.head(PAIR_ROWS)
        exponents = graded(len(hole.atoms), min(basis, len(hole.X) // 2))
        monomials = Terms.of([monomial(powers, hole.atoms) for powers in exponents], hole.X)
        found = sums(hole, self._weight(hole), monomials, self._terms(hole, size, outer))
        yield from map(hole.filled, found)

    def _products(self, hole: Hole, size: int, outer: Operator | None = None) -> Search:
        hole, terms = hole.head(PAIR_ROWS), self._terms(hole, size, outer)
        yield from map(hole.filled, products(hole, self._weight(hole), terms))

    def _powers(self, hole: Hole, size: int) -> Search:
        hole, terms = hole.head(PAIR_ROWS), self._terms(hole, min(size, SOME), None)
        yield from map(hole.filled, plain_powers(hole, self._weight(hole), terms))

    def _scaled(self, hole: Hole) -> Search:
        if len(hole.atoms) == 1:
            hole = hole.head(PAIR_ROWS)
            yield from map(hole.filled, scaled_powers(hole, self._weight(hole), self._shapes))

    def _ratios(
        self,
        hole: Hole,
        functions: Sequence[Formula],
        most: int = FEW_MONOMIALS,
        mixed: int = WIDEST,
    ) -> Search:
        """The functions take the place of the atoms inside them."""
        inside = set().union(*map(columns, functions))
        atoms = [*(atom for atom in hole.atoms if not columns(atom) <= inside), *functions]
        exponents = graded(len(atoms), min(most, int(0.4 * len(hole.X))), mixed)
        hole = hole.head(40 + 3 * len(exponents))
        yield from map(hole.filled, ratios(hole, atoms, exponents))

    def _ratios_under_links(self, hole: Hole, functions: Sequence[Formula]) -> Search:
        return chain(*(self._ratios(inner, functions) for inner in [hole, *hole.linked()]))

    def _waves(self, hole: Hole, turn: int) -> list[Formula]:
        """Cosines of the atoms that may be angles, and in the next turn the rarer waves."""
        angles = [a for a in hole.atoms if np.abs(evaluate(a, hole.X)).max() < LARGEST_ANGLE]
        if turn == 0:
            return [apply(COS, angle) for angle in angles]
        differences = [apply(COS, apply(SUB, *pair)) for pair in combinations(angles, 2)]
        return [*(apply(SIN, angle) for angle in angles), *differences] if turn == 1 else []

    def _terms(self, hole: Hole, size: int, outer: Operator | None) -> Terms:
        """Put under one function, that many terms reach a few nats further."""
        enumeration = self._enumeration(hole.atoms)
        terms = enumeration.first(size)
        return Terms.all([enumeration.first(FEW), terms.under(outer)]) if outer else terms

    def _enumerate(self, atoms: tuple[Formula, ...]) -> Enumeration:
        return Enumeration(atoms, self.data.X[:PAIR_ROWS], self.operators)

    def _weight(self, hole: Hole) -> Array:
        weight = np.abs(hole.slope()) * self.weight[: len(hole.X)]
        return weight / (weight.max() or 1.0)

    def _narrowed(self, hole: Hole) -> Hole:
        chosen = np.sort(self.random.permutation(len(hole.atoms))[:WIDEST])
        return hole._replace(atoms=tuple(hole.atoms[k] for k in chosen))

    def _one_of(self, options: Sequence[Option]) -> Option:
        return options[int(self.random.integers(len(options)))]

"""Which relation to look for next: in the data as they are, or in a part of a good formula."""

from collections.abc import Collection, Iterator, Sequence
from itertools import batched, chain, combinations, count

import numpy as np

from lit_sr.expression.folding import fold
from lit_sr.expression.formula import (
    Apply,
    Formula,
    apply,
    columns,
    decimals,
    evaluate,
    is_made_of,
    walk,
)
from lit_sr.expression.operators import COS, SIN, SUB, Operator
from lit_sr.expression.rows import Rows
from lit_sr.search.polish import Candidate
from lit_sr.search.relations.holes import Hole
from lit_sr.search.relations.searches import FEW, MANY, SOME, Search, Searches

ROWS, WIDEST = 600, 12  # The most rows and atoms in a relation.
MANY_MONOMIALS = 230
BASES = (1, 4, 10)  # How many monomials may stand beside a pair of terms.
COMMON = 4.0  # The most nats of a function that many terms are put under.
LARGEST_ANGLE = 13.0  # An atom that stays below this may be one.
CLOSE = 2e-2  # A formula with less loss than this shows how the law depends on each column.
# How often a hole is written in the groups that a close formula depends on, and how often shapes
# with a fitted scale are tried on a part.
REDUCED, SCALED = 0.65, 0.3


class Solver:
    """Looks for a few relations at each call.

    Attributes:
        noisy: Whether the data are known to have noise. Then formulas may stand in for them.
        groups: Sets of columns that are likely to make up a part of the law.
    """

    def __init__(
        self, rows: Rows, operators: Collection[Operator], random: np.random.Generator
    ) -> None:
        self.operators, self.random, self.noisy = operators, random, False
        self.data = Hole.whole(rows.x.T[:ROWS], rows.y[:ROWS])
        self.find = Searches(self.data.X, rows.weight, operators)
        self.groups: list[frozenset[int]] = []
        self._functions = [op for op in operators if op.arity == 1 and op.cost <= COMMON]
        self._surveys: dict[tuple[object, ...], Iterator[Search]] = {}

    def at_the_noise(self, rows: Rows) -> Solver:
        solver = Solver(rows, self.operators, self.random)
        solver.noisy, solver.groups = True, self.groups
        return solver

    @np.errstate(all="ignore")
    def __call__(self, best: Candidate, good: Formula) -> list[Formula]:
        """Candidates from the next search of the whole, and from those of a part of `good`."""
        if not self.data.atoms:
            return []
        hole, smoothed = self.data, self.noisy and self.random.random() < 0.5
        if smoothed:
            hole = hole._replace(values=evaluate(best.formula, hole.X))
        if (self.noisy or best.loss < CLOSE) and self.random.random() < REDUCED:
            hole = hole.reduced(best.formula)
        key = hole.frame, hole.atoms, smoothed and best.formula
        whole = next(self._surveys.setdefault(key, self._survey(hole)))
        found = dict.fromkeys(map(fold, chain(whole, self._part(good))))
        return [formula for formula in found if is_made_of(formula, self.operators)]

    def _survey(self, whole: Hole) -> Iterator[Search]:
        """Every search of a hole, a few at a time: the cheap ones first, then ever more terms."""
        find = self.find
        for turn in count():
            hole, size = self._narrowed(whole), (FEW, SOME, MANY)[min(turn, 2)]
            yield chain(
                find.plain_powers(hole, size), find.products(hole, size), find.sums(hole, size)
            )
            if turn == 0:
                yield find.scaled_powers(hole)
                yield chain(find.ratio(hole, MANY_MONOMIALS), find.ratio(hole, mixed=False))
                yield find.linked_ratios(hole)
            yield chain(
                *(find.sums(hole, size, basis) for basis in {1 + len(hole.atoms), *BASES[1:]})
            )
            yield from _in_threes([find.linked_ratios(hole, [wave]) for wave in _waves(hole, turn)])
            yield from _in_threes([find.sums(inner, min(size, SOME)) for inner in hole.linked()])
            for outer in self._functions if turn else ():
                yield chain(find.products(hole, size, outer), find.sums(hole, size, outer=outer))

    def _part(self, good: Formula) -> Search:
        """One search of each kind, in place of a part of the formula."""
        random, find = self.random, self.find
        own = (frozenset(columns(node)) for node in walk(good) if isinstance(node, Apply))
        groups = [group for group in dict.fromkeys([*own, *self.groups]) if group]
        if not (carved := groups and Hole.carved(good, self._one_of(groups), self.data.X)):
            return
        hole, part = carved
        hole = hole if self.noisy else hole.corrected(self.data.values)
        hole = self._narrowed(hole.reduced(part) if random.random() < REDUCED else hole)

        size, outer = self._one_of([FEW, SOME]), self._one_of([None, *self._functions])
        yield from find.plain_powers(hole, size)
        yield from find.scaled_powers(hole) if random.random() < SCALED else ()
        yield from find.products(hole, size, outer)
        yield from find.sums(hole, size, self._one_of([*BASES, 1 + len(hole.atoms)]), outer)
        nodes = (node for node in dict.fromkeys(walk(part)) if isinstance(node, Apply))
        exact = [node for node in nodes if not (node.operator.powers or decimals(node))]
        yield from find.linked_ratios(hole, [node for node in exact if random.random() < 0.5])

    def _narrowed(self, hole: Hole) -> Hole:
        chosen = np.sort(self.random.permutation(len(hole.atoms))[:WIDEST])
        return hole._replace(atoms=tuple(hole.atoms[k] for k in chosen))

    def _one_of[Option](self, options: Sequence[Option]) -> Option:
        return options[int(self.random.integers(len(options)))]


def _waves(hole: Hole, turn: int) -> list[Formula]:
    """Cosines of the atoms that may be angles, and in the next turn the rarer waves."""
    angles = [atom for atom in hole.atoms if np.abs(evaluate(atom, hole.X)).max() < LARGEST_ANGLE]
    if turn == 0:
        return [apply(COS, angle) for angle in angles]
    differences = [apply(COS, apply(SUB, *pair)) for pair in combinations(angles, 2)]
    return [*(apply(SIN, angle) for angle in angles), *differences] if turn == 1 else []


def _in_threes(searches: list[Search]) -> Iterator[Search]:
    return (chain(*three) for three in batched(searches, 3, strict=False))

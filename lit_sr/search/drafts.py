"""A batch of formulas being written in prefix order, one token each at a time."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lit_sr.expression.formula import Array
from lit_sr.expression.jit import entry, kernel
from lit_sr.expression.programs import Indices, Mask
from lit_sr.search.bookkeeping import Ledger
from lit_sr.search.guide import Guide
from lit_sr.search.lookahead import tokens_needed
from lit_sr.search.vocabulary import Vocabulary


class _Places(NamedTuple):
    """Where tokens go. `start` and `floor` are the length and dangling count as a branch began."""

    parent: Indices
    sibling: Indices
    branch: Indices
    start: Indices
    floor: Indices
    ancestors: NDArray[np.int8]

    @classmethod
    def zeros(cls, count: int, operators: int) -> _Places:
        parent, sibling, branch, start, floor = np.zeros((5, count), np.intp)
        return cls(parent, sibling, branch, start, floor, np.zeros((count, operators), np.int8))


class Drafts:
    """The unfinished formulas, and for each the place where its next token goes.

    Attributes:
        limit: The most tokens that a formula may have.
        rows: Each draft's index in the whole batch.
        length: How many tokens each has so far.
        dangling: How many arguments each still lacks.
        previous: Its last token, or `len(vocabulary)` if there is none.
        parent: The token above the next one, or likewise.
        sibling: The first token of the argument to its left, or likewise.
        ancestors: How often each operator token stands above it, (drafts, operators).
        branch: Its state in the guide.
        branch_length: How many tokens it has written in that state.
        branch_dangling: How many arguments those still lack.
        units: Those of the parent and the sibling, and those required. See `Ledger`.
    """

    def __init__(self, vocabulary: Vocabulary, guide: Guide, branch: Indices, limit: int) -> None:
        count, none = len(branch), len(vocabulary)
        self.vocabulary, self.guide, self.limit = vocabulary, guide, limit
        self.rows, self.length = np.arange(count), 0
        self.dangling, self.previous = np.ones(count, np.intp), np.full(count, none)
        self._ledger = Ledger(vocabulary, count, limit)

        # The arguments still to come, at depth * count + row.
        self._count = count
        self._stack = stack = _Places.zeros((limit + 2) * count, len(vocabulary.operators))
        stack.parent[:count] = stack.sibling[:count] = none
        stack.branch[:count], stack.floor[:count] = branch, 1
        self._show(_Places._make(field[:count].copy() for field in stack))

    @property
    def units(self) -> Array:
        return self._ledger.units

    def tokens_needed(self) -> NDArray[np.float32]:
        """How many more a formula with the right units takes after each token, (drafts, tokens)."""
        return tokens_needed(self._ledger, self.vocabulary, self.rows, self.dangling)

    def append(self, tokens: Indices, viable: Mask) -> Mask:
        """Add a token to each draft. Keep, and return, those that are viable and unfinished."""
        arity, guide = self.vocabulary.arity, self.guide
        after = self.dangling + arity[tokens] - 1
        keep = viable & (after > 0)
        self.rows, before, self.previous = self.rows[keep], self.dangling[keep], tokens[keep]
        self.dangling, self.length = after[keep], self.length + 1
        self._ledger.enter(self.rows, before, self.previous)
        following = _Places.zeros(len(self.rows), len(self.vocabulary.operators))
        tops, moves = (before - 1) * self._count + self.rows, (guide.left, guide.right)
        _advance(
            self._stack, tops, self._count, self.previous, self.length, arity, moves, following
        )
        self._show(following)
        return keep

    def _show(self, places: _Places) -> None:
        self.parent, self.sibling, self.branch, start, floor, self.ancestors = places
        self.branch_length, self.branch_dangling = self.length - start, self.dangling - floor + 1


_UNSEEN = -1  # The sibling of a right-hand argument, until its left one has begun.


@entry
def _advance(
    stack: _Places,
    tops: Indices,
    count: int,
    tokens: Indices,
    length: int,
    arities: Indices,
    moves: tuple[Indices, Indices],
    following: _Places,
) -> None:
    """Replace the argument on top of each draft's stack with its token's arguments."""
    left, right = moves
    for i in range(len(tops)):
        top, token = tops[i], tokens[i]
        arity, branch = arities[token], stack.branch[top]
        if top >= count and stack.sibling[top - count] == _UNSEEN:
            stack.sibling[top - count] = token
        after = top + (arity - 1) * count
        if arity:
            stack.parent[top], stack.sibling[top] = token, len(arities)
            stack.ancestors[top, token] += 1
            if left[branch, token] != branch or right[branch, token] != branch:
                stack.floor[top] = 0  # A new branch, which begins when its turn comes.
            if arity == 2:
                _copy(stack, top, stack, after)
                stack.sibling[top], stack.branch[top] = _UNSEEN, right[branch, token]
            stack.branch[after] = left[branch, token]
        if stack.floor[after] == 0:
            stack.start[after], stack.floor[after] = length, after // count + 1
        _copy(stack, after, following, i)


@kernel
def _copy(source: _Places, i: int, target: _Places, j: int) -> None:
    target.parent[j], target.sibling[j] = source.parent[i], source.sibling[i]
    target.branch[j], target.start[j] = source.branch[i], source.start[i]
    target.floor[j] = source.floor[i]
    for k in range(source.ancestors.shape[1]):
        target.ancestors[j, k] = source.ancestors[i, k]

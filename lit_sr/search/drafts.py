"""A batch of formulas being written in prefix order, one token each at a time."""

import numpy as np

from lit_sr.expression.programs import Indices, Mask
from lit_sr.search.guide import Guide
from lit_sr.search.vocabulary import Vocabulary


class Drafts:
    """The unfinished formulas, and for each the place where its next token goes.

    Attributes:
        rows: Each draft's index in the whole batch.
        length: How many tokens each has so far.
        dangling: How many arguments each still lacks.
        parent: The token above the next one, or `len(vocabulary)` if there is none.
        sibling: The first token of the argument to its left, or likewise.
        branch: Its state in the guide.
        ancestors: How often each operator token stands above it, (drafts, operators).
    """

    def __init__(self, vocabulary: Vocabulary, guide: Guide, branch: Indices, limit: int) -> None:
        count, operators = len(branch), len(vocabulary.operators)
        self.vocabulary, self.guide = vocabulary, guide
        self.rows = np.arange(count)
        self.length = 0
        self.dangling = np.ones(count, np.intp)
        self.parent = self.sibling = np.full(count, len(vocabulary))
        self.branch = branch
        self.ancestors = np.zeros((count, operators), np.int8)

        # A stack of the right-hand arguments still to come, by batch row and depth.
        self._parents, self._siblings, self._branches = np.zeros((3, count, limit + 1), np.intp)
        self._ancestors = np.zeros((count, limit + 1, operators), np.int8)
        self._is_left = np.zeros(count, np.bool_)
        self._one_hot = np.eye(len(vocabulary), operators, dtype=np.int8)

    def append(self, tokens: Indices, viable: Mask) -> Mask:
        """Add a token to each draft. Keep, and return, those that are viable and unfinished."""
        rows, top, arity = self.rows, self.dangling - 1, self.vocabulary.arity[tokens]
        left = self._is_left
        self._siblings[rows[left], top[left] - 1] = tokens[left]

        # Every draft pushes a right-hand argument. Only a binary operator's is ever popped.
        ancestors = self.ancestors + self._one_hot[tokens]
        self._parents[rows, top] = tokens
        self._branches[rows, top] = self.guide.right[self.branch, tokens]
        self._ancestors[rows, top] = ancestors

        leaf, below = arity == 0, (rows, top - 1)
        parent = np.where(leaf, self._parents[below], tokens)
        sibling = np.where(leaf, self._siblings[below], len(self.vocabulary))
        branch = np.where(leaf, self._branches[below], self.guide.left[self.branch, tokens])
        ancestors = np.where(leaf[:, None], self._ancestors[below], ancestors)

        dangling = self.dangling + arity - 1
        keep = viable & (dangling > 0)
        self.rows, self.dangling, self._is_left = rows[keep], dangling[keep], (arity == 2)[keep]
        self.parent, self.sibling = parent[keep], sibling[keep]
        self.branch, self.ancestors = branch[keep], ancestors[keep]
        self.length += 1
        return keep

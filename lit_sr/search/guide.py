"""The structure tree as a state machine that follows a formula while it is written."""

from collections.abc import Sequence

import numpy as np

from lit_sr.expression.operators import ADD, BY_NAME, COS, DIV, INVERSE, MUL, SIN, SUB, Operator
from lit_sr.expression.programs import CONSTANT, POWER_LAW, Mask
from lit_sr.search.vocabulary import Vocabulary
from lit_sr.tree import Structure

# Logits. The prior is soft, so that a wrong tree costs time and not the answer.
FAVOURED = 5.0  # For the operator that the tree has at this place.
STRAY = -8.0  # For a column from outside the branch.


class Guide:
    """Tables by branch, the state of one open argument.

    Attributes:
        free: The branch of a formula that ignores the tree.
        root: The branch of a formula that follows it.
        logits: The structural prior, (branches, tokens).
        left: The branch of a token's first argument, (branches, tokens).
        right: The branch of its second.
        columns: The columns that a power law may use, (branches, columns).
        is_leaf: Whether a branch is a leaf of the tree, where any formula in its columns will do.
    """

    def __init__(self, vocabulary: Vocabulary, structure: Structure | None = None) -> None:
        self._vocabulary = vocabulary
        self._branches: list[tuple[np.ndarray, np.ndarray, np.ndarray, Mask]] = []
        self._free: dict[tuple[int, ...], int] = {}
        self.free = self._unstructured(range(len(vocabulary.varying)))
        self.root = self.free if structure is None else self._node(structure)
        self.logits, self.left, self.right, self.columns = map(
            np.array, zip(*self._branches, strict=True)
        )
        self.is_leaf = np.zeros(len(self._branches), np.bool_)
        self.is_leaf[list(self._free.values())] = self.root != self.free

    def _node(self, node: Structure) -> int:
        if node.op == "leaf":
            return self._unstructured(node.columns)
        if node.op == "add":
            return self._chain(list(node.children), (ADD, SUB))
        if node.op == "mul":
            return self._product(node)
        [child] = node.children
        inner, number = self._node(child), self._unstructured(())
        if node.op == "offset":
            return self._branch(node.columns, {ADD: (number, inner)})
        if node.op == "inverse":
            return self._branch(node.columns, {INVERSE: (inner, inner), DIV: (number, inner)})
        if node.op == "link":
            unary = [operator for operator in self._vocabulary.operators if operator.arity == 1]
            once = self._branch(node.columns, dict.fromkeys(unary, (inner, inner)))
            moves = dict.fromkeys(unary, (inner, inner)) | {
                DIV: (number, once),
                ADD: (number, once),
            }
        else:
            family = (COS, SIN) if node.op == "cos" else (BY_NAME[node.op],)
            moves = dict.fromkeys(family, (inner, inner))
        bare = self._branch(node.columns, moves)
        return self._branch(node.columns, moves | {MUL: (number, bare)})

    def _product(self, node: Structure) -> int:
        """All the factors that are power laws go in one leaf."""
        powers = [child for child in node.children if self._is_one_token(child)]
        others = [child for child in node.children if not self._is_one_token(child)]
        if not powers:
            return self._chain(others, (MUL, DIV))
        leaf = self._power_law([column for child in powers for column in child.columns])
        if not others:
            return leaf
        rest = self._chain(others, (MUL, DIV))
        return self._branch(node.columns, {MUL: (leaf, rest), DIV: (leaf, rest)})

    def _chain(self, children: list[Structure], operators: Sequence[Operator]) -> int:
        """The first child, joined by one of `operators` to a chain of the others."""
        first, *others = children
        head = self._power_law(first.columns) if self._is_one_token(first) else self._node(first)
        if not others:
            return head
        columns = [column for child in children for column in child.columns]
        moves = dict.fromkeys(operators, (head, self._chain(others, operators)))
        return self._branch(columns, moves)

    def _is_one_token(self, node: Structure) -> bool:
        return node.power_law and POWER_LAW in self._vocabulary.kind

    def _power_law(self, columns: Sequence[int]) -> int:
        branch = self._branch(columns, {})
        self._branches[branch][0][self._vocabulary.kind == POWER_LAW] += FAVOURED
        return branch

    def _branch(self, columns: Sequence[int], moves: dict[Operator, tuple[int, int]]) -> int:
        """A branch that favours `moves`. After any other token, only its columns are kept."""
        logits, left, right, allowed = map(np.copy, self._branches[self._unstructured(columns)])
        for operator, arguments in moves.items():
            tokens = self._vocabulary.among(operator)
            logits[tokens] += FAVOURED
            left[tokens], right[tokens] = arguments
        self._branches.append((logits, left, right, allowed))
        return len(self._branches) - 1

    def _unstructured(self, columns: Sequence[int]) -> int:
        """The branch for any formula in these columns. With none, that is a constant."""
        key, vocabulary = tuple(sorted(columns)), self._vocabulary
        if key not in self._free:
            self._free[key] = branch = len(self._branches)
            allowed = np.isin(np.arange(len(vocabulary.varying)), key) & vocabulary.varying
            inside = np.isin(vocabulary.column, key)
            # The columns inside share what all the columns had.
            share = np.log((vocabulary.is_variable.sum() or 1) / (inside.sum() or 1))
            logits = np.where(vocabulary.is_variable, np.where(inside, share, STRAY), 0)
            if not allowed.any():
                logits = np.where(vocabulary.kind == CONSTANT, 0, STRAY)
            stay = np.full(len(vocabulary), branch)
            self._branches.append((logits.astype(np.float32), stay, stay, allowed))
        return self._free[key]

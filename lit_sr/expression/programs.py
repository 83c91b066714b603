"""A batch of formulas as flat arrays: the form that the compiled scorer runs."""

from __future__ import annotations

from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lit_sr.expression.formula import (
    Apply,
    Array,
    Constant,
    Factor,
    Formula,
    PowerLaw,
    Variable,
    exactly,
)
from lit_sr.expression.operators import CODES, OPERATORS

# A node's code is an operator's index, or one of these. A POWER_LAW holds the coefficient, and its
# children are FACTORs, |x|**constant, each perhaps followed by a PARITY, which multiplies the rows
# where x < 0 by its constant.
CONSTANT, VARIABLE, POWER_LAW, FACTOR, PARITY = range(len(OPERATORS), len(OPERATORS) + 5)

# `slot` indexes the program's constants, so nodes that share a slot are tied.
FIELDS = ("code", "arity", "column", "slot")
NODE = np.dtype([(field, np.int16) for field in FIELDS])
UNUSED = -1

Nodes = NDArray[Any]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
_ODD = exactly(-1)


class Programs(NamedTuple):
    """Formulas in prefix order, one a row, padded with zeros."""

    nodes: Nodes
    lengths: Indices
    constants: Array
    free: Mask

    @classmethod
    def empty(cls, count: int, length: int) -> Programs:
        shape = (count, length)
        lengths = np.zeros(count, np.intp)
        return cls(np.zeros(shape, NODE), lengths, np.zeros(shape), np.zeros(shape, np.bool_))

    @classmethod
    def of(cls, formulas: Sequence[Formula]) -> Programs:
        writer, lengths, counts = _Writer(), [], []
        for formula in formulas:
            nodes, numbers = writer.add(formula)
            lengths.append(nodes)
            counts.append(numbers)
        programs = cls.empty(len(formulas), max(lengths, default=1))
        programs.lengths[:], places = lengths, np.arange(programs.nodes.shape[1])
        programs.nodes[places < programs.lengths[:, None]] = np.frombuffer(writer.nodes, NODE)
        filled = places < np.array(counts, np.intp)[:, None]
        programs.constants[filled], programs.free[filled] = writer.values, writer.free
        return programs

    def formula(self, row: int) -> Formula:
        nodes = self.nodes[row, : self.lengths[row]].tolist()
        values, free = self.constants[row].tolist(), self.free[row].tolist()
        slots = [slot for *_, slot in nodes]
        remaining = iter(nodes)

        def number(slot: int) -> Constant:
            name = f"#{slot}" if slots.count(slot) > 1 else None
            return Constant(values[slot], free[slot], name)

        def read() -> Formula:
            code, arity, column, slot = next(remaining)
            if code == CONSTANT:
                return number(slot)
            if code == VARIABLE:
                return Variable(column)
            if code != POWER_LAW:
                return Apply(OPERATORS[code], tuple(read() for _ in range(arity)))
            parts = [next(remaining) for _ in range(arity)]
            odd = {j for kind, _, j, k in parts if kind == PARITY and values[k] < 0}
            factors = (Factor(j, number(k), j in odd) for kind, _, j, k in parts if kind == FACTOR)
            return PowerLaw(number(slot), tuple(factors))

        return read()


class _Writer:
    """Lays formulas end to end in flat lists, since every edit of every round comes this way."""

    def __init__(self) -> None:
        self.nodes = array("h")
        self.values: list[float] = []
        self.free: list[bool] = []

    def add(self, formula: Formula) -> tuple[int, int]:
        """Returns how many nodes and how many constants it has."""
        start, self._first, self._named = len(self.nodes), len(self.values), dict[str, int]()
        self._write(formula)
        return (len(self.nodes) - start) // len(FIELDS), len(self.values) - self._first

    def _write(self, node: Formula) -> None:
        write, slot = self.nodes.extend, self._slot
        if isinstance(node, Apply):
            write((CODES[node.operator], len(node.arguments), UNUSED, UNUSED))
            for argument in node.arguments:
                self._write(argument)
        elif isinstance(node, PowerLaw):
            parts = len(node.factors) + sum([factor.odd for factor in node.factors])
            write((POWER_LAW, parts, UNUSED, slot(node.coefficient)))
            for column, exponent, odd in node.factors:
                write((FACTOR, 0, column, slot(exponent)))
                if odd:
                    write((PARITY, 0, column, slot(_ODD)))
        elif isinstance(node, Variable):
            write((VARIABLE, 0, node.column, UNUSED))
        else:
            write((CONSTANT, 0, UNUSED, slot(node)))

    def _slot(self, number: Constant) -> int:
        slot = len(self.values) - self._first
        if number.name and self._named.setdefault(number.name, slot) != slot:
            return self._named[number.name]
        self.values.append(number.value)
        self.free.append(number.free)
        return slot

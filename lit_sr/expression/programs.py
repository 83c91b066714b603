"""A batch of formulas as flat arrays: the form that the compiled scorer runs."""

import struct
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
NODE = np.dtype([(field, np.int16) for field in ("code", "arity", "column", "slot")])
UNUSED = -1

type Nodes = NDArray[Any]
type Indices = NDArray[np.intp]
type Mask = NDArray[np.bool_]
# A node with its constant, as it is first written down. `tie` numbers a constant's name from 1.
_CELL = np.dtype([("node", NODE), ("value", "f8"), ("tie", "i4"), ("free", "?")])
_pack = struct.Struct("=4hdi?").pack
_OWN_SLOT, _ODD = 0, exactly(-1)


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
        """Each constant takes the slot with its node's index, or that of the first so named."""
        texts = [*map(_Writer().write, formulas)]
        lengths = np.array([len(text) // _CELL.itemsize for text in texts], np.intp)
        cells = np.frombuffer(b"".join(texts), _CELL)
        programs = cls.empty(len(texts), int(lengths.max(initial=1)))
        places = np.arange(programs.nodes.shape[1])
        written = places < lengths[:, None]
        programs.lengths[:], programs.nodes[written] = lengths, cells["node"]
        programs.constants[written], programs.free[written] = cells["value"], cells["free"]
        slots = programs.nodes["slot"]
        np.copyto(slots, places, where=written & (slots == _OWN_SLOT))
        if (tied := cells["tie"] > 0).any():
            row, place = np.nonzero(written)
            programs.tie(row[tied], place[tied], cells["tie"][tied])
        return programs

    def tie(self, row: Indices, place: Indices, key: Indices) -> None:
        """Point each of these constants at the slot where its key first appears in its formula."""
        pairs = row * (key.max(initial=0) + 1) + key
        _, first, group = np.unique(pairs, return_index=True, return_inverse=True)
        self.nodes["slot"][row, place] = slots = place[first][group]
        self.free[row, place] &= slots == place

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
    """Formulas as cells. The edits of a formula share most of its parts, which are written once."""

    def __init__(self) -> None:
        self._written: dict[int, bytes] = {}
        self._ties: dict[str, int] = {}

    def write(self, node: Formula) -> bytes:
        if text := self._written.get(id(node)):
            return text
        if isinstance(node, Apply):
            text = _pack(CODES[node.operator], len(node.arguments), UNUSED, UNUSED, 0, 0, False)
            text += b"".join(map(self.write, node.arguments))
        elif isinstance(node, PowerLaw):
            parts = []
            for column, exponent, odd in node.factors:
                parts.append(self._number(FACTOR, 0, column, exponent))
                if odd:
                    parts.append(self._number(PARITY, 0, column, _ODD))
            text = self._number(POWER_LAW, len(parts), UNUSED, node.coefficient) + b"".join(parts)
        elif isinstance(node, Variable):
            text = _pack(VARIABLE, 0, node.column, UNUSED, 0, 0, False)
        else:
            text = self._number(CONSTANT, 0, UNUSED, node)
        self._written[id(node)] = text
        return text

    def _number(self, code: int, arity: int, column: int, number: Constant) -> bytes:
        value, free, name = number
        tie = self._ties.setdefault(name, len(self._ties) + 1) if name else 0
        return _pack(code, arity, column, _OWN_SLOT, value, tie, bool(free))

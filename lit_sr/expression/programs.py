"""A batch of formulas as flat arrays: the form that the compiled scorer runs."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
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

Nodes = NDArray[Any]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]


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
        flat = [list(_flatten(formula)) for formula in formulas]
        programs = cls.empty(len(flat), max(map(len, flat), default=1))
        for row, entries in enumerate(flat):
            slots: dict[str | int, int] = {}
            nodes = []
            for position, (code, arity, column, constant) in enumerate(entries):
                slot = UNUSED
                if constant is not None:
                    slot = slots.setdefault(constant.name or position, len(slots))
                    programs.constants[row, slot] = constant.value
                    programs.free[row, slot] = constant.free
                nodes.append((code, arity, column, slot))
            programs.nodes[row, : len(nodes)] = nodes
            programs.lengths[row] = len(nodes)
        return programs

    def formula(self, row: int) -> Formula:
        nodes = self.nodes[row, : self.lengths[row]].tolist()
        values, free = self.constants[row].tolist(), self.free[row].tolist()
        slots = [slot for *_, slot in nodes]
        remaining = iter(nodes)

        def number(slot: int) -> Constant:
            name = f"c{slot}" if slots.count(slot) > 1 else None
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


def _flatten(formula: Formula) -> Iterator[tuple[int, int, int, Constant | None]]:
    match formula:
        case Constant():
            yield CONSTANT, 0, UNUSED, formula
        case Variable(column):
            yield VARIABLE, 0, column, None
        case PowerLaw(coefficient, factors):
            yield POWER_LAW, sum(1 + factor.odd for factor in factors), UNUSED, coefficient
            for factor in factors:
                yield FACTOR, 0, factor.column, factor.exponent
                if factor.odd:
                    yield PARITY, 0, factor.column, exactly(-1)
        case Apply(operator, arguments):
            yield CODES[operator], len(arguments), UNUSED, None
            for argument in arguments:
                yield from _flatten(argument)

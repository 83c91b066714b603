"""A batch of formulas as flat arrays: the form that the compiled scorer runs."""

from __future__ import annotations

from collections.abc import Callable, Sequence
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
Entry = tuple[int, int, int, Constant | None]  # A node, with its number in place of its slot.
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
        records: list[int] = []
        numbers: list[tuple[int, int, float, bool]] = []
        lengths = np.zeros(len(formulas), np.intp)
        for row, formula in enumerate(formulas):
            slots: dict[str | int, int] = {}
            entries: list[Entry] = []
            _flatten(formula, entries.append)
            for position, (code, arity, column, constant) in enumerate(entries):
                slot = UNUSED
                if constant is not None:
                    slot = slots.setdefault(constant.name or position, len(slots))
                    numbers.append((row, slot, constant.value, constant.free))
                records += code, arity, column, slot
            lengths[row] = len(entries)
        programs = cls.empty(len(formulas), lengths.max(initial=1))
        programs.lengths[:] = lengths
        written = np.arange(programs.nodes.shape[1]) < lengths[:, None]
        programs.nodes[written] = np.array(records, np.int16).view(NODE)
        if numbers:
            rows, places, values, free = map(np.array, zip(*numbers, strict=True))
            programs.constants[rows, places], programs.free[rows, places] = values, free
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


def _flatten(formula: Formula, write: Callable[[Entry], None]) -> None:
    if isinstance(formula, Apply):
        write((CODES[formula.operator], len(formula.arguments), UNUSED, None))
        for argument in formula.arguments:
            _flatten(argument, write)
    elif isinstance(formula, PowerLaw):
        parts = sum(1 + factor.odd for factor in formula.factors)
        write((POWER_LAW, parts, UNUSED, formula.coefficient))
        for factor in formula.factors:
            write((FACTOR, 0, factor.column, factor.exponent))
            if factor.odd:
                write((PARITY, 0, factor.column, _ODD))
    elif isinstance(formula, Variable):
        write((VARIABLE, 0, formula.column, None))
    else:
        write((CONSTANT, 0, UNUSED, formula))

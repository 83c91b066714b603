"""Dimensional analysis of formulas while they are being written (paper 1, appendix C).

A unit is a vector of powers, and NaN while it is still open. Every rule is linear, so one pass from
left to right is enough: a left argument adds up its unit token by token, and once it is finished,
that fixes what its right-hand sibling must have.
"""

import math
from typing import NamedTuple

import numpy as np

from lit_sr.expression.formula import Array
from lit_sr.expression.jit import entry, kernel
from lit_sr.expression.programs import Indices
from lit_sr.search.vocabulary import Vocabulary

PARENT, SIBLING, REQUIRED = range(3)


class Rules(NamedTuple):
    """By token: its arity, its `Operator.powers` (zeros if it has none), and a leaf's unit."""

    arity: Indices
    powers: Array
    units: Array


class Stack(NamedTuple):
    """By depth and draft, the arguments that are still to come. The top one is the next.

    Attributes:
        units: Those of its parent and its left sibling, and what it must have itself.
        power: Its power in the parent's unit.
        creditor: The depth of the argument whose left sibling it is part of.
        share: Its power in that sibling's unit. For one below the top, its parent's power.
    """

    units: Array
    power: Array
    creditor: Indices
    share: Array


class Ledger:
    """The units of a batch of drafts.

    Attributes:
        units: Around each unfinished draft's next token, (drafts, 3, bases): the units of the
            PARENT and the SIBLING, and those REQUIRED.
    """

    def __init__(self, vocabulary: Vocabulary, count: int, limit: int) -> None:
        powers = np.zeros((len(vocabulary), 2))
        for token, operator in enumerate(vocabulary.operators):
            powers[token, : len(operator.powers)] = operator.powers
        self.rules = Rules(vocabulary.arity, powers, vocabulary.units)
        self.units = np.full((count, 3, len(vocabulary.target_units)), np.nan)
        self.units[:, REQUIRED] = vocabulary.target_units
        shape = (limit + 2, count)
        units = np.zeros(shape + self.units.shape[1:])
        self.stack = Stack(units, np.zeros(shape), np.zeros(shape, np.intp), np.zeros(shape))
        units[0] = self.units

    def enter(self, rows: Indices, dangling: Indices, tokens: Indices) -> None:
        """Add a token to each of the drafts that go on. `dangling` is from before it."""
        self.units = np.empty((len(rows), *self.units.shape[1:]))
        if self.units.size:
            _enter(self.stack, self.rules, rows, dangling, tokens, self.units)


@entry
def _enter(
    stack: Stack, rules: Rules, rows: Indices, dangling: Indices, tokens: Indices, seen: Array
) -> None:
    for i in range(len(rows)):
        row, top, token = rows[i], dangling[i] - 1, tokens[i]
        arity, first, second = rules.arity[token], rules.powers[token, 0], rules.powers[token, 1]
        if first == 0:  # A leaf, or a function such as exp: it has a unit of its own.
            _settle(stack, row, top, rules.units[token])
        if arity == 0:
            _open_right(stack, row, top - 1)
        elif arity == 1:
            _open_only(stack, row, top, first)
        else:
            _open_left(stack, row, top, second)
        units = stack.units[top + arity - 1, row]
        for role in range(3):
            for d in range(units.shape[1]):
                seen[i, role, d] = units[role, d]


@kernel
def _settle(stack: Stack, row: int, top: int, unit: Array) -> None:
    """The top argument turns out to have this unit. It pays into the sibling that it is part of."""
    _pay(stack, row, top, unit)
    stack.share[top, row] = 0.0
    for d in range(len(unit)):
        stack.units[top, row, REQUIRED, d] = unit[d]


@kernel
def _pay(stack: Stack, row: int, top: int, unit: Array) -> None:
    share = stack.share[top, row]
    if share != 0:
        owed = stack.units[stack.creditor[top, row], row, SIBLING]
        for d in range(len(unit)):
            owed[d] += share * unit[d]


@kernel
def _open_only(stack: Stack, row: int, top: int, power: float) -> None:
    units = stack.units[top, row]
    for d in range(units.shape[1]):
        own = units[REQUIRED, d]
        units[PARENT, d], units[SIBLING, d], units[REQUIRED, d] = own, math.nan, own / (power or 1)
    stack.share[top, row] *= power


@kernel
def _open_left(stack: Stack, row: int, top: int, second: float) -> None:
    """The right argument takes its parent's place on the stack, and the left goes above it."""
    right, left = stack.units[top, row], stack.units[top + 1, row]
    for d in range(right.shape[1]):
        own = right[REQUIRED, d]
        right[PARENT, d], right[SIBLING, d] = own, 0.0
        left[PARENT, d], left[SIBLING, d] = own, math.nan
        left[REQUIRED, d] = math.nan if second else own
    stack.power[top, row] = second
    stack.creditor[top + 1, row], stack.share[top + 1, row] = top, 1.0
    if not math.isnan(left[REQUIRED, 0]):
        _settle(stack, row, top + 1, left[REQUIRED])


@kernel
def _open_right(stack: Stack, row: int, top: int) -> None:
    units, power = stack.units[top, row], stack.power[top, row]
    _pay(stack, row, top, units[SIBLING])
    stack.share[top, row] *= power
    for d in range(units.shape[1]):
        parent, sibling = units[PARENT, d], units[SIBLING, d]
        units[REQUIRED, d] = (parent - sibling) / power if power else sibling

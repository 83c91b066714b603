"""The memory that one thread's kernels work in. They allocate nothing themselves."""

from typing import NamedTuple

import numpy as np

from lit_sr.expression.formula import Array
from lit_sr.expression.programs import Indices, Mask

BLOCK = 128  # Rows at a time: enough to pay for dispatching a node, few enough for the L1 cache.
TILE = 4  # J'J is summed in TILE x TILE patches, which fit in registers.


class Plan(NamedTuple):
    """What is worked out once a program, not once a block.

    Attributes:
        end: For each node, the index just past its subtree.
        live: For each node, whether its subtree holds a constant being fitted.
        linear_count: For each node, how many constants its subtree is jointly linear in.
        linear_node: For each node, whether the root is linear in it.
        uses: For each slot, how many nodes refer to it.
        chosen: For each slot, whether it is being fitted.
        position: For each slot, its row of the Jacobian, or UNUSED.
    """

    end: Indices
    live: Mask
    linear_count: Indices
    linear_node: Mask
    uses: Indices
    chosen: Mask
    position: Indices


class Tape(NamedTuple):
    """One block of rows. The Jacobian has the residuals as one more row, after the constants'."""

    values: Array
    adjoints: Array
    jacobian: Array


class Solver(NamedTuple):
    """Levenberg-Marquardt's state. `gram` is [J r]'[J r], of which the lower triangle is kept."""

    gram: Array
    trial_gram: Array
    cholesky: Array
    scale: Array
    step: Array
    trial: Array


class Workspace(NamedTuple):
    plan: Plan
    tape: Tape
    solver: Solver

    @classmethod
    def for_length(cls, length: int) -> Workspace:
        size = length + TILE
        end, linear_count, uses, position = np.zeros((4, size), np.intp)
        live, linear_node, chosen = np.zeros((3, size), np.bool_)
        return cls(
            Plan(end, live, linear_count, linear_node, uses, chosen, position),
            Tape(*_aligned(3 * size * BLOCK).reshape(3, size, BLOCK)),
            Solver(*np.zeros((3, size, size)), *np.zeros((3, size))),
        )


def _aligned(count: int) -> Array:
    """Zeros that start on a cache line, so that no vector load straddles two."""
    buffer = np.zeros(count + 8)
    return buffer[-buffer.ctypes.data % 64 // 8 :][:count]

"""Kernels that run one program on one block of rows: values forward, the Jacobian in reverse."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lit_sr.expression.elementary import exp
from lit_sr.expression.formula import Array
from lit_sr.expression.jit import entry, inline, kernel, switch
from lit_sr.expression.operators import CODES, Operator
from lit_sr.expression.planning import is_centred
from lit_sr.expression.programs import (
    CONSTANT,
    FACTOR,
    PARITY,
    POWER_LAW,
    UNUSED,
    VARIABLE,
    Nodes,
)
from lit_sr.expression.rows import Rows
from lit_sr.expression.workspace import BLOCK, Plan, Tape


def _named(function: Any, operator: Operator, role: str) -> Any:
    """Compiled symbols take the function's name, so no two may share one."""
    function.__qualname__ = f"{operator.name}_{role}"
    return function


def _forward_loop(operator: Operator) -> Callable[..., None]:
    value = inline(_named(operator.value, operator, "value"))

    def unary(values: Array, node: int, right: int, count: int) -> None:
        out, a = values[node], values[node + 1]
        for r in range(count):
            out[r] = value(a[r])

    def binary(values: Array, node: int, right: int, count: int) -> None:
        out, a, b = values[node], values[node + 1], values[right]
        for r in range(count):
            out[r] = value(a[r], b[r])

    return kernel(_named(unary if operator.arity == 1 else binary, operator, "forward"))


def _reverse_loop(operator: Operator) -> Callable[..., None]:
    slope = inline(_named(operator.slope, operator, "slope"))

    def unary(values: Array, adjoints: Array, node: int, right: int, count: int) -> None:
        v, a, above, to_a = values[node], values[node + 1], adjoints[node], adjoints[node + 1]
        for r in range(count):
            to_a[r] = above[r] * slope(a[r], v[r])

    def binary(values: Array, adjoints: Array, node: int, right: int, count: int) -> None:
        v, a, above, to_a = values[node], values[node + 1], adjoints[node], adjoints[node + 1]
        b, to_b = values[right], adjoints[right]
        for r in range(count):
            by_a, by_b = slope(a[r], b[r], v[r])
            adjoint = above[r]
            to_a[r], to_b[r] = adjoint * by_a, adjoint * by_b

    return kernel(_named(unary if operator.arity == 1 else binary, operator, "reverse"))


_operator_forward = switch({code: _forward_loop(operator) for operator, code in CODES.items()})
_operator_reverse = switch({code: _reverse_loop(operator) for operator, code in CODES.items()})


def mapped(operator: Operator, values: Array) -> Array:
    """A unary operator on each value. numpy's sine takes ten times as long."""
    out = np.array(values, np.float64, order="C")
    _map(CODES[operator], out.reshape(-1), np.empty((2, BLOCK)))
    return out


@entry
def _map(code: int, values: Array, block: Array) -> None:
    for start in range(0, len(values), BLOCK):
        part = values[start : start + BLOCK]
        for r in range(len(part)):
            block[1, r] = part[r]
        _operator_forward(code, (block, np.intp(0), np.intp(0), len(part)))
        for r in range(len(part)):
            part[r] = block[0, r]


@kernel
def forward(
    nodes: Nodes, constants: Array, rows: Rows, start: int, count: int, plan: Plan, values: Array
) -> None:
    """Fill `values` for `count` rows from `start`. The formula's own end up in values[0]."""
    for i in range(len(nodes) - 1, -1, -1):
        node, out = nodes[i], values[i]
        if node["code"] < CONSTANT:
            _operator_forward(node["code"], (values, i, plan.end[i + 1], count))
        elif node["code"] == CONSTANT:
            constant = constants[node["slot"]]
            for r in range(count):
                out[r] = constant
        elif node["code"] == VARIABLE:
            x = rows.x[node["column"], start:]
            for r in range(count):
                out[r] = x[r]
        elif node["code"] == POWER_LAW:
            _power_law(nodes[i : plan.end[i]], constants, rows, start, count, values[i:])


@kernel
def _power_law(
    nodes: Nodes, constants: Array, rows: Rows, start: int, count: int, values: Array
) -> None:
    """The leaf goes in values[0]. The product without its coefficient stays in values[1]."""
    out, product = values[0], values[1]
    for r in range(count):
        out[r] = 0.0
    for part in nodes[1:]:
        if part["code"] == FACTOR:
            exponent, log_x = constants[part["slot"]], rows.log_x[part["column"], start:]
            for r in range(count):
                out[r] += exponent * log_x[r]
    for r in range(count):
        product[r] = exp(out[r])
    for part in nodes[1:]:
        if part["code"] == PARITY:
            parity, x = constants[part["slot"]], rows.x[part["column"], start:]
            for r in range(count):
                product[r] *= parity if x[r] < 0 else 1.0
    coefficient = constants[nodes[0]["slot"]]
    for r in range(count):
        out[r] = coefficient * product[r]


@kernel
def reverse(
    nodes: Nodes, constants: Array, rows: Rows, start: int, count: int, plan: Plan, tape: Tape
) -> None:
    """After `forward`, add the weighted slopes of the chosen constants into the Jacobian."""
    seed, weight = tape.adjoints[0], rows.weight[start:]
    for r in range(count):
        seed[r] = weight[r]
    leaf = 0  # The power law that the next factors belong to.
    for i in range(len(nodes)):
        node = nodes[i]
        if node["code"] == POWER_LAW:
            leaf = i
        if not plan.live[i]:
            continue
        if node["code"] < CONSTANT:
            arguments = (tape.values, tape.adjoints, i, plan.end[i + 1], count)
            _operator_reverse(node["code"], arguments)
            continue
        if plan.position[node["slot"]] == UNUSED:
            continue
        out = tape.jacobian[plan.position[node["slot"]]]
        if node["code"] == CONSTANT:
            adjoint = tape.adjoints[i]
            for r in range(count):
                out[r] += adjoint[r]
            continue
        adjoint, value, product = tape.adjoints[leaf], tape.values[leaf], tape.values[leaf + 1]
        if node["code"] == POWER_LAW:
            for r in range(count):
                out[r] += adjoint[r] * product[r]
        elif node["code"] == FACTOR:
            log_x = rows.log_x[node["column"], start:]
            centre = rows.centre[node["column"]] if is_centred(nodes[leaf]["slot"], plan) else 0.0
            for r in range(count):
                out[r] += adjoint[r] * value[r] * (log_x[r] - centre)
        else:
            x, inverse = rows.x[node["column"], start:], 1 / constants[node["slot"]]
            for r in range(count):
                out[r] += adjoint[r] * value[r] * (inverse if x[r] < 0 else 0.0)

"""Mark the one-column leaves that are plain powers, and the compounds that they add up to."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np
import sympy as sp

from lit_sr.expression.formula import Array
from lit_sr.expression.symbolic import write
from lit_sr.structure.combination import (
    GREATEST_TOLERANCE,
    LEAST_TOLERANCE,
    SIMPLE,
    simple_number,
)
from lit_sr.tree import Structure, Values

ROWS = 500
CENTRAL = 0.9  # The share of the points that are compared. A net is at its worst at the ends.


class Power(NamedTuple):
    """A leaf that is coefficient * x**exponent. Exponent 0 stands for log |x|."""

    coefficient: float
    exponent: sp.Expr


def with_shapes(node: Structure, tolerance: float = LEAST_TOLERANCE) -> Structure:
    """The tree with `power_law` and `formula` filled in where the curves show them."""
    blind_spot = node.evidence.get("blind_spot", 0.0)
    tolerance = min(max(tolerance, blind_spot), GREATEST_TOLERANCE)
    if node.formula:
        return node
    if node.op == "link":
        node = _as_function_of_product(node, tolerance)
    node = replace(node, children=tuple(with_shapes(child, tolerance) for child in node.children))
    if node.op not in ("add", "mul"):
        return node

    powers = [_power(child, node.op == "add", tolerance) for child in node.children]
    powers = [power if power and power.exponent else None for power in powers]
    pairs = list(zip(node.children, powers, strict=True))
    node = replace(node, children=tuple(replace(c, power_law=True) if p else c for c, p in pairs))
    terms = [(p.coefficient, sp.Symbol(c.variables[0]) ** p.exponent) for c, p in pairs if p]
    if len(terms) < len(powers):
        return node
    if node.op == "mul":
        return replace(node, formula=write(sp.Mul(*(term for _, term in terms)), 4), power_law=True)
    parts = (simple_number(k / terms[0][0], tolerance) * term for k, term in terms)
    return replace(node, formula=write(sp.Add(*parts), 4))


def _power(leaf: Structure, shiftable: bool, tolerance: float) -> Power | None:
    """The simple power that follows the leaf most closely, if it is close enough."""
    if leaf.op != "leaf" or leaf.values is None or len(leaf.variables) > 1:
        return None
    x, y = leaf.values.inputs[:ROWS, 0], leaf.values.outputs[:ROWS]
    unit = np.abs(x).max()
    fits = []
    for exponent in (*SIMPLE, *(-s for s in SIMPLE), *[sp.S.Zero][:shiftable]):
        with np.errstate(all="ignore"):
            basis = (x / unit) ** float(exponent) if exponent else np.log(np.abs(x / unit))
            if np.isfinite(basis).all() and np.ptp(basis):
                error, slope = _line(basis, y, shiftable)
                fits.append((error, Power(slope / unit ** float(exponent), exponent)))
    error, power = min(fits, key=lambda fit: fit[0], default=(np.inf, None))
    return power if error < tolerance else None


def _line(basis: Array, y: Array, intercept: bool) -> tuple[float, float]:
    """The error of the best line, as a share of the spread of y, and its slope."""
    design = np.column_stack([basis / np.abs(basis).max(), np.ones(len(y))][: 1 + intercept])
    rows = np.arange(len(y))
    for _ in range(2):
        solution = np.linalg.lstsq(design[rows], y[rows])[0]
        errors = np.abs(design @ solution - y)
        rows = np.argsort(errors)[: round(CENTRAL * len(y))]
    error = np.sqrt(np.mean((errors[rows] / (np.ptp(y[rows]) / 3.5 or 1)) ** 2))
    return float(error), float(solution[0] / np.abs(basis).max())


def _as_function_of_product(link: Structure, tolerance: float) -> Structure:
    """g(log a + k log b) is better told as g(a * b**k)."""
    [inner] = link.children
    logs = [_power(child, True, tolerance) for child in inner.children]
    if inner.op != "add" or inner.formula or not all(p and not p.exponent for p in logs):
        return link
    unit = next(power.coefficient for power in logs if power)
    factors, product = [], np.ones(1)
    for child in inner.children:
        assert child.values is not None
        outputs = np.exp((child.values.outputs - child.values.outputs.mean()) / unit)
        factors.append(replace(child, values=child.values._replace(outputs=outputs)))
        product = product * outputs
    assert link.values is not None
    values = Values(link.values.names, product[:, None], link.values.outputs)
    return replace(link, children=(Structure.over("mul", factors),), values=values)

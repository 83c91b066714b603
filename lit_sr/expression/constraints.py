"""Units as constraints on a fit: a power law whose unit is whole keeps it.

Its exponents e then move only along dimensionless groups, U'de = 0, where U holds the columns'
powers of the base dimensions. A power law with a fractional or unknown unit is left free.
"""

from lit_sr.expression.formula import Array
from lit_sr.expression.jit import kernel
from lit_sr.expression.programs import FACTOR, POWER_LAW, UNUSED, Nodes
from lit_sr.expression.workspace import Plan

WHOLE = 1e-5  # Twice a power of a base dimension is this close to an integer.
STIFFNESS = 1e8  # Of the penalty on U'de, against the data's hold on the same exponents.


@kernel
def keep_units(
    nodes: Nodes, constants: Array, units: Array, plan: Plan, gram: Array, size: int, spare: Array
) -> Array:
    """`gram` plus the penalties, written into `spare`. Without units, `gram` itself."""
    if units.shape[1] == 0:
        return gram
    for k in range(size + 1):
        for m in range(k + 1):
            spare[k, m] = gram[k, m]
    for i in range(len(nodes)):
        parts = nodes[i + 1 : plan.end[i]]
        if nodes[i]["code"] == POWER_LAW and _is_whole(parts, constants, units):
            _penalise(parts, units, plan, spare)
    return spare


@kernel
def _penalise(parts: Nodes, units: Array, plan: Plan, gram: Array) -> None:
    hold = 0.0
    for part in parts:
        if _is_fitted(part, plan):
            hold += gram[plan.position[part["slot"]], plan.position[part["slot"]]]
    for a in parts:
        for b in parts:
            if _is_fitted(a, plan) and _is_fitted(b, plan):
                k, m = plan.position[a["slot"]], plan.position[b["slot"]]
                for base in range(units.shape[1]):
                    overlap = units[a["column"], base] * units[b["column"], base]
                    gram[k, m] += STIFFNESS * hold * overlap


@kernel
def _is_fitted(part: Nodes, plan: Plan) -> bool:
    return part["code"] == FACTOR and plan.position[part["slot"]] != UNUSED


@kernel
def _is_whole(parts: Nodes, constants: Array, units: Array) -> bool:
    for base in range(units.shape[1]):
        power = 0.0
        for part in parts:
            if part["code"] == FACTOR:
                power += 2 * constants[part["slot"]] * units[part["column"], base]
        if not abs((power + 0.5) % 1 - 0.5) < WHOLE:
            return False
    return True

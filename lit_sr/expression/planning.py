"""Kernels that analyse a program before it is fitted."""

from lit_sr.expression import operators
from lit_sr.expression.jit import kernel
from lit_sr.expression.programs import CONSTANT, POWER_LAW, UNUSED, Mask, Nodes
from lit_sr.expression.workspace import Plan

ADD, SUB, MUL, DIV, NEG = (
    operators.CODES[operators.named(name)] for name in ("add", "sub", "mul", "div", "neg")
)


@kernel
def measure(nodes: Nodes, plan: Plan) -> None:
    """Fill in where each subtree ends, and how often each constant is used."""
    for slot in range(len(nodes)):
        plan.uses[slot] = 0
    for i in range(len(nodes) - 1, -1, -1):
        end = i + 1
        for _ in range(nodes[i]["arity"]):
            end = plan.end[end]
        plan.end[i] = end
        if nodes[i]["slot"] != UNUSED:
            plan.uses[nodes[i]["slot"]] += 1


@kernel
def choose_linear(nodes: Nodes, free: Mask, plan: Plan) -> None:
    """Choose as many free constants as possible in which the formula is jointly linear."""
    count, linear = plan.linear_count, plan.linear_node
    for i in range(len(nodes) - 1, -1, -1):
        code, slot = nodes[i]["code"], nodes[i]["slot"]
        count[i], linear[i], plan.chosen[i] = 0, i == 0, False
        if code in (CONSTANT, POWER_LAW):
            count[i] = free[slot] and plan.uses[slot] == 1
        elif code in (ADD, SUB):
            count[i] = count[i + 1] + count[plan.end[i + 1]]
        elif code == MUL:
            count[i] = max(count[i + 1], count[plan.end[i + 1]])
        elif code in (DIV, NEG):
            count[i] = count[i + 1]

    for i in range(len(nodes)):
        if not linear[i] or count[i] == 0:
            continue
        code, left = nodes[i]["code"], i + 1
        if code in (CONSTANT, POWER_LAW):
            plan.chosen[nodes[i]["slot"]] = True
        elif code in (ADD, SUB):
            linear[left] = linear[plan.end[left]] = True
        else:
            linear[left if count[left] == count[i] else plan.end[left]] = True


@kernel
def index_chosen(nodes: Nodes, plan: Plan) -> int:
    """Give each chosen constant its row of the Jacobian, and return how many there are."""
    size = 0
    for slot in range(len(nodes)):
        fitted = plan.chosen[slot] and plan.uses[slot] > 0
        plan.position[slot] = size if fitted else UNUSED
        size += fitted
    for i in range(len(nodes) - 1, -1, -1):
        live = nodes[i]["slot"] != UNUSED and plan.chosen[nodes[i]["slot"]]
        child = i + 1
        while child < plan.end[i]:
            live |= plan.live[child]
            child = plan.end[child]
        plan.live[i] = live
    return size


@kernel
def is_centred(slot: int, plan: Plan) -> bool:
    """Whether the power law with this coefficient is fitted in centred log space.

    There a change of exponent leaves the value at the middle of the data alone, so that 1e-34 is
    no harder than 1. The coefficient must be free to make up for it.
    """
    return plan.position[slot] != UNUSED and plan.uses[slot] == 1

"""Kernels that fit a program's constants by Levenberg-Marquardt."""

import math
from typing import NamedTuple

from lit_sr.expression.constraints import keep_units
from lit_sr.expression.elementary import exp
from lit_sr.expression.formula import Array
from lit_sr.expression.interpreter import forward, reverse
from lit_sr.expression.jit import claim, entry, kernel
from lit_sr.expression.linear_algebra import add_gram, residuals, solve_damped
from lit_sr.expression.planning import choose_linear, index_chosen, is_centred, measure
from lit_sr.expression.programs import (
    FACTOR,
    PARITY,
    POWER_LAW,
    UNUSED,
    Indices,
    Mask,
    Nodes,
    Programs,
)
from lit_sr.expression.rows import Rows
from lit_sr.expression.workspace import BLOCK, TILE, Plan, Workspace

LEAST_DAMPING = 1e-15  # Below this it would vanish in the diagonal's rounding.
LINEAR_DAMPING = 1e-12  # Just enough to solve for terms that are collinear.
DAMPING_DOWN, DAMPING_UP = 5.0, 4.0
PARITY_ITERATIONS = 3  # To settle after parities are rounded.
# Marquardt's scaling lets the exponents of a small term leap until the term dies. They have a
# natural scale of 1, so they are damped further, by this much of the squared error.
EXPONENT_STIFFNESS = 10.0


class Effort(NamedTuple):
    """How hard to fit.

    Attributes:
        rows: Use at most this many, from the top.
        iterations: The most steps to try, rejected ones included.
        tolerance: Stop when a step promises less than this share of the loss.
        damping: Its first value: high for a random start, low near the optimum.
        solve_linear: Begin by solving for the constants in which the formula is linear.
    """

    rows: int
    iterations: int
    tolerance: float = 1e-6
    damping: float = 1e-2
    solve_linear: bool = True

    def on(self, rows: int) -> Effort:
        """For that many rows. Steps on few are cheap, and a small table's fits take more."""
        return self._replace(rows=rows, iterations=self.iterations * min(max(BLOCK // rows, 1), 5))


@entry
def fit_programs(
    programs: Programs,
    queue: Indices,
    taken: Indices,
    rows: Rows,
    effort: Effort,
    losses: Array,
    work: Workspace,
) -> None:
    """Fit the queued programs' constants in place, and write their mean squared errors.

    Threads that share the counter `taken` share the queue.
    """
    count = min(effort.rows, len(rows.y))
    for _ in queue:
        turn = claim(taken)
        if turn >= len(queue):
            return
        p = queue[turn]
        nodes = programs.nodes[p, : programs.lengths[p]]
        constants, free = programs.constants[p], programs.free[p]
        measure(nodes, work.plan)
        if effort.solve_linear:
            _solve_linear(nodes, constants, free, rows, count, work)
        for slot in range(len(nodes)):
            work.plan.chosen[slot] = free[slot]
        iterations = effort.iterations
        while True:
            error = _descend(nodes, constants, rows, count, iterations, effort, work)
            if not _round_parities(nodes, constants, work.plan):
                break
            iterations = min(iterations, PARITY_ITERATIONS)
        losses[turn] = error / count


@kernel
def _solve_linear(
    nodes: Nodes, constants: Array, free: Mask, rows: Rows, count: int, work: Workspace
) -> None:
    """One Gauss-Newton step from zero, which is exact whatever the scale of the answer."""
    plan, solver = work.plan, work.solver
    choose_linear(nodes, free, plan)
    size = index_chosen(nodes, plan)
    if size == 0:
        return
    for slot in range(len(nodes)):
        solver.trial[slot] = 0.0 if plan.chosen[slot] else constants[slot]
    error = _linearise(nodes, solver.trial, rows, count, size, math.inf, solver.gram, work)
    for k in range(size):
        solver.scale[k] = solver.gram[k, k] or 1.0
    if error < math.inf and solve_damped(
        solver.gram, size, LINEAR_DAMPING, solver.scale, solver.cholesky, solver.step
    ):
        for slot in range(len(nodes)):
            if plan.chosen[slot]:
                constants[slot] = solver.step[plan.position[slot]]


@kernel
def _descend(
    nodes: Nodes,
    constants: Array,
    rows: Rows,
    count: int,
    iterations: int,
    effort: Effort,
    work: Workspace,
) -> float:
    """Improve the chosen constants, and return the sum of squared residuals."""
    plan, solver = work.plan, work.solver
    gram, trial_gram, step, scale = solver.gram, solver.trial_gram, solver.step, solver.scale
    size = index_chosen(nodes, plan)
    error = _linearise(nodes, constants, rows, count, size, math.inf, gram, work)
    damping = effort.damping
    for remaining in range(iterations - 1, -1, -1):
        if size == 0 or error == math.inf:
            break
        _damping_scale(nodes, gram, error, plan, scale)
        system = keep_units(nodes, constants, rows.units, plan, gram, size, trial_gram)
        if not solve_damped(system, size, damping, scale, solver.cholesky, step):
            damping *= DAMPING_UP**2
            continue
        promised = 0.0
        for k in range(size):
            promised += step[k] * (gram[size, k] + damping * scale[k] * step[k])
        if not promised > effort.tolerance * error:
            break
        _move(nodes, constants, step, rows.centre, plan, solver.trial)
        slopes = size if remaining else 0  # After the last step nothing needs a Jacobian.
        trial_error = _linearise(nodes, solver.trial, rows, count, slopes, error, trial_gram, work)
        if trial_error < error:
            error, gram, trial_gram = trial_error, trial_gram, gram
            damping = max(damping / DAMPING_DOWN, LEAST_DAMPING)
            for slot in range(len(nodes)):
                constants[slot] = solver.trial[slot]
        else:
            damping *= DAMPING_UP
    return error


@kernel
def _linearise(
    nodes: Nodes,
    constants: Array,
    rows: Rows,
    count: int,
    size: int,
    bound: float,
    gram: Array,
    work: Workspace,
) -> float:
    """Fill `gram` and return the squared error, or infinity as soon as it reaches `bound`."""
    plan, tape = work.plan, work.tape
    for i in range(size + TILE):
        for j in range(size + TILE):
            gram[i, j] = 0.0
    error = 0.0
    for start in range(0, count, BLOCK):
        block = min(BLOCK, count - start)
        forward(nodes, constants, rows, start, block, plan, tape.values)
        y, weight = rows.y[start:], rows.weight[start:]
        error += residuals(y, tape.values[0], weight, block, tape.jacobian[size])
        if not error < bound:
            return math.inf
        if size:
            for slopes in tape.jacobian[:size]:
                for r in range(block):
                    slopes[r] = 0.0
            reverse(nodes, constants, rows, start, block, plan, tape)
            add_gram(tape.jacobian, size + 1, block, gram)
    return error


@kernel
def _damping_scale(nodes: Nodes, gram: Array, error: float, plan: Plan, scale: Array) -> None:
    for node in nodes:
        if node["slot"] != UNUSED and plan.position[node["slot"]] != UNUSED:
            k = plan.position[node["slot"]]
            stiffness = EXPONENT_STIFFNESS * error if node["code"] in (FACTOR, PARITY) else 0.0
            scale[k] = gram[k, k] + stiffness or 1.0


@kernel
def _move(
    nodes: Nodes, constants: Array, step: Array, centre: Array, plan: Plan, moved: Array
) -> None:
    """Take the step, and rescale each centred power law for the change in its exponents."""
    for slot in range(len(nodes)):
        k = plan.position[slot]
        moved[slot] = constants[slot] + (0.0 if k == UNUSED else step[k])
    for i in range(len(nodes)):
        if nodes[i]["code"] == POWER_LAW and is_centred(nodes[i]["slot"], plan):
            growth = 0.0
            for part in nodes[i + 1 : plan.end[i]]:
                if part["code"] == FACTOR:
                    change = moved[part["slot"]] - constants[part["slot"]]
                    growth += change * centre[part["column"]]
            moved[nodes[i]["slot"]] *= exp(-growth)


@kernel
def _round_parities(nodes: Nodes, constants: Array, plan: Plan) -> bool:
    """Fix each fitted parity at 1 or -1, and say whether there were any.

    Fitting it as a real number lets least squares choose between an even and an odd power.
    """
    found = False
    for node in nodes:
        if node["code"] == PARITY and plan.chosen[node["slot"]]:
            constants[node["slot"]] = math.copysign(1.0, constants[node["slot"]])
            plan.chosen[node["slot"]] = False
            found = True
    return found

"""Levenberg-Marquardt as a torch optimizer (paper 1, appendix B)."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from lit_sr.expression.threads import together

WORK_FOR_A_THREAD = 5_000_000  # Multiplications. Fewer take less time than waking it.


class Residuals(NamedTuple):
    """Residuals (rows,), and a function for their Jacobian (parameters, rows) in closed form."""

    values: Tensor
    jacobian: Callable[[], Tensor]


class LevenbergMarquardt(torch.optim.Optimizer):
    """Minimises a sum of squares by solving (J'J + damping * I) step = -J'r.

    A step raises the damping until the loss falls, so the loss never rises. The defaults are the
    paper's. The damping lives in the one parameter group, so checkpoints keep it.

    Args:
        params: What to fit, in float64.
        damping: Its first value.
        decrease: Divides it after a success.
        increase: Multiplies it after a failure.
        bounds: Its least and greatest values. At the greatest, a step gives up and changes nothing.
        threads: That share J'J on the CPU. The result is the same for any number.
    """

    def __init__(
        self,
        params: Iterable[Tensor],
        damping: float = 1e2,
        decrease: float = 3.0,
        increase: float = 5.0,
        bounds: tuple[float, float] = (1e-10, 1e12),
        threads: int = 1,
    ) -> None:
        if not (0 < bounds[0] <= damping <= bounds[1] and decrease >= 1 and increase > 1):
            raise ValueError(
                "The damping must lie within positive bounds, and its factors above 1."
            )
        defaults = {"damping": damping, "decrease": decrease, "increase": increase}
        super().__init__(params, defaults | {"bounds": bounds, "threads": threads})
        if len(self.param_groups) > 1:
            raise ValueError("LevenbergMarquardt fits all parameters together: give it one group.")

    @property
    def damping(self) -> float:
        return self.param_groups[0]["damping"]

    @property
    def stalled(self) -> bool:
        """Whether even the shortest step fails, as at a minimum."""
        return self.damping >= self.param_groups[0]["bounds"][1]

    def step(self, closure: Any = None) -> Any:
        """Take one step, and return the sum of squares after it.

        Args:
            closure: Returns `Residuals`, or a tensor of residuals for autograd to differentiate.
                It is called several times, and must not call `backward`.
        """
        group = self.param_groups[0]
        parameters, (least, greatest) = group["params"], group["bounds"]
        with torch.enable_grad():
            residuals, jacobian = _linearise(closure(), parameters)
        with torch.no_grad():
            loss, gradient = residuals @ residuals, jacobian @ residuals
            gram = gram_matrix(jacobian, group["threads"])
            start = torch.cat([parameter.flatten() for parameter in parameters])
            diagonal = gram.diagonal().clone()
            while True:
                torch.add(diagonal, group["damping"], out=gram.diagonal())
                factor, failed = torch.linalg.cholesky_ex(gram)
                if not failed:
                    _assign(parameters, start - gradient[:, None].cholesky_solve(factor)[:, 0])
                    trial = _values(closure()).square().sum()
                    if trial < loss:
                        group["damping"] = max(group["damping"] / group["decrease"], least)
                        return trial
                if self.stalled:
                    _assign(parameters, start)
                    return loss
                group["damping"] = min(group["damping"] * group["increase"], greatest)


@np.errstate(all="ignore")  # An overflow only fails the step, and torch is silent about it too.
def gram_matrix(jacobian: Tensor, threads: int = 1) -> Tensor:
    """J'J. numpy sees that it is symmetric and does half the work, which torch does not."""
    if not jacobian.is_cpu:
        return jacobian @ jacobian.T
    wanted = len(jacobian) * jacobian.numel() // WORK_FOR_A_THREAD
    blocks = np.array_split(jacobian.numpy(), 4 if wanted > 7 else 2 if wanted > 1 else 1, axis=1)
    first, *others = together([partial(np.matmul, block, block.T) for block in blocks], threads)
    return torch.from_numpy(sum(others, first))


def _values(residuals: Residuals | Tensor) -> Tensor:
    return residuals.values if isinstance(residuals, Residuals) else residuals.flatten()


def _linearise(residuals: Residuals | Tensor, parameters: list[Tensor]) -> tuple[Tensor, Tensor]:
    values = _values(residuals)
    if isinstance(residuals, Residuals):
        return values, residuals.jacobian()
    # J'v is linear in v, so differentiating it again gives J in one pass for each parameter,
    # where reverse mode alone would take one for each row.
    probe = torch.zeros_like(values, requires_grad=True)
    pulled = torch.autograd.grad(values, parameters, probe, True, True, materialize_grads=True)
    flat = torch.cat([part.flatten() for part in pulled])
    [jacobian] = torch.autograd.grad(
        flat, probe, torch.eye(len(flat)).to(flat), is_grads_batched=True
    )
    return values.detach(), jacobian


def _assign(parameters: list[Tensor], vector: Tensor) -> None:
    parts = vector.split([parameter.numel() for parameter in parameters])
    for parameter, part in zip(parameters, parts, strict=True):
        parameter.copy_(part.view_as(parameter))

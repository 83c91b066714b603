"""The composite tree as a LightningModule."""

import math
from typing import Any

import torch
from lightning import LightningModule
from torch import Tensor

from lit_sr.data.module import Batch
from lit_sr.structure import calculus
from lit_sr.structure.calculus import Jet, Trace
from lit_sr.structure.nodes import Node
from lit_sr.structure.optimizer import LevenbergMarquardt, Residuals


class NestyNet(LightningModule):
    """A tree of small softplus nets, fitted by Levenberg-Marquardt, with exact derivatives.

    It logs `structure/log10_loss` and `structure/log10_damping`, and `structure/log10_val_loss`
    when there are held-out rows. A loss is the mean squared weighted residual.

    Args:
        tree: For example `Sum(Leaf([0]), Wrapper("exp", Leaf([1, 2])))`.
        damping: The optimizer's first damping.
        standardise: Whether to scale the inputs and the output by the first batch. Predictions and
            derivatives are in the data's own units either way.
        quiet: Only return the metrics to callbacks. Logging costs a third as much as a step.
        threads: For the optimizer.
    """

    centre: Tensor
    spread: Tensor
    scale: Tensor
    scaled: Tensor

    def __init__(
        self,
        tree: Node,
        damping: float = 1e2,
        standardise: bool = True,
        quiet: bool = False,
        threads: int = 1,
    ) -> None:
        super().__init__()
        self.automatic_optimization = False
        self.tree, self.damping, self.quiet, self.threads = tree, damping, quiet, threads
        self.width = max(tree.all_columns()) + 1
        self.register_buffer("centre", torch.zeros(self.width, 1, dtype=torch.float64))
        self.register_buffer("spread", torch.ones(self.width, 1, dtype=torch.float64))
        self.register_buffer("scale", torch.ones((), dtype=torch.float64))
        self.register_buffer("scaled", torch.tensor(not standardise))
        self._last: tuple[Tensor, Tensor, Trace] | None = None

    def forward(self, X: Tensor) -> Tensor:
        """Predictions for X, of shape (rows, columns)."""
        return self.scale * calculus.trace(self.tree, self._inputs(X)).value

    @torch.no_grad()
    def derivatives(self, X: Tensor) -> Jet:
        """Predictions with their gradient and Hessian by the columns. Rows are the last axis."""
        at = calculus.trace(self.tree, self._inputs(X))
        value, gradient, hessian = calculus.jet(at, list(range(self.width)))
        unit = self.scale / self.spread
        return Jet(self.scale * value, unit * gradient, unit / self.spread[:, None] * hessian)

    def training_step(self, batch: Batch, index: int) -> dict[str, float]:
        X, y, weight = batch
        if not self.scaled:
            self._standardise(X, y)

        @torch.no_grad()
        def residuals() -> Residuals:
            at = self._trace(X)
            errors = weight * (at.value - y / self.scale)
            return Residuals(errors, lambda: calculus.parameter_jacobian(at, weight))

        optimizer: Any = self.optimizers()
        squares = optimizer.step(closure=residuals)
        metrics = {
            "structure/log10_loss": float((squares * self.scale**2 / len(y)).log10()),
            "structure/log10_damping": math.log10(optimizer.optimizer.damping),
        }
        if not self.quiet:
            self.log_dict(metrics)
        return metrics

    def validation_step(self, batch: Batch, index: int) -> None:
        X, y, weight = batch
        loss = (weight * (self(X) - y)).square().mean()
        self.log("structure/log10_val_loss", loss.log10(), batch_size=len(y))

    def configure_optimizers(self) -> LevenbergMarquardt:
        return LevenbergMarquardt(self.parameters(), self.damping, threads=self.threads)

    def _inputs(self, X: Tensor) -> Tensor:
        return (X.T[: self.width] - self.centre) / self.spread

    def _standardise(self, X: Tensor, y: Tensor) -> None:
        spread, self.centre = torch.std_mean(X.T[: self.width].double(), dim=1, keepdim=True)
        self.spread = torch.where(spread > 0, spread, 1.0)
        self.scale = y.double().square().mean().sqrt() if y.any() else self.scale
        self.scaled.fill_(True)

    def _trace(self, X: Tensor) -> Trace:
        """A step starts where the last one's successful trial ended, so that pass is reused."""
        theta = torch.cat(self.trainer.optimizers[0].param_groups[0]["params"])
        if self._last is None or self._last[0] is not X or not torch.equal(self._last[1], theta):
            self._last = X, theta, calculus.trace(self.tree, self._inputs(X))
        return self._last[2]

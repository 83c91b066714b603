"""A law as a torch module, to differentiate it or to train it further inside a larger model."""

from collections.abc import Iterator

import torch
from torch import Tensor, nn

from lit_sr.expression.formula import Apply, Constant, Formula, Variable, constants
from lit_sr.result import Result


class Law(nn.Module):
    """The result's best formula, or `front[index]`. It takes tensors of shape (..., columns).

    Attributes:
        constants: The formula's decimals, in float64, in the order of `Result.constants`.
    """

    def __init__(self, result: Result, index: int | None = None) -> None:
        super().__init__()
        self.formula = result.formula(index)
        decimals = [number.value for number in constants(self.formula) if number.free]
        self.constants = nn.Parameter(torch.tensor(decimals, dtype=torch.float64))

    def forward(self, X: Tensor) -> Tensor:
        X = X.to(self.constants.dtype)
        return _value(self.formula, X, iter(self.constants)).expand(X.shape[:-1])


def _value(formula: Formula, X: Tensor, decimals: Iterator[Tensor]) -> Tensor:
    """Parsed text has no power laws, and torch has the same name for each of its operators."""
    if isinstance(formula, Constant):
        return next(decimals) if formula.free else X.new_tensor(formula.value)
    if isinstance(formula, Variable):
        return X[..., formula.column]
    assert isinstance(formula, Apply)
    function = getattr(torch, formula.operator.name)
    return function(*(_value(argument, X, decimals) for argument in formula.arguments))

"""A law as a torch module, to differentiate it or to train it further inside a larger model."""

import torch
from torch import Tensor, nn

from lit_sr.expression.formula import Apply, Constant, Formula, Variable, parameters
from lit_sr.result import Result


class Law(nn.Module):
    """The result's best formula, or `front[index]`. It takes tensors of shape (..., columns).

    Attributes:
        constants: Those that were fitted, in float64, in the order of `Result.constants`.
    """

    def __init__(self, result: Result, index: int | None = None) -> None:
        super().__init__()
        self.formula = result.formula(index)
        fitted = parameters(self.formula)
        self.places = {number.name: place for place, number in enumerate(fitted)}
        self.constants = nn.Parameter(torch.tensor([n.value for n in fitted], dtype=torch.float64))

    def forward(self, X: Tensor) -> Tensor:
        return self._value(self.formula, X.to(self.constants.dtype)).expand(X.shape[:-1])

    def _value(self, node: Formula, X: Tensor) -> Tensor:
        """Parsed text has no power laws, and torch has the same name for each of its operators."""
        if isinstance(node, Constant):
            return self.constants[self.places[node.name]] if node.free else X.new_tensor(node.value)
        if isinstance(node, Variable):
            return X[..., node.column]
        assert isinstance(node, Apply)
        function = getattr(torch, node.operator.name)
        return function(*(self._value(argument, X) for argument in node.arguments))

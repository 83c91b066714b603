"""The nodes of a NestyNet tree (paper 1, section 2.1 and appendix A.1).

A node is a function of its inputs u, of shape (inputs, rows): its columns if it is a leaf, and its
children's values if not. It states only its local derivatives. `calculus` chains them.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn


class Local(NamedTuple):
    """A node evaluated at u. `memo` keeps what its derivatives would otherwise recompute."""

    u: Tensor
    value: Tensor
    memo: Any = None


class Node(nn.Module):
    """A function of some columns or of its children.

    Attributes:
        columns: The columns that it reads directly.
        branches: Its children.
        theta: Its own parameters, flat.
        evidence: What structure discovery found out here.
    """

    def __init__(
        self, *branches: Node, columns: Sequence[int] = (), theta: Tensor | None = None
    ) -> None:
        super().__init__()
        self.columns = list(columns)
        self.branches: Any = nn.ModuleList(branches)
        self.theta = nn.Parameter(torch.zeros(0).double() if theta is None else theta.double())
        self.evidence: dict[str, Any] = {}

    def at(self, u: Tensor) -> Local:
        raise NotImplementedError

    def slopes(self, local: Local) -> Tensor:
        """d value / d u, (inputs, rows)."""
        raise NotImplementedError

    def curvature(self, local: Local) -> Tensor:
        """d2 value / d u2, (inputs, inputs, rows)."""
        return local.u.new_zeros(len(local.u), *local.u.shape)

    def sensitivities(self, local: Local, adjoint: Tensor, out: Tensor) -> None:
        """Write adjoint * d value / d theta, (parameters, rows)."""

    def walk(self) -> Iterator[Node]:
        yield self
        for branch in self.branches:
            yield from branch.walk()

    @property
    def splits(self) -> bool:
        return len(self.branches) > 1

    @property
    def is_part(self) -> bool:
        """Whether there is no split at or below this node."""
        return not any(node.splits for node in self.walk())

    def all_columns(self) -> list[int]:
        return sorted({column for node in self.walk() for column in node.columns})


class Layer(Node):
    """a . softplus(K u + b) + c: equation 1, with a constant c so that an offset costs no unit."""

    def __init__(self, *branches: Node, columns: Sequence[int], theta: Tensor) -> None:
        super().__init__(*branches, columns=columns, theta=theta)
        self.inputs = len(columns) + len(branches)
        self.hidden = (len(theta) - 1) // (self.inputs + 2)

    @staticmethod
    def pack(K: Tensor, b: Tensor, a: Tensor, c: Tensor) -> Tensor:
        return torch.cat([K.T.flatten(), b, a, c.view(1)])

    def unpack(self) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """K, b, a and c, as views of `theta`."""
        table = self.theta[:-1].view(self.inputs + 2, self.hidden)
        return table[:-2].T, table[-2], table[-1], self.theta[-1]

    def at(self, u: Tensor) -> Local:
        K, b, a, c = self.unpack()
        z = torch.addmm(b[:, None], K, u)
        units = softplus(z)
        return Local(u, a @ units + c, (z, units))

    def slopes(self, local: Local) -> Tensor:
        """Equation 8."""
        K, _, a, _ = self.unpack()
        return (K.T * a) @ local.memo[0].sigmoid()

    def curvature(self, local: Local) -> Tensor:
        """Equation 9."""
        K, _, a, _ = self.unpack()
        sigma = local.memo[0].sigmoid()
        return (K.T[:, None] * K.T * a) @ (sigma * (1 - sigma))

    def sensitivities(self, local: Local, adjoint: Tensor, out: Tensor) -> None:
        """Equations 10 to 12, written in place: this is the largest array in a step."""
        (z, units), a = local.memo, self.unpack()[2]
        table = out[:-1].view(self.inputs + 2, self.hidden, -1)
        by_b = torch.sigmoid(z, out=table[-2]).mul_(a[:, None]).mul_(adjoint)
        torch.mul(local.u[:, None], by_b, out=table[:-2])
        torch.mul(units, adjoint, out=table[-1])
        out[-1] = adjoint


class Leaf(Layer):
    """A layer on columns. Without `theta`, it starts at random on the scale of appendix B."""

    def __init__(
        self, columns: Sequence[int], hidden: int = 16, theta: Tensor | None = None, seed: int = 0
    ) -> None:
        if theta is None:
            generator = torch.Generator().manual_seed(seed)
            size = hidden * (len(columns) + 2) + 1
            theta = 0.1 * torch.randn(size, generator=generator, dtype=torch.float64)
        super().__init__(columns=columns, theta=theta)


class Link(Layer):
    """A learned function of one child."""

    def __init__(self, child: Node, theta: Tensor) -> None:
        super().__init__(child, columns=(), theta=theta)


class Sum(Node):
    def at(self, u: Tensor) -> Local:
        return Local(u, u.sum(dim=0))

    def slopes(self, local: Local) -> Tensor:
        return local.u.new_ones(1).expand_as(local.u)


class Product(Node):
    def at(self, u: Tensor) -> Local:
        return Local(u, u.prod(dim=0))

    def slopes(self, local: Local) -> Tensor:
        return torch.stack([_product_without(local.u, i) for i in range(len(local.u))])

    def curvature(self, local: Local) -> Tensor:
        u, every = local.u, range(len(local.u))
        pairs = [_product_without(u, i, j) * (i != j) for i in every for j in every]
        return torch.stack(pairs).view(len(u), *u.shape)


type Curve = Callable[[Tensor], Tensor]

# g, g' and g''.
WRAPPERS: dict[str, tuple[Curve, Curve, Curve]] = {
    "inverse": (lambda u: 1 / u, lambda u: -1 / u**2, lambda u: 2 / u**3),
    "square": (torch.square, lambda u: 2 * u, lambda u: torch.full_like(u, 2)),
    "sqrt": (torch.sqrt, lambda u: 0.5 / u.sqrt(), lambda u: -0.25 / u**1.5),
    "exp": (torch.exp, torch.exp, torch.exp),
    "log": (torch.log, lambda u: 1 / u, lambda u: -1 / u**2),
    "cos": (torch.cos, lambda u: -u.sin(), lambda u: -u.cos()),
}


class Wrapper(Node):
    """One of the six fixed functions of one child."""

    def __init__(self, name: str, child: Node) -> None:
        super().__init__(child)
        if name not in WRAPPERS:
            raise ValueError(f'"{name}" is not one of the wrappers: {", ".join(WRAPPERS)}.')
        self.name = name

    def at(self, u: Tensor) -> Local:
        return Local(u, WRAPPERS[self.name][0](u[0]))

    def slopes(self, local: Local) -> Tensor:
        return WRAPPERS[self.name][1](local.u)

    def curvature(self, local: Local) -> Tensor:
        return WRAPPERS[self.name][2](local.u)[None]


class Affine(Node):
    """scale * child, plus an offset (the paper's beta) if it is given one."""

    def __init__(self, child: Node, scale: float, offset: float | None = None) -> None:
        theta = [scale] if offset is None else [scale, offset]
        super().__init__(child, theta=torch.tensor(theta, dtype=torch.float64))

    def at(self, u: Tensor) -> Local:
        return Local(u, self.theta[0] * u[0] + self.theta[1:].sum())

    def slopes(self, local: Local) -> Tensor:
        return self.theta[0].expand_as(local.u)

    def sensitivities(self, local: Local, adjoint: Tensor, out: Tensor) -> None:
        out[0], out[1:] = adjoint * local.u[0], adjoint


def softplus(z: Tensor) -> Tensor:
    return nn.functional.softplus(z, threshold=40)  # The default of 20 is only exact in float32.


def _product_without(u: Tensor, *omitted: int) -> Tensor:
    return u[[i for i in range(len(u)) if i not in omitted]].prod(dim=0)

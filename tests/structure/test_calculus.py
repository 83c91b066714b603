"""Every closed form of appendix A, against autograd."""

import pytest
import torch
from torch.autograd import grad

from lit_sr.structure import calculus
from lit_sr.structure.nodes import WRAPPERS, Affine, Leaf, Link, Product, Sum, Wrapper

ROWS, COLUMNS = 7, [0, 1, 2, 3]


def normal(*shape):
    return torch.randn(
        shape, generator=torch.Generator().manual_seed(sum(shape)), dtype=torch.float64
    )


def leaf(*columns):
    return Leaf(columns, theta=0.5 * normal(3 * (len(columns) + 2) + 1))


def positive(node):
    return Affine(node, 0.05, 2.0)


TREES = {
    "leaf": lambda: leaf(0, 1, 2, 3),
    "sum": lambda: Sum(leaf(2, 0), leaf(1), leaf(3)),
    "product": lambda: Product(leaf(0, 3), leaf(1, 2)),
    "product of three": lambda: Product(leaf(0), leaf(1, 2), Affine(leaf(3), 2.0)),
    "link": lambda: Link(Sum(leaf(0, 1), leaf(2, 3)), normal(10)),
    "deep": lambda: Wrapper(
        "sqrt",
        positive(Sum(Wrapper("cos", Product(leaf(0), leaf(1))), Product(leaf(2), leaf(1, 3)))),
    ),
    **{name: lambda name=name: Wrapper(name, positive(leaf(0, 1, 2, 3))) for name in WRAPPERS},
}


@pytest.fixture(params=TREES.values(), ids=TREES)
def case(request):
    tree, x = request.param(), normal(len(COLUMNS), ROWS).requires_grad_()
    return tree, x, calculus.trace(tree, x)


def by_parameters(output, tree):
    slopes = grad(output, list(tree.parameters()), retain_graph=True, materialize_grads=True)
    return torch.cat(slopes)


def close(found, expected):
    torch.testing.assert_close(found, expected, rtol=1e-10, atol=1e-13)


def test_a_leaf_is_equation_1():
    node, x = leaf(0, 1), normal(2, ROWS)
    K, b, a, c = node.unpack()
    close(calculus.trace(node, x).value, a @ torch.log(1 + torch.exp(K @ x + b[:, None])) + c)


def test_input_jacobian_and_hessian(case):
    _, x, at = case
    [gradient] = grad(at.value.sum(), x, create_graph=True)
    hessian = torch.stack([grad(row.sum(), x, retain_graph=True)[0] for row in gradient])
    jet = calculus.jet(at, COLUMNS)
    close(jet.gradient, gradient)
    close(jet.hessian, hessian)


def test_parameter_jacobian_and_gauss_newton_diagonal(case):
    tree, _, at = case
    J = torch.stack([by_parameters(value, tree) for value in at.value])
    close(calculus.parameter_jacobian(at, torch.ones(ROWS).double()), J.T)
    close(calculus.gauss_newton_diagonal(at), (J.T @ J).diagonal())


def test_jvp(case):
    _, x, at = case
    direction = normal(len(COLUMNS))
    close(calculus.jvp(at, direction), direction @ grad(at.value.sum(), x)[0])


def test_vjp(case):
    tree, _, at = case
    omega = normal(ROWS)
    close(calculus.vjp(at, omega), by_parameters(omega @ at.value, tree))

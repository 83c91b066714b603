import pytest
import sympy as sp

from lit_sr.expression.symbolic import to_sympy
from lit_sr.expression.text import parse
from lit_sr.structure.reading import structure_of


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("2*pi*sqrt(a/b)", "f(a) * f(b)"),
        ("a*b + a*c", "f(a) * (f(b) + f(c))"),
        ("3*sqrt(a**2 + b*c) + 1", "sqrt(f(a) + f(b) * f(c)) + const"),
        ("tanh(a - b)/c", "g(f(a) + f(b)) * f(c)"),
        ("a*log(a + b) + c", "f(a, b) + f(c)"),
        ("a**b", "f(a, b)"),
        ("2.5", "f()"),
    ],
)
def test_the_tree_of_a_formula(formula, expected):
    assert (
        str(structure_of(to_sympy(parse(formula, "abc"), sp.symbols("a b c")), "abc")) == expected
    )

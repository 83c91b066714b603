"""Every representation of a random formula must have the value that numpy gives the tree."""

import numpy as np
import pytest
import sympy as sp
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lit_sr.expression.folding import fold
from lit_sr.expression.formula import Constant, Factor, PowerLaw, Variable, apply, evaluate, walk
from lit_sr.expression.least_squares import Effort
from lit_sr.expression.operators import named
from lit_sr.expression.programs import Programs
from lit_sr.expression.regrouping import regrouped
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import Scorer
from lit_sr.expression.symbolic import signed_symbols, to_sympy, write
from lit_sr.expression.text import parse
from lit_sr.expression.tidying import tidy

NAMES = ["positive", "negative", "signed"]
_draws = np.random.default_rng(0).uniform(0.5, 2, (24, 3))
X = _draws * np.column_stack([np.ones(24), -np.ones(24), np.resize([1, -1], 24)])

numbers = st.builds(
    Constant, st.sampled_from([1.0, -1.0, 2.0, 0.5, 3.0, 1.37, -0.61]), st.booleans(), st.none()
)
columns = st.integers(0, 2)
factors = st.lists(
    st.builds(Factor, columns, numbers, st.booleans()), min_size=1, unique_by=lambda f: f.column
)
unary = st.sampled_from(["neg", "inverse", "square", "sqrt", "exp", "sin", "tanh", "abs"]).map(
    named
)
binary = st.sampled_from(["add", "sub", "mul", "div"]).map(named)
formulas = st.recursive(
    numbers | st.builds(Variable, columns) | st.builds(PowerLaw, numbers, factors.map(tuple)),
    lambda inner: st.builds(apply, unary, inner) | st.builds(apply, binary, inner, inner),
    max_leaves=5,
)


def well_behaved(formula):
    assume(all((np.abs(evaluate(node, X)) < 1e3).all() for node in walk(formula)))
    return evaluate(formula, X)


@given(formulas)
def test_programs_round_trip_and_run(formula):
    programs = Programs.of([Variable(0), formula])
    assert programs.formula(1) == formula
    y = X[:, 0]
    expected = np.mean((well_behaved(formula) - y) ** 2) / y.var()
    losses = Scorer(Rows.of(X, y)).fit(programs, Effort(24, 0, solve_linear=False))
    np.testing.assert_allclose(losses, [0, expected], rtol=1e-9, atol=1e-20)


@given(formulas)
def test_folding_keeps_the_value(formula):
    np.testing.assert_allclose(evaluate(fold(formula), X), well_behaved(formula), 1e-9, 1e-9)


@settings(max_examples=60)
@given(formulas)
def test_tidied_text_keeps_the_value(formula):
    expected = well_behaved(formula)
    text = write(tidy(to_sympy(formula, signed_symbols(NAMES, X))))
    np.testing.assert_allclose(evaluate(parse(text, NAMES), X), expected, 1e-9, 1e-9)


def test_a_product_of_leaves_folds_into_one():
    folded = fold(parse("2*a*sin(b)/(b*4)*a", "ab"))
    a, b = sp.symbols("a b")
    assert to_sympy(folded, [a, b]) == a**2 * sp.sin(b) / (2 * b)
    assert len(list(walk(folded))) == 4


@given(formulas)
def test_regrouping_keeps_the_value_wherever_it_is_defined(formula):
    expected = well_behaved(formula)
    for other in regrouped(fold(formula)):
        values = evaluate(fold(other), X)
        defined = np.isfinite(values)
        np.testing.assert_allclose(values[defined], expected[defined], rtol=1e-7, atol=1e-7)


@pytest.mark.parametrize(
    ("clumsy", "textbook"),
    [
        ("x**2 - 2*x*y + y**2 + z**2", "z**2 + (x - y)**2"),
        ("1/(x**2 - 6*x + y**2 - 6*y + 23)", "1/((x - 3)**2 + (y - 3)**2 + 5)"),
        ("1/2 - cos(2*x*y)/2", "sin(x*y)**2"),
        ("sin(2*x)/2 - sin(x)*y", "(cos(x) - y)*sin(x)"),
        ("y*sin(2*x)/(2*sin(x))", "y*cos(x)"),
        ("y*x/(1 + 2/x)", "x**2*y/(x + 2)"),
        ("y + x - 2 + 4/(x + 2)", "x**2/(x + 2) + y"),
        ("y + 1 + 1/(x + 2)", "y + 1 + 1/(x + 2)"),
        ("-x*(x + y - 2)", "x*(2 - x - y)"),
        ("sinh(x) + cosh(x) - 1", "exp(x) - 1"),
    ],
)
def test_tidying_gives_the_textbooks_form(clumsy, textbook):
    assert write(tidy(sp.parse_expr(clumsy))) == textbook

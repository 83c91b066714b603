import ast
import math

import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st

from lit_sr import InputError
from lit_sr.expression.exact import recognise
from lit_sr.expression.formula import Variable
from lit_sr.expression.symbolic import to_latex, to_sympy, write
from lit_sr.expression.text import identifiers, parse
from lit_sr.expression.tidying import tidy


@pytest.mark.parametrize(
    "text",
    ["open('made', 'w')", "x.real", "[x]", "y", "sin(x, x)", "x +", "'x'", "True", 999 * "("],
)
def test_anything_but_a_formula_is_refused_and_not_run(text, tmp_path):
    with pytest.raises(InputError):
        parse(text, ["x"])
    assert not any(tmp_path.iterdir())


def test_names_are_kept_where_possible_and_kept_apart():
    names = ["flow rate", "flow_rate", "load_%", "lambda", "pi", "exp", "E", "θ", "2x"]
    expected = ["flow_rate_", "flow_rate", "load", "lambda_", "pi_", "exp_", "E", "θ", "x2x"]
    assert identifiers(names) == expected


@given(st.lists(st.text(max_size=5) | st.sampled_from(["sin", "if", "µ", "μ", "x"]), unique=True))
def test_any_names_become_identifiers_that_read_back(names):
    chosen = identifiers(names)
    assert all(isinstance(ast.parse(name, mode="eval").body, ast.Name) for name in chosen)
    assert [parse(name, chosen) for name in chosen] == [Variable(j) for j in range(len(names))]


def test_decimals_keep_every_digit():
    text = "6.626070150000001e-34*x"
    assert write(to_sympy(parse(text, "x"), [sp.Symbol("x")])) == text


def test_a_name_stays_text_in_latex():
    assert to_latex(sp.Symbol(r"\input{a}%")) == r"\text{\textbackslash{}input\{a\}\%}"


@pytest.mark.parametrize(
    ("untidy", "textbook"),
    [
        ("2*pi*sqrt(a)/sqrt(b)", "2*pi*sqrt(a/b)"),
        ("a*b**2/2 + a*c**2/2", "a*(b**2 + c**2)/2"),
        ("exp(-a**2 + 2*a*b - b**2)", "exp(-(a - b)**2)"),
        ("-b*log(1/a)", "b*log(a)"),
        ("sqrt(2 - 2*cos(a))", "2*abs(sin(a/2))"),
        ("b*0.36787944117144233**a", "b*exp(-1.0*a)"),
        ("b*1.05**a", "1.05**a*b"),
        ("sqrt(a**2*b)", "a*sqrt(b)"),
    ],
)
def test_tidying_gives_the_textbook_form(untidy, textbook):
    symbols = sp.symbols("a b c", positive=True)
    assert write(tidy(to_sympy(parse(untidy, "abc"), symbols))) == textbook


@pytest.mark.parametrize("value", [3, -2 / 3, 1 / (4 * math.pi), (2 * math.pi) ** -0.5, 32 / 5])
def test_exact_numbers_are_recognised_through_rounding(value):
    assert recognise(value * (1 + 1e-13)).value == pytest.approx(value, rel=1e-15)


def test_other_numbers_are_not(random):
    assert not any(map(recognise, [9.81, 0.96, 6.674e-11, *random.uniform(0.1, 10, 200)]))

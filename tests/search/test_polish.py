import numpy as np
import pytest
import sympy as sp

from lit_sr.budget import Budget
from lit_sr.data.dimensions import Dimensions
from lit_sr.expression.formula import Constant, Factor, PowerLaw, apply, evaluate
from lit_sr.expression.operators import ADD, DIV, POW, SQRT
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import Scorer
from lit_sr.expression.symbolic import to_sympy
from lit_sr.expression.text import parse
from lit_sr.search.description import Describer
from lit_sr.search.polish import Polisher

a, b, c = SYMBOLS = sp.symbols("a b c", positive=True)


def law(coefficient, *exponents):
    factors = (Factor(j, Constant(float(e))) for j, e in enumerate(exponents))
    return PowerLaw(Constant(coefficient), tuple(factors))


def polished(formula, X, y):
    rows = Rows.of(X, y)
    *_, last = Polisher(Scorer(rows), len(y), Budget(), Describer.of(rows)).polish(formula)
    return to_sympy(last.formula, SYMBOLS)


def test_a_dead_term_goes_and_the_constant_becomes_exact(random):
    X = random.uniform(1, 3, (200, 3))
    y = X[:, 0] / (4 * np.pi * X[:, 1] ** 2)
    cluttered = apply(ADD, law(0.08, 1.01, -2, 0.02), law(1e-4, 0.3, 1.7, -1))
    assert polished(cluttered, X, y) == a / (4 * sp.pi * b**2)


def test_a_factor_spread_over_three_leaves_is_gathered(random):
    X = random.uniform([1, 1, 3], [5, 2, 9], (200, 3))
    y = X[:, 0] / np.sqrt(1 - X[:, 1] ** 2 / X[:, 2] ** 2)
    root = apply(SQRT, apply(ADD, law(2.89, 0.6, 0.2, -0.8), law(-2.89, 0.6, 2.2, -2.8)))
    found = polished(apply(DIV, law(1.7, 1.3, 0.1, -0.4), root), X, y)
    assert not found.has(sp.Float)
    assert sp.simplify(found**2 - a**2 / (1 - b**2 / c**2)) == 0


def test_under_noise_only_what_the_data_allow_is_snapped(random):
    X = random.uniform(1, 9, (500, 3))
    y = 9.85 * X[:, 0] ** 0.42 * X[:, 1] ** 2 * random.normal(1, 0.01, 500)
    found = polished(law(9.0, 0.5, 1.9, 0.1), X, y)
    coefficient, powers = found.as_coeff_Mul()
    exponents = powers.as_powers_dict()
    assert coefficient.is_Float and coefficient == pytest.approx(9.85, rel=0.01)
    assert float(exponents[a]) == pytest.approx(0.42, abs=0.005)
    assert exponents[b] == sp.Integer(2) and c not in found.free_symbols


def test_a_power_of_a_root_of_e_is_written_with_exp(random):
    X = random.uniform(1, 3, (200, 3))
    power = apply(POW, Constant(1.6), law(1.0, 2))
    assert polished(power, X, np.exp(X[:, 0] ** 2 / 2)) == sp.exp(a**2 / 2)


@pytest.mark.parametrize(
    ("clumsy", "exact"),
    [("-3.0*a/(1.0 - 0.1*b)", "30*a/(b - 10)"), ("log(12.182493960703473*a*b)", "log(a*b) + 5/2")],
)
def test_a_number_moves_to_where_it_is_exact(clumsy, exact, random):
    X, formula = random.uniform(1, 3, (200, 3)), parse(clumsy, "abc")
    found = polished(formula, X, evaluate(formula, X))
    expected = sp.parse_expr(exact, dict(zip("abc", SYMBOLS, strict=True)))
    assert not found.has(sp.Float) and sp.simplify(found - expected) == 0


def test_a_repeated_part_costs_less_than_a_new_one(random):
    form = Describer.of(Rows.of(random.uniform(1, 3, (9, 3)), np.arange(9.0))).form
    assert form(parse("sin(a*b)/(1 + sin(a*b))", "abc")) < form(
        parse("sin(a*b)/(1 + sin(a*c))", "abc")
    )


def test_a_constant_with_a_unit_is_not_snapped_to_one_under_noise(random):
    X = random.uniform(1, 3, (100, 3))
    rows = Rows.of(X, X[:, 0] * random.normal(1, 0.05, 100))
    for target, is_fitted in (("m", False), ("s", True)):
        units = Dimensions.of("abc", dict.fromkeys("abc", "m"), target)
        polisher = Polisher(Scorer(rows), 100, Budget(), Describer.of(rows, units))
        *_, last = polisher.polish(parse("1.1*a", "abc"))
        assert last.formula.coefficient.free is is_fitted

import numpy as np
import pytest
import sympy as sp
from scipy.optimize import curve_fit

from lit_sr.expression.formula import (
    Constant,
    Factor,
    PowerLaw,
    apply,
    constants,
    evaluate,
    exactly,
)
from lit_sr.expression.least_squares import Effort
from lit_sr.expression.operators import ADD, OPERATORS
from lit_sr.expression.programs import FACTOR, PARITY, Programs
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import CONVERGE, Scorer
from lit_sr.expression.symbolic import to_sympy
from lit_sr.expression.text import parse


def values(formula):
    return [number.value for number in constants(formula) if number.free]


def power_law(coefficient, *exponents, odd=()):
    factors = (Factor(j, Constant(e), j in odd) for j, e in enumerate(exponents))
    return PowerLaw(Constant(coefficient), tuple(factors))


@pytest.mark.parametrize("operator", [o for o in OPERATORS if o.name != "sign"], ids=repr)
def test_each_operators_value_and_slope_agree_with_sympy(operator, random):
    """The covariance is s^2 (J'J)^-1, so it exposes the reverse-mode Jacobian."""
    X = random.uniform(0.2, 0.9, (300, 2))
    y, weight = random.normal(size=300), random.uniform(1, 2, 300)
    arguments = [parse(text, ["u", "v"]) for text in ("0.7*u - 0.1*u*v", "v + 0.3/u")]
    formula = apply(operator, *arguments[: operator.arity])

    symbols = sp.symbols("u v", real=True)
    parameters = sp.symbols("a b c", real=True)[: operator.arity + 1]
    named = [
        parameters[0] * symbols[0] - parameters[1] * sp.prod(symbols),
        symbols[1] + parameters[-1] / symbols[0],
    ]
    model = to_sympy(apply(operator, *(parse(n, "pq") for n in "pq"[: operator.arity])), named)
    at = sp.lambdify([*symbols, *parameters], [model, *map(model.diff, parameters)])
    value, *slopes = at(*X.T, *values(formula))
    J = weight[:, None] * np.column_stack(slopes)
    variance = np.sum((weight * (y - value)) ** 2) / (300 - len(parameters))

    np.testing.assert_allclose(evaluate(formula, X), value, rtol=1e-13)
    found = Scorer(Rows.of(X, y, weight)).covariance(formula)
    np.testing.assert_allclose(found, variance * np.linalg.inv(J.T @ J), rtol=1e-7)


def test_weighted_fit_and_covariance_agree_with_scipy(random):
    X = random.uniform(1, 5, (700, 2))
    sigma = random.uniform(0.02, 0.2, 700)

    def model(x, c, p, q, d):
        return c * x[0] ** p * x[1] ** q + d

    y = model(X.T, 2, 1.5, -0.5, 1) + sigma * random.normal(size=700)
    tight = {"xtol": 1e-14, "ftol": 1e-14}
    expected, covariance = curve_fit(model, X.T, y, [1, 1, 0, 0.5], sigma, **tight)
    scorer = Scorer(Rows.of(X, y, 1 / sigma))
    [fitted], _ = scorer.refit([apply(ADD, power_law(1, 1, 0), Constant(0.5))])
    np.testing.assert_allclose(values(fitted), expected, rtol=1e-6)
    np.testing.assert_allclose(scorer.covariance(fitted), covariance, rtol=1e-4)


@pytest.mark.parametrize("start", [(500, 1e-4), (250, 5e-4)])
def test_reaches_nists_certified_values_for_misra1a(start):
    """Data and certified values: NIST StRD, from D. Misra (1978)."""
    x = [
        77.6,
        114.9,
        141.1,
        190.8,
        239.9,
        289.0,
        332.8,
        378.4,
        434.8,
        477.3,
        536.8,
        593.1,
        689.1,
        760,
    ]
    y = [
        10.07,
        14.73,
        17.94,
        23.93,
        29.61,
        35.18,
        40.02,
        44.82,
        50.76,
        55.05,
        61.01,
        66.4,
        75.47,
        81.78,
    ]
    scorer = Scorer(Rows.of(np.array([x]).T, np.array(y)))
    [fitted], _ = scorer.refit(
        [parse("a*(1 - exp(-b*x))", ["x"], dict(zip("ab", start, strict=True)))]
    )
    np.testing.assert_allclose(values(fitted), [2.3894212918e2, 5.5015643181e-4], rtol=1e-7)
    errors = np.sqrt(scorer.covariance(fitted).diagonal())
    np.testing.assert_allclose(errors, [2.7070075241, 7.2668688436e-6], rtol=1e-6)


def test_the_loss_is_the_nmse(random):
    X, y = random.uniform(1, 2, (333, 1)), random.normal(size=333)
    _, [loss] = Scorer(Rows.of(X, y)).refit([parse("sin(x)", ["x"])])
    assert loss == pytest.approx(np.mean((y - np.sin(X[:, 0])) ** 2) / y.var(), rel=1e-12)


def test_tied_constants_stay_equal_and_frozen_ones_stay_put(random):
    X = random.uniform(1, 2, (50, 2))
    y = 2 * X[:, 0] + 5 * X[:, 1]
    tied, frozen = parse("k*a + k*b", "ab", {"k": 1}), parse("3*a + 1.0*b", "ab")
    (tied, frozen), _ = Scorer(Rows.of(X, y)).refit([tied, frozen], Effort(50, 50, 1e-15))
    assert values(tied) == pytest.approx(2 * [np.linalg.lstsq(X.sum(1, keepdims=True), y)[0][0]])
    assert next(constants(frozen)) == exactly(3)
    assert values(frozen) == pytest.approx(np.linalg.lstsq(X[:, 1:], y - 3 * X[:, 0])[0])


def test_a_power_law_at_extreme_scales_is_no_harder(random):
    X = random.uniform(1, 5, (100, 2)) * [1e-19, 1e23]
    y = 6.62607015e-34 * X[:, 0] ** 2 / X[:, 1]
    [fitted], _ = Scorer(Rows.of(X, y)).refit([power_law(1, 0.1, 0.1)], Effort(100, 30, 1e-15))
    np.testing.assert_allclose(values(fitted), [6.62607015e-34, 2, -1], rtol=1e-9)


def test_a_power_law_takes_zeros_and_chooses_between_even_and_odd(random):
    X = random.normal(size=(200, 2))
    X[:9, 0] = X[9:19, 1] = 0
    y = -3 * X[:, 0] ** 3 * X[:, 1] ** 2
    programs = Programs.of([power_law(1, 1, 1, odd=(0, 1))])
    parities = programs.nodes["slot"][programs.nodes["code"] == PARITY]
    programs.free[0, parities], programs.constants[0, parities] = True, [0.5, -0.5]
    Scorer(Rows.of(X, y)).fit(programs, Effort(200, 60, 1e-15))
    fitted = programs.formula(0)
    assert (programs.nodes["code"] == FACTOR).sum() == 2
    assert [factor.odd for factor in fitted.factors] == [True, False]
    np.testing.assert_allclose(values(fitted), [-3, 3, 2], rtol=1e-9)


def test_linear_constants_are_solved_without_iterating(random):
    X = random.uniform(1, 2, (40, 1))
    y = 1e-30 * (4 * np.sin(X[:, 0]) - 7 / X[:, 0]) * X[:, 0] ** 3
    start = parse("(sin(x)*1.0 - 1.0/x)*x**3", "x")
    [fitted], _ = Scorer(Rows.of(X, y)).refit([start], Effort(40, iterations=0))
    np.testing.assert_allclose(values(fitted), [4e-30, 7e-30], rtol=1e-8)


@pytest.mark.parametrize("text", ["log(x)", "sqrt(x)", "1/(x + 1)", "exp(1000*x)", "asin(2*x)"])
def test_one_row_that_is_not_finite_loses(text):
    X = np.append(np.linspace(0.1, 0.4, 300), [-1, 1])[:, None]
    _, [loss] = Scorer(Rows.of(X, X[:, 0])).refit([parse(text, "x")], CONVERGE)
    assert loss == np.inf


def test_a_race_finds_the_law_and_gives_the_same_bits_on_any_number_of_threads(random):
    X = random.uniform(1, 3, (1000, 2))
    rows = Rows.of(X, 2 * X[:, 0] * np.exp(-0.7 * X[:, 1]))
    texts = ["c*a*exp(k*b)", "c*a + k*b", "c*sin(k*a)", "log(k*a)/(c + b)"]
    draws = random.normal(size=(150, 2))
    formulas = [parse(text, "ab", {"c": c, "k": k}) for c, k in draws for text in texts]
    batches = [Programs.of(2 * formulas) for _ in range(2)]
    one, three = (Scorer(rows, n).race(batch) for n, batch in zip((1, 3), batches, strict=True))

    np.testing.assert_array_equal(one.losses, three.losses)
    np.testing.assert_array_equal(batches[0].constants, batches[1].constants)
    np.testing.assert_array_equal(*np.split(one.losses, 2))
    assert one.finalists.max() < len(formulas)
    winner = batches[0].formula(one.finalists[one.final_losses.argmin()])
    assert values(winner) == pytest.approx([2, -0.7])

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lit_sr.expression.folding import fold
from lit_sr.expression.formula import Variable, columns, evaluate, is_made_of
from lit_sr.expression.operators import OPERATORS, named
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import Scorer
from lit_sr.expression.text import parse
from lit_sr.search.polish import Candidate
from lit_sr.search.relations.enumeration import Enumeration
from lit_sr.search.relations.groups import monomial_groups
from lit_sr.search.relations.holes import Hole
from lit_sr.search.relations.linear import sparse_fit
from lit_sr.search.relations.pairs import best_pairs, products
from lit_sr.search.relations.powers import plain_powers, scaled_powers, shapes_of
from lit_sr.search.relations.ratios import graded, ratios
from lit_sr.search.relations.solver import Solver
from lit_sr.search.terms import Terms

NAMES = ["a", "b", "c", "d"]
X = np.random.default_rng(0).uniform(1, 2, (200, 4))
ONES = np.ones(len(X))


@pytest.fixture(autouse=True)
def _undefined_terms_are_expected():
    with np.errstate(all="ignore"):
        yield


def read(text):
    return fold(parse(text, NAMES))


def hole_for(text):
    law = read(text)
    return Hole.whole(X, evaluate(law, X))._replace(
        atoms=tuple(map(Variable, sorted(columns(law))))
    )


def terms_for(hole, count=3000):
    return Enumeration(hole.atoms, hole.X, OPERATORS).first(count)


def any_matches(formulas, y, tolerance=1e-7):
    return any(np.allclose(evaluate(f, X), y, rtol=tolerance, atol=0) for f in formulas)


def test_enumerated_terms_are_distinct_ordered_and_as_written():
    terms = Enumeration([Variable(0), Variable(1)], X[:30], OPERATORS).first(2000)
    assert len(terms.costs) == 2000 and (np.diff(terms.costs) > -2).all()
    assert len(np.unique(terms.values.round(9), axis=0)) > 1990
    for k in range(0, 2000, 17):
        np.testing.assert_allclose(evaluate(terms.formula(k), X[:30]), terms.values[k])
    for text in ("a/b", "1 - a", "sin(a*b)", "exp(-a)"):
        assert np.isclose(terms.values, evaluate(read(text), X[:30])).all(axis=1).any()


@settings(max_examples=10)
@given(st.integers(0, 10**6))
def test_a_planted_pair_is_found_among_fifty_thousand_terms(seed):
    random = np.random.default_rng(seed)
    values, (i, j) = random.normal(size=(50_000, 20)), random.choice(50_000, 2, replace=False)
    basis = Terms(np.ones((1, 20)), np.zeros(1), lambda k: "one")
    target = 3 + 2 * values[i] - 0.5 * values[j]
    found = next(best_pairs(target, ONES[:20], basis, Terms(values, np.zeros(50_000), int)))
    assert {term: c for c, term in found} == pytest.approx({"one": 3, i: 2, j: -0.5})


def test_a_sparse_fit_keeps_the_terms_that_matter(random):
    terms = random.normal(size=(40, 100))
    target = 2 * terms[3] + 1e-3 * terms[30] + random.normal(0, 1e-7, 100)
    used, coefficients = sparse_fit(terms, target)
    assert used.tolist() == [3, 30] and coefficients == pytest.approx([2, 1e-3], rel=1e-3)


def test_a_product_of_two_terms_and_a_power_law_is_found():
    hole = hole_for("3.7*a**2*(a + b)**3/(b*sqrt(1 + a*b))")
    assert any_matches(products(hole, ONES, terms_for(hole)), hole.values)


@pytest.mark.parametrize("law", ["(2.5*a - b**2)/(1.3 + a*b)", "0.7*a**2 + 1.9/(a**2 + 0.4)"])
def test_a_ratio_of_polynomials_is_found_in_both_its_forms(law):
    hole = hole_for(law)
    found = [*ratios(hole, graded(len(hole.atoms), 30))]
    assert len(found) == 2 and all(any_matches([form], hole.values) for form in found)


def test_noise_has_no_ratio(random):
    hole = hole_for("a*b")._replace(values=random.normal(size=len(X)))
    assert not [*ratios(hole, graded(2, 20))]


def test_a_plain_power_is_found_from_an_approximation_of_it():
    hole = hole_for("a**2/(a**2 + b**2)**2")
    rough = hole._replace(values=hole.values * (1 + 1e-3 * np.sin(9 * X[:, 0])))
    assert any_matches(plain_powers(rough, ONES, terms_for(hole)), hole.values, 2e-3)


def test_a_shape_with_an_unknown_scale_starts_close_enough_to_converge():
    hole = hole_for("a**2/(exp(1.37/a) + 1)")
    starts = [*map(fold, scaled_powers(hole, ONES, shapes_of(OPERATORS)))]
    assert Scorer(Rows.of(X, hole.values)).refit(starts)[1].min() < 1e-25


@pytest.mark.parametrize(
    ("law", "count"),
    [
        ("d*tanh(a*b/c**2)", 1),
        ("a*d/(1 + (b - c)**2*d**2)", 1),
        ("c*d**2*sin(a/b) + c*d**2*cos(a*d)", 2),
    ],
)
def test_a_formula_over_its_law_depends_on_its_groups_alone(law, count):
    """The groups' gradients must span that of the rest."""
    prefactor, groups = monomial_groups(read(law), X)

    def gradient(function):
        return (function(X[:1] + 1e-6 * np.eye(4)) - function(X[:1] - 1e-6 * np.eye(4))) / 2e-6

    rest = gradient(lambda x: evaluate(read(law), x) / evaluate(prefactor, x))
    spans = [gradient(lambda x, group=group: evaluate(group, x)) for group in groups]
    assert np.linalg.matrix_rank([*spans, rest], 1e-6) == len(groups) == count


def test_a_formula_without_symmetry_has_no_groups():
    assert monomial_groups(read("sin(a) + a*exp(b)"), X) is None


def test_a_carved_part_gathers_its_columns_and_is_corrected_to_the_data():
    formula, law = (
        read("sqrt(a + 2.0*b*exp(c)*d*c**2)"),
        read("sqrt(a + 2.0*b*d*(exp(c)*c**2 + 0.01))"),
    )
    hole, part = Hole.carved(formula, {2}, X)
    np.testing.assert_allclose(evaluate(hole.filled(part), X), evaluate(formula, X))
    expected = np.exp(X[:, 2]) * X[:, 2] ** 2 + 0.01
    np.testing.assert_allclose(hole.corrected(evaluate(law, X)).values, expected, rtol=1e-5)


def test_each_link_gives_the_values_back():
    hole = hole_for("a/(3 + b)")
    assert len(hole.linked()) >= 9
    for inner in hole.linked():
        np.testing.assert_allclose(evaluate(inner.frame, np.c_[X, inner.values]), hole.values)


def test_relations_use_only_the_allowed_operators(random):
    allowed, law = [named("add"), named("cos")], read("sqrt(1 + a*b)")
    best = Candidate(read("a + cos(b)"), 0.1, 0.0)
    solve = Solver(Rows.of(X, evaluate(law, X)), allowed, random)
    found = [formula for _ in range(8) for formula in solve(best, read("a + b"))]
    assert found and all(is_made_of(formula, allowed) for formula in found)

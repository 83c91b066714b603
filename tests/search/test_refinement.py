import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from lit_sr import Structure, SymbolicRegressor
from lit_sr.data.units import Dimensions
from lit_sr.expression.formula import Apply, evaluate, walk
from lit_sr.expression.operators import OPERATORS, named
from lit_sr.expression.rows import Rows
from lit_sr.expression.text import parse
from lit_sr.search.refinement.edits import Editor, loosened
from lit_sr.search.refinement.lexicon import Lexicon
from lit_sr.search.refinement.population import Elite, Population
from lit_sr.search.refinement.residuals import is_noise
from lit_sr.search.refinement.screening import Screen
from lit_sr.search.refinement.terms import Terms

NAMES = ["a", "b", "c"]
X = np.random.default_rng(0).uniform([1, 1, -2], 3, (200, 3))


@pytest.fixture(autouse=True)
def _undefined_terms_are_expected():
    with np.errstate(all="ignore"):
        yield


def read(text):
    return parse(text, NAMES)


def rows_of(text, noise=0.0):
    return Rows.of(X, evaluate(read(text), X) + np.random.default_rng(1).normal(0, noise, len(X)))


def lexicon(rows, seed=0, operators=OPERATORS, dimensions=None):
    return Lexicon(rows, 200, np.arange(3), operators, dimensions, np.random.default_rng(seed))


@settings(max_examples=5)
@given(st.integers(0, 99))
def test_every_terms_formula_gives_its_values(seed):
    terms = lexicon(rows_of("a"), seed).draw([read("a - b")])
    addends, factors = terms.lexicon.around(terms, [read("a*c")], [read("exp(b) + c")])
    for family in (*terms[1:], addends, *factors):
        is_log = family is terms.factors or any(family is other for other in factors)
        for k in range(seed % 7, len(family.costs), 37):
            values = evaluate(family.formula(k), X)
            expected = np.exp(family.values[k]) if is_log else family.values[k]
            np.testing.assert_allclose(abs(values) if is_log else values, expected, 1e-6, 1e-9)


def test_a_gain_is_what_least_squares_would_gain():
    rows, texts = rows_of("2*a + b*c + sin(b)"), ["b*c", "c", "a**2"]
    terms = Terms(np.array([evaluate(read(t), X) for t in texts]), np.zeros(3), lambda k: texts[k])
    [lead] = Screen(read("1.5*a"), rows, 200, evidence=100).leads(terms, 1)

    def error(*columns):
        return np.linalg.lstsq(np.column_stack(columns), rows.y)[1][0]

    assert (lead.term, lead.site.relative) == ("b*c", False)
    assert lead.gain == pytest.approx(1 - error(X[:, 0], X[:, 1] * X[:, 2]) / error(X[:, 0]))


def test_screening_finds_a_small_term_deep_inside():
    rows = rows_of("sqrt(5 + a + 0.01*b/a**2)")
    screen = Screen(read("sqrt(5 + a)"), rows, 200, evidence=100)
    [lead] = screen.leads(lexicon(rows).draw([]).monomials, 1)
    assert lead.site.path[:1] == (0,) and lead.best == pytest.approx(0.01, rel=0.01)
    np.testing.assert_allclose(evaluate(lead.term, X), X[:, 1] / X[:, 0] ** 2)


def test_edits_use_only_the_allowed_operators():
    allowed = [named("add"), named("mul"), named("div"), named("cos")]
    rows, formula = rows_of("a*exp(b) + sin(c)"), read("2.0*a + cos(b)")
    editor, screen = Editor(allowed, np.random.default_rng(0)), Screen(formula, rows, 200, 100)
    terms = lexicon(rows, operators=allowed).draw([])
    edits = [editor.reshape(formula, screen) for _ in range(200)]
    for lead in (lead for family in terms[1:4] for lead in screen.leads(family, 9)):
        edits += editor.extend(formula, lead, 9, lambda f: f)
    for lead in screen.leads(terms.factors, 9, [*editor.powers]):
        edits += editor.multiply(formula, lead, screen, lambda f: f)
    used = {node.operator for edit in edits for node in walk(edit) if isinstance(node, Apply)}
    assert used - {named("sub")} == set(allowed)


def test_loosening_changes_no_value():
    formula = read("2.0*a/(1 + c*b) + 0.5")
    np.testing.assert_allclose(evaluate(loosened(formula, [0, 1]), X), evaluate(formula, X))


def test_a_population_keeps_the_best_of_each_kind_and_no_repeats():
    population = Population(Elite(read("1.0"), 1.0, 4))
    entries = [("a", 0.5, 6), ("b", 0.4, 6), ("sin(a)", 0.45, 6), ("b + 0.0", 0.4, 12)]
    population.add(Elite(read(text), loss, form) for text, loss, form in entries)
    assert sorted(elite.loss for elite in population.niches.values()) == [0.4, 0.45, 1.0]


@pytest.mark.parametrize("noise", [1e-9, 0.01])
def test_noise_is_told_from_a_missing_term(noise):
    assert is_noise(read("1.0*a*b"), rows_of("a*b", noise))
    assert not is_noise(read("1.0*a*b"), rows_of(f"a*b + {2 * noise}*sin(3*c)", noise))


@pytest.mark.parametrize(
    ("text", "count"),
    [("a/b*c", 0), ("c + 2.0*b", 1), ("c*exp(a/b)", 0), ("c*sin(a*c)", 1), ("c**1.5", 1)],
)
def test_the_constants_that_need_a_unit_are_counted(text, count):
    dimensions = Dimensions.of(NAMES, {"a": "m", "b": "km", "c": "s"}, "s")
    assert dimensions.mismatches(read(text)) == count


def test_the_trees_compounds_become_formulas_whatever_the_names():
    leaves = [Structure("leaf", (0,), ("v",)), Structure("leaf", (2,), ("v (m/s)",))]
    [part] = Structure.over("add", leaves, formula="v - 2*v (m/s)**2").known_parts()
    np.testing.assert_allclose(evaluate(part, X), X[:, 0] - 2 * X[:, 2] ** 2)


def fitted(text, noise=0.0, evaluations=100_000, **options):
    model = SymbolicRegressor(max_seconds=None, max_evaluations=evaluations, **options)
    return model.fit(X, rows_of(text, noise).y)


@pytest.mark.parametrize("law", ["a*sin(40*b)", "c*a**b", "c/(a + b*cos(a - c) + 4)"])
def test_refinement_finds_what_sampling_seldom_does(law):
    model = fitted(law, structure={"enabled": False})
    expected = sp.parse_expr(law, {name: sp.Symbol(f"x{j}") for j, name in enumerate(NAMES)})
    assert model.result_.verdict == "exact" and sp.simplify(model.sympy() - expected) == 0


def test_an_approximation_is_called_one():
    model = fitted("sin(a*b/3) + exp(c)", search={"operators": ["add", "mul"]}, evaluations=3000)
    assert model.result_.verdict == "approximation"

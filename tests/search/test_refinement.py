import numpy as np
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from lit_sr import Structure, SymbolicRegressor
from lit_sr.data.dimensions import Dimensions
from lit_sr.expression.folding import fold
from lit_sr.expression.formula import Apply, evaluate, walk
from lit_sr.expression.operators import OPERATORS, named
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import Scorer
from lit_sr.expression.text import parse
from lit_sr.search.refinement.averaging import Averaged, loudest_first
from lit_sr.search.refinement.edits import Editor, loosened
from lit_sr.search.refinement.frequencies import waves
from lit_sr.search.refinement.leaves import assemble
from lit_sr.search.refinement.lexicon import Lexicon
from lit_sr.search.refinement.population import Elite, Population
from lit_sr.search.refinement.residuals import is_noise
from lit_sr.search.refinement.screening import Screen
from lit_sr.search.terms import Terms
from lit_sr.tree import Values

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


def test_the_verdict_on_noise_does_not_depend_on_how_many_sites_are_screened_at_once(monkeypatch):
    formula = read("1.0*a*b + sin(3.0*c)")
    tables = [rows_of(f"a*b + sin(3*c + {k}*cos(2*b))", 0.01) for k in np.geomspace(1e-3, 0.1, 9)]
    verdicts = []
    for sites in (1, 1000):
        monkeypatch.setattr("lit_sr.search.refinement.residuals.SITES_AT_ONCE", sites)
        verdicts.append([is_noise(formula, rows) for rows in tables])
    assert verdicts[0] == verdicts[1] and set(verdicts[0]) == {True, False}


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


def test_a_product_of_waves_is_read_from_the_squared_residuals(random):
    x = random.uniform(-30, 30, (3, 400))
    y = np.cos(7.3 * x[0] + 1) * np.sin(2.9 * x[2])
    found = [evaluate(wave, x.T) for wave in waves(x, np.arange(3), y)]
    assert max(abs(np.corrcoef(values, y)[0, 1]) for values in found) > 0.9
    assert not waves(x, np.arange(3), random.normal(size=400))


def test_averaged_rows_rank_rivals_as_all_the_rows_do(random):
    wide = random.lognormal(0, 0.5, (10_000, 3))
    y = evaluate(read("c*sqrt(1 + a/b)"), wide) + random.normal(0, 0.2, len(wide))
    texts = ["1.0*c*sqrt(1 + a/b)", "1.0*c + 0.4*c*a/b", "1.4*c*(a/b)**0.3"]
    scorer = Scorer(loudest_first(Rows.of(wide, y), read(texts[1]), random))
    rivals, losses = scorer.refit([fold(read(text)) for text in texts])
    _, estimates = Averaged.of(scorer, rivals[1]).refit(rivals)
    np.testing.assert_allclose(estimates - estimates[0], losses - losses[0], rtol=0.3)


def test_leaves_are_assembled_under_their_tree(random):
    def leaf(j, values, **details):
        learned = Values((NAMES[j],), X[:, [j]], values)
        return Structure("leaf", (j,), (NAMES[j],), values=learned, **details)

    def line(rows):
        return Scorer(rows).refit([parse("1.0*u + 1.0", ["u"])])[0][0]

    total = Structure.over("add", [leaf(0, 2 * X[:, 0]), leaf(1, 3 * X[:, 1] + 1)], shift=4.0)
    tree = Structure.over("mul", [Structure.over("sqrt", [total], scale=5.0), leaf(2, X[:, 2] + 9)])
    expected = evaluate(read("5*sqrt(2*a + 3*b + 5)*(c + 9)"), X)
    np.testing.assert_allclose(evaluate(assemble(tree, line, random), X), expected, rtol=2e-3)


def test_a_fit_keeps_a_whole_unit_and_frees_a_fractional_one():
    units = Dimensions.of(NAMES, {"a": "m", "b": "m", "c": "s"}, "m").columns
    scorer = Scorer(Rows.of(X, X[:, 0] ** 2 * X[:, 1] ** -0.5, units=units))
    starts = [loosened(read("a"), [1], push) for push in (0, 1e-3)]
    kept, freed = (
        {f.column: f.exponent.value for f in law.factors} for law in scorer.refit(starts)[0]
    )
    assert kept[0] + kept[1] == pytest.approx(1, abs=1e-6) and kept[0] > 1.2
    assert freed == pytest.approx({0: 2, 1: -0.5})


def test_a_constant_with_a_unit_is_reported_unless_it_is_forbidden():
    units = {"units": {"x0": "m", "x1": "m", "x2": "s"}, "target_unit": "m", "evaluations": 4000}
    allowed = fitted("a + 0.37*b**2", **units).result_
    assert allowed.exact and allowed.best.units == ((pytest.approx(0.37), "1/m"),)
    forbidden = fitted("a + 0.37*b**2", constants_with_units=False, **units)
    assert not any(entry.units for entry in forbidden.result_.front)
    assert forbidden.result_.best.r2 > 0.9
    np.testing.assert_allclose(forbidden.predict(X * [2, 2, 5]), 2 * forbidden.predict(X), 1e-4)


def test_under_noise_the_law_is_chosen_over_its_series(random):
    wide = random.uniform([1, 3, 1], [2, 6, 5], (4000, 3))
    y = evaluate(read("c/sqrt(1 - a**2/b**2)"), wide) + random.normal(0, 0.01, len(wide))
    model = SymbolicRegressor(max_seconds=None, max_evaluations=8000).fit(wide, y)
    assert model.result_.best.formula == "x2/sqrt(1 - x0**2/x1**2)"
    assert model.result_.verdict == "noise"


@pytest.mark.parametrize("seed", range(6))
def test_awkward_tables_give_finite_answers(seed):
    random = np.random.default_rng(seed)
    rows = [5, 12, 700][seed % 3]
    kinds = [
        random.integers(-1, 2, rows),
        10.0 ** random.uniform(-40, 40, rows),
        random.standard_cauchy(rows),
        np.arange(rows) == 0,
    ]
    table = np.column_stack(kinds).astype(float)[:, random.permutation(4)]
    model = SymbolicRegressor(max_seconds=None, max_evaluations=4000, random_state=seed)
    assert np.isfinite(model.fit(table[:, 1:], table[:, 0]).predict(table[:, 1:])).all()

import numpy as np
import pytest
from scipy import stats

from lit_sr import SymbolicRegressor

BAD = (3, 40, 41, 77, 102, 150, 151, 190)


def fit(X, y, **search):
    search |= {"robust": True}
    return SymbolicRegressor(max_seconds=None, max_evaluations=12_000, search=search).fit(X, y)


@pytest.mark.parametrize("size", [30, 1e9])
def test_an_exact_law_is_found_among_outliers(size, random):
    X = random.uniform(1, 3, (200, 2))
    y = 3.3 * X[:, 0] ** 2 * np.exp(-0.7 * X[:, 1]) + 2
    y[[*BAD]] = random.uniform(size, 9 * size, len(BAD))
    result = fit(X, y).result_
    assert result.rounded() == "3.3*x0**2*exp(-0.7*x1) + 2"
    assert result.exact and result.outliers == BAD


def test_a_form_gets_the_fit_of_the_sound_rows(random):
    x = random.uniform(1, 5, 200)
    y = 3.7 * x + 12 + random.normal(0, 0.1, 200)
    line = stats.linregress(np.delete(x, BAD), np.delete(y, BAD))
    y[[*BAD]] += 1.5
    model = fit(x[:, None], y, form="a*x0 + b")
    expected = [[line.slope, line.stderr], [line.intercept, line.intercept_stderr]]
    np.testing.assert_allclose(model.constants()[["value", "error"]], expected, rtol=1e-6)
    assert model.result_.outliers == BAD


@pytest.mark.parametrize("rows", [12, 300])
def test_noise_that_grows_with_the_law_is_no_outlier(rows, random):
    x = random.uniform(1, 9, rows)
    y = x**4 * random.normal(1, 0.03, rows)
    assert fit(x[:, None], y, form="a*x0**b").result_.outliers == ()


def test_a_target_that_is_mostly_zero(random):
    result = fit(random.uniform(1, 3, (200, 1)), 1.0 * np.isin(np.arange(200), BAD)).result_
    assert result.rounded() == "0" and result.outliers == BAD

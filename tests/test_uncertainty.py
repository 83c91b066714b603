import numpy as np
import pytest
from scipy import optimize, stats

from lit_sr import InputError, SymbolicRegressor, load

RANDOM = np.random.default_rng(0)
X = RANDOM.uniform(1, 5, (200, 1))
LAW = 3.7 * X[:, 0] + 12.3


def fit(y, out=None, **errors):
    search = {"operators": ["add", "mul"], "batch_size": 30}
    model = SymbolicRegressor(max_seconds=None, max_evaluations=1500, search=search, out=out)
    return model.fit(X, y, **errors)


def test_a_lines_errors_and_intervals_are_the_textbooks():
    y = LAW + RANDOM.normal(0, 0.1, len(X))
    model, line = fit(y, out="run"), stats.linregress(X[:, 0], y)
    expected = [[line.slope, line.stderr], [line.intercept, line.intercept_stderr]]
    np.testing.assert_allclose(model.constants()[["value", "error"]], expected, rtol=1e-6)

    sigma = np.std(y - line.slope * X[:, 0] - line.intercept, ddof=2)
    leverage = 1 / len(X) + (9 - X.mean()) ** 2 / (len(X) * X.var())
    for noisy in (False, True):
        low, high = model.predict_interval([[9.0]], level=0.9, noisy=noisy)
        half = stats.t.ppf(0.95, len(X) - 2) * sigma * np.sqrt(leverage + noisy)
        assert (high - low) / 2 == pytest.approx(half, rel=1e-5)
    assert load("run") == model.result_


def test_sigma_and_weights_give_scipys_weighted_fit():
    sigma = np.where(np.arange(len(X)) % 2, 0.02, 3.0)
    y = LAW + RANDOM.normal(0, sigma)
    values, covariance = optimize.curve_fit(lambda x, a, b: a * x + b, X[:, 0], y, sigma=sigma)
    for errors in ({"sigma": sigma}, {"sample_weight": 7 / sigma**2}):
        found = fit(y, **errors).constants()
        np.testing.assert_allclose(found["value"], values, rtol=1e-6)
        np.testing.assert_allclose(found["error"], np.sqrt(covariance.diagonal()), rtol=1e-4)


def test_a_weight_of_zero_leaves_a_row_out():
    y = np.append(1e6, LAW[1:])
    assert fit(y, sample_weight=np.arange(len(X)) > 0).result_.rounded() == "3.7*x0 + 12.3"


def test_relative_noise_widens_the_band_with_the_law():
    model = fit(2.7 * X[:, 0] ** 3 * RANDOM.normal(1, 0.05, len(X)))
    low, high = model.predict_interval([[1.0], [5.0]], noisy=True)
    np.testing.assert_allclose((high - low) / 2, 1.97 * 0.05 * 2.7 * np.array([1, 125]), rtol=0.25)


@pytest.mark.parametrize(
    ("errors", "message"),
    [
        ({"sigma": np.zeros(200)}, "must be positive"),
        ({"sample_weight": np.ones(3)}, "shape"),
        ({"sigma": 1.0, "sample_weight": 1.0}, "not both"),
    ],
)
def test_bad_errors_are_refused(errors, message):
    with pytest.raises(InputError, match=message):
        fit(LAW, **errors)


def test_a_large_table_gets_the_constants_of_all_its_rows(random):
    x = random.uniform(0, 4, 150_000)
    y = 2.5 * np.exp(-1.3 * x) + random.normal(0, 0.1, len(x))
    expected, covariance = optimize.curve_fit(lambda x, a, k: a * np.exp(-k * x), x, y)
    model = SymbolicRegressor(max_seconds=None, max_evaluations=3000).fit(x[:, None], y, sigma=0.1)
    misses = (model.constants()["value"] - expected) / np.sqrt(covariance.diagonal())
    assert np.abs(misses).max() < 0.05

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import parametrize_with_checks

from lit_sr import SymbolicRegressor

QUICK = {"max_seconds": None, "max_evaluations": 300, "search": {"batch_size": 20}, "n_jobs": 1}
WEIGHTS = "A row that is repeated counts as more evidence than one row with a larger weight."


@parametrize_with_checks(
    [SymbolicRegressor(**QUICK)],
    expected_failed_checks=lambda _: {"check_sample_weight_equivalence_on_dense_data": WEIGHTS},
)
def test_scikit_learns_checks(estimator, check):
    check(estimator)


def test_it_cross_validates_in_a_pipeline(random):
    X = random.uniform(1, 2, (60, 2))
    pipeline = make_pipeline(FunctionTransformer(np.exp), SymbolicRegressor(**QUICK))
    assert cross_val_score(pipeline, X, np.exp(X[:, 0] - X[:, 1]), cv=2).min() > 1 - 1e-12


def test_a_notebook_shows_the_law_once_there_is_one(random):
    X, model = random.uniform(1, 2, (60, 2)), SymbolicRegressor(**QUICK)
    assert "text/html" in model._repr_mimebundle_()
    assert (
        model.fit(X, X[:, 0] / X[:, 1])._repr_mimebundle_()["text/latex"]
        == r"$\frac{x_{0}}{x_{1}}$"
    )


def test_arrays_that_skip_scikit_learns_checks_are_only_the_sound_ones(random):
    X = random.uniform(1, 2, (60, 3))
    model = SymbolicRegressor(**QUICK).fit(X, X[:, 0] / X[:, 1])
    np.testing.assert_array_equal(model.predict(X), model.predict(X.tolist()))
    for unsound in (X[:0], X[:, :2], X[0], X * [1, 1, np.inf]):
        with pytest.raises(ValueError, match=r"0 sample|2 features|2D array|infinity"):
            model.predict(unsound)

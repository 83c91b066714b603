import numpy as np
import pytest
from lightning import Callback
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from lit_sr import SymbolicRegressor
from lit_sr.expression.domain import undefined_within
from lit_sr.expression.text import parse


def fit(x, y, sigma=None, callbacks=None, **search):
    options = {"max_seconds": None, "max_evaluations": 4000, "callbacks": callbacks}
    return SymbolicRegressor(search=search, **options).fit(x[:, None], y, sigma=sigma).result_


def test_a_small_table_is_cross_validated(random):
    x = random.uniform(1, 5, 10)
    y = 3 * x + random.normal(0, 0.2, 10)
    predicted = cross_val_predict(LinearRegression(), x[:, None], y, cv=LeaveOneOut())
    result = fit(x, y, 0.2, form="a*x0 + b")
    assert result.unseen == 0
    assert result.best.held_out == pytest.approx(np.mean((y - predicted) ** 2), rel=1e-6)


def test_the_search_never_sees_the_held_out_rows(random):
    class Watch(Callback):
        def on_train_batch_start(self, trainer, policy, batch, index):
            self.seen = batch.X[:, 0].numpy()

    x = random.uniform(1, 5, 300)
    y = 3.7 * x + 12 + random.normal(0, 0.2, 300)
    result = fit(x, y, 0.2, [watch := Watch()], operators=["add", "mul"])
    seen = np.isin(x, watch.seen)
    assert (~seen).sum() == result.unseen > 25 and seen[[x.argmin(), x.argmax()]].all()
    errors = y[~seen] - np.polyval(np.polyfit(x[seen], y[seen], 1), x[~seen])
    assert result.best.held_out == pytest.approx(np.mean(errors**2), rel=1e-5)


def test_scatter_beyond_the_error_bars_is_not_called_noise(random):
    x = random.uniform(1, 5, 80)
    y = 3 * x + random.normal(0, 0.2, 80)
    honest, bold = (fit(x, y, sigma, form="a*x0") for sigma in (0.2, 0.1))
    assert (honest.verdict, bold.verdict) == ("noise", "approximation")
    assert bold.chi_squared == pytest.approx(80 * bold.best.loss / 0.01 / 79)


def test_a_pole_between_the_rows_is_reported(random):
    x = random.uniform(1, 5, 200)
    assert fit(x, 1 / (x - 2.37), form="1/(x0 - a)").best.undefined == ("x0 - 2.37 = 0",)


@pytest.mark.parametrize(
    ("text", "relations"),
    [
        ("x/(y + 2) + sqrt(y) + log(y + x**2)", ""),
        ("1/(x - 0.3)**2", "="),
        ("(x - 0.3)**-3", "="),
        ("y/(x**2 + (y - 1)**2)", "="),
        ("1/(1 + cos(2*y))", "="),
        ("tan(y)", "="),
        ("(y - 2)**1.5", "<"),
        ("asin(y/2)", "<"),
        ("log(x)", "=<"),
    ],
)
def test_where_a_formula_is_undefined(text, relations):
    found = undefined_within(parse(text, ["x", "y"]), np.array([-1.0, 1]), np.array([1.0, 3]))
    assert "".join(hazard.relation for hazard in found) == relations


def test_the_size_limit_holds_for_the_whole_front(random):
    x = random.uniform(1, 5, 200)
    result = fit(x, x**2 * np.exp(-0.7 * x) + np.log(x), max_size=8)
    assert result.best.complexity > 3 and max(entry.complexity for entry in result.front) <= 8


def test_tidying_keeps_to_the_allowed_operators(random):
    x = random.uniform(1, 5, 200)
    assert fit(x, 1 - np.cos(x), operators=["add", "sub", "mul", "cos"]).rounded() == "1 - cos(x0)"

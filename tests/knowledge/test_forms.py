import numpy as np
import pandas as pd
import pytest
import sympy as sp
import torch
from scipy import optimize

from lit_sr import InputError, SymbolicRegressor, load

T, x, a = sp.symbols("T x a")


@pytest.fixture
def frame(random):
    return pd.DataFrame({"T": random.uniform(1, 5, 200), "x": random.uniform(1, 3, 200)})


def fit(X, y, form, starts=None, **options):
    search = {"form": form, "starts": starts}
    model = SymbolicRegressor(max_seconds=None, max_evaluations=60_000, search=search, **options)
    return model.fit(X, y, sigma=1.0)


def test_constants_at_any_scale_need_no_starts_and_have_scipys_errors(random):
    def law(t, A, tau, w, phi):
        return A * np.exp(-t / tau) * np.cos(w * t + phi)

    t, truth = random.uniform(0, 0.01, 200), [3e-9, 4e-3, 2500, 0.7]
    y = law(t, *truth) + random.normal(0, 3e-11, 200)
    units = {"units": {"t": "s"}, "target_unit": "V", "out": "run"}
    model = fit(pd.DataFrame({"t": t}), y, "A*exp(-t/tau)*cos(w*t + phi)", **units)
    found = model.constants().set_index("name").loc[["A", "tau", "w", "phi"]]
    expected, covariance = optimize.curve_fit(law, t, y, truth, sigma=np.full(200, 3e-11))
    np.testing.assert_allclose(found["value"], expected, rtol=1e-5)
    np.testing.assert_allclose(found["error"], np.sqrt(covariance.diagonal()), rtol=1e-3)
    assert [*found["unit"]] == ["V", "s", "1/s", ""]
    assert r"\tau" in model.latex() and load("run") == model.result_


def test_a_name_is_one_constant_and_a_number_is_none(frame):
    model = fit(frame, 2.6 * frame["x"] / (0.37 + 2.6 * frame["T"]), "a*x/(0.37 + a*T)")
    assert model.sympy(named=True) == a * x / (0.37 + a * T)
    assert [*model.constants()["value"]] == pytest.approx([2.6])
    module = {}
    exec(model.python(), module)
    np.testing.assert_allclose(module["predict"](frame), model.predict(frame))
    law = model.torch()
    np.testing.assert_allclose(law(torch.tensor(frame.to_numpy())).detach(), model.predict(frame))
    assert len(law.constants) == 1


def test_a_start_chooses_among_equal_fits(frame):
    assert fit(frame, 4 * frame["x"], "a**2*x").constants()["value"][0] == pytest.approx(2)
    assert fit(frame, 4 * frame["x"], "a**2*x", {"a": -1}).result_.best.named[0][1] < 0


@pytest.mark.parametrize(
    ("form", "law"),
    [
        ("a*exp(-f(T)) + g(x)", 7 * sp.exp(-3 / T) + sp.sin(2 * x)),
        ("x*f(T)/(1 + g(T)*x)", x * sp.sin(T) / (1 + sp.sqrt(T) * x)),
        ("x**n*f(T/x)", x**1.5 * sp.cos(T / x)),
    ],
)
def test_holes_are_filled(form, law, frame):
    truth = sp.lambdify([T, x], law)
    model = fit(frame, truth(*frame.T.to_numpy()), form)
    np.testing.assert_allclose(model.predict(9 * frame), truth(*9 * frame.T.to_numpy()), rtol=1e-8)
    assert model.result_.exact and model.result_.best.complexity <= 17


def test_a_wrong_form_is_kept_and_called_an_approximation(frame):
    model = fit(frame, frame["T"] * frame["x"], "a*T + b")
    assert model.result_.rounded() == "T*a + b" and model.result_.verdict == "approximation"


@pytest.mark.parametrize(
    ("form", "starts", "message"),
    [
        ("a*t + b", None, "uses no column"),
        ("a*x^2", None, r"with \*\*"),
        ("f(x) - f(T)", None, "same arguments"),
        ("f(g(x))", None, "another inside"),
        ("f*f(x)", None, "both a constant and a hole"),
        ("a*x", {"b": 1}, 'start for "b"'),
        ("__import__('os').system('ls')", None, "not a number"),
        ("a*log(-x)", None, "undefined on some rows"),
        ("x" + " + x" * 200, None, "nested more than 100"),
        ("x" + " " * 10_000, None, "limit is 10,000"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_form_is_refused(form, starts, message, frame):
    with pytest.raises(InputError, match=message):
        fit(frame, frame["x"], form, starts)

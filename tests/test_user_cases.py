"""Kinds of fault that users of other symbolic regression tools have reported.

Those about signals, folders and memory are with the command's and the estimator's tests.
"""

import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
import sympy as sp
import torch

from lit_sr import InputError, SymbolicRegressor, load
from lit_sr.tracking.printing import format_result

a, b, c = sp.symbols("x0 x1 x2")


def fit(X, y, evaluations=30_000, sigma=None, **options):
    model = SymbolicRegressor(max_seconds=None, max_evaluations=evaluations, **options)
    return model.fit(X if np.ndim(X) == 2 else X[:, None], y, sigma=sigma)


def values(law, X):
    return sp.lambdify([a, b, c][: X.shape[1]], law)(*X.T)


def test_terms_that_span_twenty_decades(random):
    X, law = 10 ** random.uniform(0, 5, (1000, 3)), 3 - a * b / c - b * c / a - a * c / b
    assert sp.simplify(fit(X, values(law, X)).sympy() - law) == 0


@pytest.mark.parametrize("level", [0, 1])
def test_a_constant_target(level, random):
    model = fit(X := random.uniform(1, 5, (200, 5)), np.full(200, level))
    assert model.sympy() == level and model.predict(X).shape == (200,)


def test_a_constant_column_changes_nothing(random):
    X = np.column_stack([random.uniform(1, 5, (200, 2)), np.full(200, 3.0)])
    assert fit(X, X[:, 0] * X[:, 1]).sympy() == a * b


@pytest.mark.filterwarnings("error::RuntimeWarning")
def test_overflowing_candidates_lose_quietly(random):
    x = np.append(0, random.uniform(0, 800, 199))
    model = fit(x, x * np.sin(x))
    assert model.sympy() == a * sp.sin(a) and np.isfinite(model.equations_.loss).all()


def test_names_that_mean_something_else_are_variables_in_every_export(random):
    names = ["N", "E", "I", "e", "pi", "gamma", "lambda", "exp", "flow rate", "flow_rate", "load_%"]
    frame = pd.DataFrame(random.uniform(1, 2, (200, 11)), columns=names)
    before, y = frame.copy(), frame.iloc[:, ::2].prod(axis=1) / frame.iloc[:, 1::2].prod(axis=1)
    model, module = fit(frame, y), {}
    symbols = [*map(sp.Symbol, names)]
    assert model.sympy() == sp.Mul(*symbols[::2]) / sp.Mul(*symbols[1::2])
    exec(model.python(), module)
    np.testing.assert_allclose(module["predict"](frame), y)
    np.testing.assert_allclose(model.torch()(torch.tensor(frame.to_numpy())), y)
    assert all(f"x[{j}]" in model.c().split("return ")[1] for j in range(11))
    assert r"\text{load\_\%}" in model.latex()
    pd.testing.assert_frame_equal(frame, before)


def test_no_member_of_the_front_is_protected(random):
    X = np.column_stack([random.uniform(1, 5, 200), random.uniform(1e-5, 1e-3, 200)])
    model = fit(X, X[:, 0] / X[:, 1])
    assert model.sympy() == a / b
    for index, text in enumerate(model.equations_.formula):
        by_numpy = eval(text, vars(np).copy(), {"x0": X[:, 0], "x1": X[:, 1]})
        np.testing.assert_allclose(model.predict(X, index), by_numpy, rtol=1e-10)


def test_reported_losses_are_those_of_predict(random):
    x = random.uniform(1, 5, (200, 1))
    model = fit(x, y := 4000 + 100 * x[:, 0] + random.normal(size=200), 4000)
    for index, loss in enumerate(model.equations_.loss):
        assert loss == pytest.approx(np.mean((y - model.predict(x, index)) ** 2), rel=1e-9)
    assert model.result_.best.loss < 1.3


def test_a_polynomial_on_few_rows(random):
    x = random.uniform(0, 10, 60)
    assert fit(x, 3 * x**2 - 2 * x + 1).sympy() == 3 * a**2 - 2 * a + 1


def test_nothing_is_clipped(random):
    x = random.uniform(1, 5, 200)
    assert np.isnan(fit(x, np.log(x)).predict([[-1.0]])).all()


def test_a_square_of_both_signs(random):
    x = random.normal(0, 8, 200)
    assert fit(x, x**2).sympy() == a**2


def test_a_frequency():
    x = np.arange(10_000) / 10_000
    assert fit(x, x * np.sin(20 * np.pi * x)).sympy() == a * sp.sin(20 * sp.pi * a)


@pytest.mark.parametrize("units", [{}, {"x0": "kg", "x1": "m", "x2": "m/s"}], ids=["bare", "units"])
def test_a_constant_that_is_no_column(units, random):
    X, law = random.uniform(1, 5, (200, 3)), 9.81 * a * b**2 / (b + 1) + a * c**2
    model = fit(X, values(law, X), units=units, target_unit="J" if units else None)
    np.testing.assert_allclose(model.predict(30 * X), values(law, 30 * X), rtol=1e-9)
    assert model.result_.best.complexity <= 20


def test_an_odd_exponent_in_a_small_noisy_table(random):
    X = random.uniform([1, 5], [10, 100], (24, 2))
    law = values(1.5 * a**0.3 / sp.sqrt(b), X)
    found = fit(X, law * random.normal(1, 0.05, 24), sigma=0.05 * law).sympy()
    powers = found.as_coeff_Mul()[1].as_powers_dict()
    assert {x: float(e) for x, e in powers.items()} == pytest.approx({a: 0.3, b: -0.5}, abs=0.05)


def test_no_pole_between_the_points_of_a_peak(random):
    def peak(x):
        return 2e-3 * np.exp(-(((x - 125) / 30) ** 2))

    x, between = np.linspace(90, 210, 19), np.linspace(90, 210, 20_001)
    model = fit(x, peak(x) * random.normal(1, 0.02, 19), 15_000)
    assert np.abs(model.predict(between[:, None]) - peak(between)).max() < 2e-4
    assert not model.result_.best.undefined


def test_units_that_cannot_give_the_target(random):
    units = {"units": {"x0": "m", "x1": "s"}, "target_unit": "N", "constants_with_units": False}
    with pytest.raises(InputError, match="its mass cannot be matched"):
        fit(random.uniform(1, 5, (200, 2)), np.ones(200), **units)


def test_noise_has_no_law(random):
    model = fit(random.uniform(1, 5, (200, 3)), random.normal(size=200), 8000)
    assert model.sympy().is_number and "No law was found" in format_result(model.result_)


def test_one_seed_gives_one_front_in_any_process(random):
    X = random.uniform(1, 3, (200, 2))
    y = X[:, 0] * np.sin(X[:, 1]) + random.normal(0, 0.02, 200)
    pd.DataFrame(X).assign(y=y).to_csv("a.csv", index=False, header=["p", "q", "y"])
    flags = ["--data.path=a.csv", "--max_seconds=null", "--max_evaluations=6000"]
    flags += ["--search.quick_steps=2", "--structure.work_in_fit=0.3", "--tracking.report=false"]
    for n in "12":
        command = [sys.executable, "-m", "lit_sr.fit", *flags, f"--n_jobs={n}", f"--out={n}"]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": n}, check=True)
    assert load("1").front == load("2").front and len(load("1").front) > 2


def test_a_report_that_fails_loses_nothing(monkeypatch, random):
    def broken(*_):
        assert load("run").status == "finished"
        raise RuntimeError("no fonts")

    monkeypatch.setattr("lit_sr.tracking.report.render_report", broken)
    x = random.uniform(1, 5, 200)
    with pytest.warns(UserWarning, match="no fonts"):
        assert fit(x, x**3, out="run").result_ == load("run")

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from scipy.constants import G, au, c, day, hbar, k

from lit_sr import InputError, SymbolicRegressor, load


def fit(y, known, noise=0.0, **options):
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"a": random.uniform(1, 9, 200), "m": random.uniform(1, 3, 200)})
    y = y(frame["a"], frame["m"]) * random.normal(1, noise, 200)
    options |= {"max_seconds": None, "max_evaluations": 8000, "known_constants": known}
    model = SymbolicRegressor(**options).fit(frame, y)
    np.testing.assert_allclose(model.predict(frame), y, rtol=1e-9 + 5 * noise)
    return model


def test_a_constant_is_converted_to_the_tables_units_and_supplies_a_dimension():
    units = {"units": {"a": "au", "m": "Rg"}, "target_unit": "day", "constants_with_units": False}

    def period(a, m):
        return 2 * np.pi * np.sqrt((a * au) ** 3 / (G * m * 1e24)) / day

    model = fit(period, ["c", "G", "hbar"], out="run", **units)
    assert model.result_.rounded() == "2*pi*a**(3/2)/sqrt(G*m)"
    assert model.result_.known["G"] == pytest.approx(G * 1e24 * day**2 / au**3)
    assert model.sympy().free_symbols == {*sp.symbols("a m")} and load("run") == model.result_
    with pytest.raises(InputError, match="cannot be matched"):
        fit(period, None, **units)


def test_without_units_a_product_must_explain_the_digits():
    model = fit(
        lambda a, m: hbar * c**3 / (8 * np.pi * G * m * k) + 0 * a, ["c", "G", "hbar", "k_B"]
    )
    assert model.result_.rounded() == "c**3*hbar/(8*pi*G*k_B*m)"
    model = fit(lambda a, m: 4.905 * a * m + 3.7, {"g": 9.81, "c": None})
    assert model.result_.rounded() == "a*g*m/2 + 3.7"


@pytest.mark.parametrize(("factor", "fitted"), [(1, []), (0.83, [0.83])])
def test_under_noise_only_a_factor_of_one_is_dropped(factor, fitted):
    units = {"units": {"a": "m", "m": "kg"}, "target_unit": "J"}
    model = fit(lambda a, m: factor * 9.81 * a * m, {"g": "981 cm/s**2"}, 0.01, **units)
    assert model.sympy(named=True).as_coeff_Mul()[1] == sp.prod(sp.symbols("a g m"))
    assert [*model.constants()["value"]] == pytest.approx(fitted, rel=0.005)


@pytest.mark.parametrize(
    ("known", "message"),
    [(["kappa"], "needs a value"), ({"a": 3}, "cannot be called"), ({"q": "3 m2"}, '"m2"')],
)
def test_a_bad_constant_is_refused(known, message):
    with pytest.raises(InputError, match=message):
        fit(np.add, known)

import numpy as np
import pandas as pd
import pytest

from lit_sr import SymbolicRegressor
from lit_sr.tracking.printing import format_result


@pytest.mark.parametrize(
    ("law", "units", "written"),
    [
        (lambda a, b: np.hypot(1000 * a, 300 * b), ("km", "m", "m"), None),
        (lambda a, b: b * np.sin(np.radians(a)), ("deg", "m", "m"), "b*sin(pi*a/180)"),
        (
            lambda a, b: 5.67e-8 * b * (a + 273.15) ** 4,
            ("degC", "m**2", "W"),
            "5.67e-08*b*(a + 273.15)**4",
        ),
        (lambda a, b: 4.18 * a * b, ("degC", "g", "J"), "4.18*a*b"),  # A difference.
    ],
    ids=["km", "degrees", "Celsius", "warming"],
)
def test_mixed_scales_give_a_right_formula_that_names_its_units(law, units, written, random):
    frame = pd.DataFrame({"a": random.uniform(5, 85, 200), "b": random.uniform(10, 90, 200)})
    a, b, y = units
    model = SymbolicRegressor(
        max_seconds=None, max_evaluations=30_000, units={"a": a, "b": b}, target_unit=y
    ).fit(frame, law(frame["a"], frame["b"]))
    np.testing.assert_allclose(model.predict(7 * frame), law(7 * frame["a"], 7 * frame["b"]))
    assert f"with a in {a}, b in {b}, y in {y}" in format_result(model.result_)
    assert written in (None, model.result_.rounded())

import io
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sympy as sp

from lit_sr import InputError, SymbolicRegressor, load
from lit_sr.cli import main


@pytest.fixture
def frame(random):
    frame = pd.DataFrame(random.uniform(1, 5, (120, 2)), columns=["a", "b"])
    return frame.assign(**{"p/q": frame.a / frame.b, "area": frame.a * frame.b})


def test_the_estimator_gives_a_law_for_each_column_of_y(frame):
    X, y, (a, b) = frame.iloc[:, :2], frame.iloc[:, 2:], sp.symbols("a b")
    model = SymbolicRegressor(max_seconds=None, max_evaluations=9000).fit(X, y)
    assert model.sympy() == [a / b, a * b] and model.result_[0].target == "p/q"
    np.testing.assert_allclose(model.predict(X), y)
    np.testing.assert_allclose(model.predict_interval(X), [y, y])


def test_the_command_fits_predicts_and_resumes_them_all(frame, capsys):
    frame.loc[3, "area"] = np.nan
    frame.to_csv("lab.csv", index=False)
    flags = ["--data.path=lab.csv", "--data.target=[p/q, area]", "--data.units={area: m**2}"]
    assert main(["fit", *flags, "--out=run", "--tracking.report=false"]) == 0
    out, err = capsys.readouterr()
    assert "p/q = a/b" in out and "area = a*b" in out and "Read 119 rows. Target: area" in err
    assert load("run/area").columns == ("a", "b")
    with pytest.raises(InputError, match="a law for each target"):
        load("run")

    assert main(["predict", "run", "--data.path=lab.csv"]) == 0
    predicted = pd.read_csv(io.StringIO(capsys.readouterr().out))
    np.testing.assert_allclose(predicted[["p/q", "area (m**2)"]].prod(axis=1), frame.a**2)
    Path("run/area/result.json").unlink()
    assert main(["fit", "--resume=run"]) == 0 and load("run/area").exact

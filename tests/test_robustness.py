"""Hostile text, damaged files and awkward machines. Each outcome is a result or a clear error."""

import json
import os
import resource
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lit_sr import InputError, SymbolicRegressor, load
from lit_sr.checks import check
from lit_sr.cli import main
from lit_sr.config import Config
from lit_sr.expression.form import Form
from lit_sr.result import Equation, Result
from lit_sr.settings import resolve
from lit_sr.tracking.folder import locked

pytestmark = pytest.mark.timeout(100)
fuzz = settings(max_examples=int(os.environ.get("FUZZ", 150)), suppress_health_check=[*HealthCheck])
X = np.random.default_rng(0).uniform(1, 3, (50, 2))

ATOMS = ["x", "y", "pi", "0", "9", "999", "1e308", "1e999", "0.5", "9" * 400, "k", "'s'", "1j"]
WRAPS = ["-{}", "({})", "exp({})", "log({})", "sqrt({})", "tan({})", "f({})", "{}.real", "[{}]"]
FORMULAS = st.recursive(
    st.sampled_from(ATOMS) | st.text(max_size=3),
    lambda inner: (
        st.builds(str.format, st.sampled_from(WRAPS), inner)
        | st.builds(
            "{}{}{}".format, inner, st.sampled_from(["+", "*", "/", "**", "**", ","]), inner
        )
    ),
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
    ),
    max_leaves=4,
)


@pytest.fixture(autouse=True)
def _within_two_more_gigabytes():
    limits = resource.getrlimit(resource.RLIMIT_AS)
    if (usage := Path("/proc/self/statm")).exists():
        now = int(usage.read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (now + 2 * 2**30, limits[1]))
    yield
    resource.setrlimit(resource.RLIMIT_AS, limits)


def use(result):
    assert result.predict(X[:, : len(result.columns)]).shape == (len(X),)
    assert result.latex() and "def predict" in result.python() and "predict" in result.c()


def damaged(data, source):
    """With one value, at any depth, replaced."""
    if not isinstance(data, dict | list) or not data or source.draw(st.integers(0, 7)) == 7:
        return source.draw(VALUES)
    key = source.draw(st.sampled_from([*data] if isinstance(data, dict) else range(len(data))))
    (copy := data.copy())[key] = damaged(data[key], source)
    return copy


@fuzz
@given(FORMULAS)
def test_any_formula_text(text):
    best = Equation(text, 1, 0.0, 1.0)
    with suppress(InputError):
        assert Form.read(text, ["x", "y"], {}, {}).width == 2
    with suppress(InputError):
        use(Result("finished", ("x", "y"), "z", best, "exact", (best,), None, 1, 1))


@pytest.mark.parametrize(
    "text", ["9**9**9**9", "(((2*x)**999)**999)**999", "exp(x - log(2)*999**4)", "x**(9**99)"]
)
def test_a_tower_of_powers_is_not_worked_out(text):
    best = Equation(text, 1, 0.0, 1.0)
    with pytest.raises(InputError, match="outsize"):
        use(Result("finished", ("x", "y"), "z", best, "exact", (best,), None, 1, 1))


@pytest.fixture(scope="module")
def stored():
    search = {"form": "a*x0**n + c*x1"}
    y = X[:, 0] ** 2 + X[:, 1] + np.sin(99 * X[:, 0]) / 99
    model = SymbolicRegressor(search=search, known_constants={"c": 1}).fit(X, y, sigma=0.01)
    return json.loads(json.dumps(model.result_.to_dict()))


@fuzz
@given(st.data())
def test_any_damage_to_a_saved_run(stored, source):
    Path("result.json").write_text(json.dumps(damaged(stored, source)))
    with suppress(InputError):
        use(result := load("."))
        assert len(result.interval(X)) == 2 and len(result.constants()) <= 2


@settings(fuzz, max_examples=fuzz.max_examples // 3)
@given(st.data())
def test_any_damage_to_a_config(source):
    whole = yaml.safe_load((Path(__file__).parents[1] / "configs/decoupled_clip.yaml").read_text())
    Path("a.yaml").write_text(yaml.safe_dump(damaged(whole, source)))
    with suppress(InputError):
        check(config := resolve(Config, ["--config=a.yaml"]))
        assert config.search.batch_size >= 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a: &a [1]\n" + "".join(f"{k}: &a [{'*a,' * 9}]\n" for k in range(9)), "aliases"),
        ("[" * 99_999, "levels"),
        ("seed: !!python/object/apply:os.mkdir [made]", "python/object"),
        (
            "trainer: {callbacks: [{class_path: subprocess.Popen, args: [mkdir, made]}]}",
            "no method",
        ),
    ],
    ids=["aliases", "nesting", "tag", "class"],
)
def test_a_hostile_config_is_refused(text, message):
    Path("a.yaml").write_text(text)
    with pytest.raises(InputError, match=message):
        check(resolve(Config, ["--config=a.yaml"]))
    assert not Path("made").exists()


def test_an_empty_section_changes_nothing():
    Path("a.yaml").write_text("preset: decoupled_clip\nsearch:\n#  hidden: 8\n")
    assert resolve(Config, ["--config=a.yaml"]).search.hidden == 64


def fit_in_a_new_process(preamble, **options):
    Path("lab.csv").write_text("x,y\n" + "".join(f"{x},{x**2}\n" for x in range(1, 30)))
    code = f"{preamble}; from lit_sr.cli import run; run('fit', '--data.path=lab.csv', '--out=run')"
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, **options)


def test_a_full_disk_still_gives_the_law():
    """No file can grow once the search has begun."""
    done = fit_in_a_new_process(
        "import resource as r, lit_sr.pipeline as p; search = p.Run.search;"
        "p.Run.search = lambda *a: r.setrlimit(r.RLIMIT_FSIZE, (0, 0)) or search(*a)"
    )
    assert done.returncode == 1 and "y = x**2" in done.stdout
    assert done.stderr.splitlines()[-1].startswith("error: Writing to run failed")


def test_a_second_fit_cannot_join_a_running_one(capsys):
    Path("lab.csv").write_text("x,y\n" + "".join(f"{x},{x**2}\n" for x in range(1, 30)))
    assert main(["fit", "--data.path=lab.csv", "--out=run", "--tracking.report=false"]) == 0
    before = Path("run/result.json").read_bytes()
    with locked(Path("run")):
        assert main(["fit", "--resume=run"]) == 2
    assert "Another process" in capsys.readouterr().err
    assert Path("run/result.json").read_bytes() == before

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sympy as sp
import yaml
from lightning import Callback

from lit_sr import InputError, SymbolicRegressor, load, preset
from lit_sr.cli import main
from lit_sr.config import Config
from lit_sr.settings import resolve

CONFIGS = Path(__file__).parent.parent / "configs"
PENDULUM = {"units": {"L": "m", "g": "m/s**2"}, "target_unit": "s"}


@pytest.fixture
def pendulum(random):
    X = pd.DataFrame(random.uniform(1, 5, (300, 2)), columns=["L", "g"])
    X.assign(T=(y := 2 * np.pi * np.sqrt(X["L"] / X["g"]))).to_csv("lab.csv", index=False)
    return X, y


@pytest.mark.parametrize("name", ["structure_prior", "decoupled_clip"])
def test_a_presets_file_spells_out_all_that_differs_from_the_default(name):
    spelled = yaml.safe_load((CONFIGS / f"{name}.yaml").read_text())
    assert spelled.pop("preset") == name
    assert vars(resolve(Config, spelled)) | {"preset": name} == vars(preset(name))


def test_a_flag_changes_one_value_of_a_preset_and_never_the_preset():
    flags = [
        "--search.objective.high=0.4",
        "--preset=decoupled_clip",
        "--search.priors+=structural",
    ]
    expected = preset("decoupled_clip")
    expected.search.objective["high"] = 0.4
    expected.search.priors.append("structural")
    assert resolve(Config, flags) == expected
    assert resolve(Config, ["--preset=decoupled_clip"]).search.objective["high"] == 0.28
    assert resolve(Config, ["--search.objective.risk=1"]) != resolve(Config, []) == Config()


def test_paper_1_finds_a_law_with_units(pendulum):
    options = {"search": {"batch_size": 1000}, "structure": {"work_in_fit": 1}}
    model = SymbolicRegressor("structure_prior", **PENDULUM, **options).fit(*pendulum)
    L, g = sp.symbols("L g")
    assert float(model.sympy().subs({L: 9, g: 4})) == pytest.approx(3 * np.pi)
    assert model.result_.exact and "verdict" in model.structure_.evidence


def test_units_that_cannot_give_the_target_are_refused(pendulum):
    with pytest.raises(InputError, match="its mass cannot"):
        SymbolicRegressor("structure_prior", **PENDULUM | {"target_unit": "N"}).fit(*pendulum)


def test_paper_2_keeps_the_three_roles_of_rows_apart(random):
    X = random.uniform(1, 2, (100, 1))
    y = 3 * X[:, 0] + random.normal(0, 0.1, 100)

    class Spy(Callback):
        def on_train_end(self, trainer, policy):
            self.fitted, self.rewarded = policy.archive.scorer.rows, policy.archive.examiner.rows

    search = {"operators": ["mul"], "max_tokens": 3}
    model = SymbolicRegressor("decoupled_clip", max_evaluations=320, search=search)
    model.set_params(callbacks=[spy := Spy()]).fit(X, y)
    assert (len(spy.fitted.y), len(spy.rewarded.y)) == (20, 40)
    tested = ~np.isin(y, [*spy.fitted.y, *spy.rewarded.y])
    [slope] = np.linalg.lstsq(spy.fitted.x.T, spy.fitted.y)[0]
    assert tested.sum() == 40
    assert model.predict([[1.0]]) == pytest.approx(slope)
    assert model.result_.best.loss == pytest.approx(np.mean((slope * X[:, 0] - y)[tested] ** 2))


def test_parsimony_decides_paper_2s_answer(pendulum):
    def answer(parsimony):
        search = {"reward": {"class_path": "inverse_nmse", "parsimony": parsimony}}
        return SymbolicRegressor("decoupled_clip", max_evaluations=1000, search=search).fit(
            *pendulum
        )

    assert answer(0.5).result_.best.complexity == 1 < answer(0).result_.best.complexity


@pytest.mark.parametrize("name", ["structure_prior", "decoupled_clip", "no_clip", "fit_only"])
def test_a_seed_gives_one_result_on_any_number_of_threads(name, pendulum):
    flags = [f"--config={CONFIGS / name}.yaml", "--data.path=lab.csv", "--data.target=L"]
    flags += ["--max_evaluations=600", "--search.batch_size=200", "--structure.enabled=false"]
    assert main(["fit", *flags, "--n_jobs=2", "--out=first"]) == 0
    assert main(["fit", "--config=first/config.yaml", "--n_jobs=1", "--out=again"]) == 0
    assert load("first").front == load("again").front
    assert load("first").evaluations <= 600


def test_a_researchers_own_parts_plug_in_by_class_path(pendulum):
    Path("my_lab.py").write_text("""
from pathlib import Path
import numpy as np
from lightning import Callback
from lit_sr.search.objectives import RiskSeeking

def never(drafts, column):
    return np.where(drafts.vocabulary.column == column, -np.inf, 0)

def short(nmse, size):
    return -1.0 * size

class Counted(RiskSeeking):
    def loss(self, *arguments):
        Path("objective ran").touch()
        return super().loss(*arguments)

class Note(Callback):
    def __init__(self, path):
        self.path = path
    def on_train_end(self, trainer, policy):
        Path(self.path).write_text(str(trainer.callback_metrics["search/best_reward"].item()))
""")
    Path("mine.yaml").write_text("""
preset: decoupled_clip
max_evaluations: 320
data: {path: lab.csv}
tracking: {samples: true}
search:
  cell: lstm
  priors+: [{class_path: my_lab.never, column: 1}]
  reward: my_lab.short
  objective: {class_path: my_lab.Counted, risk: 0.5}
trainer:
  callbacks: [{class_path: my_lab.Note, init_args: {path: note}}]
""")
    assert main(["fit", "--config=mine.yaml", "--out=run"]) == 0
    samples = pd.read_csv("run/samples.csv.gz")
    words = samples["tokens"].str.split()
    assert len(samples) == 320 and "L" in words.sum() and "g" not in words.sum()
    assert (samples["reward"] == -words.str.len()).all()
    assert Path("objective ran").exists() and float(Path("note").read_text()) == -1

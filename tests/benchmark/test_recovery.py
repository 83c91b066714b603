from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from scipy import stats

from lit_sr.benchmark.config import ProblemsConfig, StudyConfig
from lit_sr.benchmark.problems import choose
from lit_sr.benchmark.recovery import Benchmark
from lit_sr.benchmark.statistics import trend, wilson
from lit_sr.cli import main
from lit_sr.config import DataConfig
from lit_sr.settings import resolve

ROOT = Path(__file__).parent.parent.parent


@pytest.mark.parametrize(
    ("suite", "count"), [("feynman", 120), ("feynman116", 116), ("srsd", 120), ("classic", 79)]
)
def test_every_table_follows_its_law_and_its_ranges(suite, count):
    problems = choose(suite, drawn := ProblemsConfig(rows=30, units=True))
    assert len(problems) == count
    for problem in problems:
        table, test = problem.tables(drawn, DataConfig(), 0)
        symbols = {name: sp.Symbol(name) for name in table.names}
        law = sp.parse_expr(problem.formula, symbols)
        expected = float(law.subs(dict(zip(symbols.values(), table.X[0], strict=True))))
        assert table.y[0] == pytest.approx(expected, rel=1e-6)
        assert not (table.dimensions and table.dimensions.unreachable())
        for variable, x in zip(problem.variables, test.X.T, strict=True):
            low, high = sorted([variable.low, variable.high])
            x = np.abs(x) if variable.either_sign else x
            assert low <= x.min() and x.max() <= high


def test_noise_and_split_are_srbenchs():
    drawn = ProblemsConfig(["feynman_I_12_1"], noise=0.1)
    training, test = choose("feynman", drawn)[0].tables(drawn, DataConfig(), 0)
    clean = training.X.prod(axis=1)
    assert (len(training.y), len(test.y)) == (10_000, 3333)
    assert np.std(training.y - clean) == pytest.approx(0.1 * np.sqrt(np.mean(clean**2)), rel=0.03)
    np.testing.assert_array_equal(test.y, test.X.prod(axis=1))


def test_wilsons_interval_agrees_with_scipy():
    for hits in (0, 7, 20):
        expected = stats.binomtest(hits, 20).proportion_ci(method="wilson")
        assert wilson(hits / 20, 20) == pytest.approx(tuple(expected))


def test_the_trend_agrees_with_pages_test(random):
    values = pd.DataFrame(random.normal(size=(12, 4)) + 0.25 * np.arange(4), columns=[1, 2, 4, 8])
    assert trend(values).p == pytest.approx(2 * stats.page_trend_test(values).pvalue, abs=0.015)
    assert trend(values).r == pytest.approx(np.corrcoef([1, 2, 4, 8], values.mean())[0, 1])
    assert trend(0 * values).p == 1


def test_a_benchmark_reports_and_resumes(capsys):
    flags = ["--problems.names=[feynman_I_12_1,feynman_test_11]", "--max_evaluations=2000"]
    flags += ["--problems.rows=300", "--n_jobs=1", "--out=out", "--run_folders=true"]
    assert main(["benchmark", "feynman", *flags]) == 0
    report = capsys.readouterr().out
    assert "50.0 (9-91)" in report and "By family" in report
    assert pd.read_csv("out/summary.csv")["symbolic"].tolist() == [True, False]
    assert Path("out/runs/feynman_I_12_1-seed0/tensorboard").is_dir()

    assert main(["benchmark", "feynman", *flags, "--seeds=2"]) == 0
    assert "2 of 4 runs are already" in capsys.readouterr().err
    assert main(["benchmark", "feynman", *flags, "--max_evaluations=5"]) == 2


def test_a_study_has_plots_and_tests(capsys):
    Path("study.yaml").write_text("""
shared: {preset: decoupled_clip, max_evaluations: 640, n_jobs: 1, problems: {count: 2, rows: 50}}
experiments:
  frontier:
    suite: nonseparable
    arms: {trained: {}, uniform: {search: {learning_rate: 0}}}
    grid: {search.reward.parsimony: [0, 0.05]}
""")
    assert main(["benchmark", "study", "--config=study.yaml", "--out=out"]) == 0
    assert "uniform against trained" in capsys.readouterr().out
    runs = pd.read_csv("out/frontier/summary.csv")
    sizes = runs.pivot_table("mean_complexity", "arm", "search.reward.parsimony")
    assert sizes.loc["trained", 0.05] < sizes.loc["trained", 0]
    assert sizes.loc["uniform", 0.05] == sizes.loc["uniform", 0]
    assert Path("out/frontier/comparison.png").read_bytes().startswith(b"\x89PNG")


def test_paper_2s_study_is_a_valid_plan(monkeypatch):
    monkeypatch.chdir(ROOT)
    study = resolve(StudyConfig, ["--config=configs/study.yaml"])
    plans = [Benchmark(e.pop("suite"), [study.shared, e]) for e in study.experiments.values()]
    assert [(len(plan.cells), len(plan.cells[0][2])) for plan in plans[:2]] == [(4, 13), (15, 5)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["fenyman"], "Name the benchmark"),
        (["feynman", "--problems.names=[I_12_1]"], "feynman_I_12_1"),
        (["feynman", "--grid={search.entropi: [1]}"], "entropi"),
        (["feynman", "--grid={search.objective.risk: [0.1, 5]}"], "risk is 5"),
        (["pmlb"], "Name the data sets"),
    ],
)
def test_a_bad_plan_is_refused_before_anything_runs(arguments, message, capsys):
    assert main(["benchmark", *arguments]) == 2
    assert message in capsys.readouterr().err and not Path("logs").exists()

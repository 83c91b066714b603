import multiprocessing
import os
from functools import partial
from pathlib import Path

import pytest

from lit_sr import InputError
from lit_sr.runner.batch import run_jobs
from lit_sr.runner.job import Job, Placement
from lit_sr.tracking.folder import locked


@pytest.fixture
def errands(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent)
    return __import__("errands")


@pytest.fixture
def jobs(errands):
    return lambda *numbers, version=1: [
        Job(f"job{n}", {"n": n}, {"version": version}, partial(errands.invert, n)) for n in numbers
    ]


def test_workers_last_see_their_own_gpu_and_outlive_a_failure(jobs, tmp_path):
    found = run_jobs(jobs(1, 0, 4, 5, 8), tmp_path, Placement(2, devices=("3", "GPU-a")))
    assert [row.get("inverse") for row in found] == [1, None, 0.25, 0.2, 0.125]
    assert "ZeroDivisionError" in found[1]["error"] and "in invert" in Path("job0.json").read_text()
    places = {(row["device"], int(row["worker"].split(":")[1])) for row in found}
    assert sorted(dict(places)) == ["3", "GPU-a"] and len(places) == 2
    assert os.getpid() not in dict(places).values() and not multiprocessing.active_children()


def test_a_killed_workers_run_is_retried_but_not_for_ever(errands, tmp_path):
    work = {name: partial(errands.die, times, name) for name, times in (("once", 1), ("ever", 9))}
    once, ever = run_jobs(
        [Job(n + "-", {}, {}, w) for n, w in work.items()], tmp_path, Placement(2)
    )
    assert once["survived"] and "kept dying" in ever["error"]
    assert (Path("once").read_text(), Path("ever").read_text()) == ("xx", "xxx")


def test_running_again_does_only_what_is_missing_or_failed(jobs, tmp_path, capsys):
    run_jobs(jobs(1, 0), tmp_path, Placement())
    capsys.readouterr()
    assert run_jobs(jobs(1, 0, 2), tmp_path, Placement())[0]["inverse"] == 1
    lines = capsys.readouterr().err.splitlines()[1:]
    assert [line.split()[1] for line in lines] == ["job0:", "job2:"]


def test_other_settings_and_a_second_batch_are_refused(jobs, tmp_path):
    run_jobs(jobs(1), tmp_path, Placement())
    before = Path("job1.json").read_bytes()
    with pytest.raises(InputError, match="other settings"):
        run_jobs(jobs(2, 1, version=2), tmp_path, Placement())
    with locked(tmp_path), pytest.raises(InputError, match="Another process"):
        run_jobs(jobs(2), tmp_path, Placement())
    assert [path.read_bytes() for path in tmp_path.glob("*.json")] == [before]

import os
from functools import partial
from pathlib import Path

import pytest

from lit_sr import InputError
from lit_sr.runner import Job, run_jobs


def jobs(*numbers, version=1):
    def work(number):
        return {"inverse": 1 / number, "process": os.getpid()}

    return [Job(f"job{n}", {"n": n}, {"version": version}, partial(work, n)) for n in numbers]


def test_workers_run_everything_and_a_failure_stops_nothing(tmp_path):
    found = run_jobs(jobs(1, 0, 4), tmp_path, workers=2)
    assert [row.get("inverse") for row in found] == [1, None, 0.25]
    assert found[0]["process"] != os.getpid() and "ZeroDivisionError" in found[1]["error"]
    assert "in work" in Path("job0.json").read_text()


def test_running_again_does_only_what_is_missing_or_failed(tmp_path, capsys):
    run_jobs(jobs(1, 0), tmp_path, workers=1)
    capsys.readouterr()
    assert run_jobs(jobs(1, 0, 2), tmp_path, workers=1)[0]["inverse"] == 1
    assert [line.split()[1] for line in capsys.readouterr().err.splitlines()[1:]] == [
        "job0:",
        "job2:",
    ]


def test_other_settings_are_refused_and_nothing_is_lost(tmp_path):
    run_jobs(jobs(1), tmp_path, workers=1)
    before = Path("job1.json").read_bytes()
    with pytest.raises(InputError, match="other settings"):
        run_jobs(jobs(2, 1, version=2), tmp_path, workers=1)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [before]

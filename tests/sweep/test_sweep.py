import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lit_sr import InputError, load
from lit_sr.cli import main
from lit_sr.data.table import Table
from lit_sr.result import Equation, Result
from lit_sr.sweep.config import SweepConfig
from lit_sr.sweep.consensus import consensus


def test_a_grid_on_two_workers_equals_runs_alone_and_can_be_extended(flags, capsys):
    sweep = ["sweep", *flags, "--out=out", "--grid={search.max_size: [3, 20]}"]
    assert main([*sweep, "--seeds=3", "--workers=2"]) == 0
    assert "3 of 6 runs, noise" in capsys.readouterr().out
    runs, cells = pd.read_csv("out/summary.csv"), pd.read_csv("out/cells.csv")
    assert runs["worker"].nunique() == 2 and [*(runs["size"] <= 3)] == [True] * 3 + [False] * 3
    times = runs["seconds"][3:]
    expected = [times.mean(), times.std(), *stats.t.interval(0.95, 2, times.mean(), times.sem())]
    np.testing.assert_allclose(cells.filter(like="seconds_").iloc[1], expected)
    assert len([*Path("out/runs").glob("*/tensorboard")]) == 6
    assert Path("out/summary.png").read_bytes().startswith(b"\x89PNG")

    assert main(["fit", *flags, "--search.max_size=20", "--seed=2", "--out=alone"]) == 0
    assert load("alone").front == load("out/runs/max_size=20-seed2").front

    capsys.readouterr()
    assert main([*sweep, "--seeds=4", "--workers=1"]) == 0
    assert "6 of 8 runs are already" in capsys.readouterr().err
    assert [*pd.read_csv("out/summary.csv")["seconds"][:3]] == [*runs["seconds"][:3]]
    for change in ("--search.entropy=0.3", "--grid={search.max_size: [3]}", "--data.target=a"):
        assert main([*sweep, change]) == 2
    Path("lab.csv").write_text(Path("lab.csv").read_text() + "1,2,3\n")
    assert main(sweep) == 2 and "other settings or data" in capsys.readouterr().err
    assert main([*sweep, "--out=alone"]) == 2 and load("alone")


def test_a_run_that_raises_is_recorded_and_the_rest_go_on(flags, capsys):
    grid = "--grid={search.form: ['c*log(-a)', 'c*a*sin(b)']}"
    assert main(["sweep", *flags, grid, "--seeds=1", "--workers=1", "--out=out"]) == 1
    assert "1 runs failed" in capsys.readouterr().out
    runs = pd.read_csv("out/summary.csv")
    assert "undefined" in runs["error"][0] and runs["r2"][1] > 0.99


def is_alive(group):
    try:
        os.killpg(group, 0)
    except ProcessLookupError:
        return False
    states = subprocess.check_output(["ps", "-A", "-o", "pgid=,stat="], text=True).splitlines()
    return any(int(pgid) == group and "Z" not in state for pgid, state in map(str.split, states))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_no_process_behind(number, flags):
    code = "import sys; from lit_sr.cli import main; sys.exit(main())"
    command = [sys.executable, "-c", code, "sweep", *flags, "--seeds=99", "--workers=2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, process_group=0) as sweep:
        next(line for line in sweep.stderr if line.startswith("1/99"))
        (os.killpg if number == signal.SIGINT else os.kill)(sweep.pid, number)
        assert "Traceback" not in sweep.stderr.read()
    assert sweep.returncode == (-number if number == signal.SIGKILL else 128 + number)
    while is_alive(sweep.pid):  # The test's timeout is the failure.
        time.sleep(0.1)


def test_workers_share_the_visible_gpus_and_the_cores(monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "5, 2,7,-1,0")
    config = SweepConfig(devices=[0, 2], runs_per_device=2, n_jobs=8)
    assert config.placement()[:3] == (4, 2, ("5", "7", "5", "7"))
    assert config.single(0, 2).trainer.accelerator == "cuda"
    assert SweepConfig(devices="all").placement().devices == ("5", "2", "7")
    assert SweepConfig(n_jobs=8).placement()[:3] == (8, 1, ())
    with pytest.raises(InputError, match="among the 3 visible"):
        SweepConfig(devices=[3]).placement()


def test_one_law_in_other_words_or_with_other_decimals_counts_once(random):
    def run(formula):
        best = Equation(formula, len(formula), 0.01, 0.9)
        return formula, Result("finished", ("x",), "y", best, "noise", (best,), None, 1, 1), table

    table = Table(random.uniform(1, 2, (50, 1)), np.zeros(50), ("x",))
    lines, others = ["2.5*x + 5.0", "2.4*x + 5.1", "5.0*(0.5*x + 1)"], ["2.5*x**2 + 5.0", "2.5*x"]
    found = consensus([*map(run, lines + others)])
    assert [*found.table["runs"]] == [3, 1, 1] and {*map(found.numbers.get, lines)} == {1}

import json
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml

from lit_sr import load
from lit_sr.cli import main

ROOT = Path(__file__).parent.parent


@pytest.fixture
def lab(random):
    frame = pd.DataFrame(random.uniform(1, 5, (300, 2)), columns=["length (m)", "g"])
    frame.insert(0, "period", 2 * np.pi * np.sqrt(frame["length (m)"] / frame["g"]))
    frame.to_csv("lab.csv", index=False)
    return frame


def test_the_demo_goes_through_both_stages(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(ROOT)
    budget = ["--max_seconds=null", "--max_evaluations=100000", f"--out={tmp_path / 'run'}"]
    assert main(["fit", "--config", "configs/quickstart.yaml", *budget]) == 0
    out, err = capsys.readouterr()
    gain, time, angle, dose, weight = X = np.random.default_rng(1).uniform(3, 9, (5, 50))
    ripple = np.exp(-1.3 * time) * (2 + np.sin(3 * angle))
    law = gain * np.sqrt(ripple + np.log(1 + 0.7 * dose) + weight**2 / (weight + 2))
    np.testing.assert_allclose(load(tmp_path / "run").predict(X.T), law, rtol=1e-10)
    assert "Exact on every row" in out
    assert "Structure discovery" in err and "Guided search" in err and "best so far" in err


def test_a_users_csv_with_a_flag_over_the_file(lab, capsys):
    Path("lab.yaml").write_text("seed: 5\nmax_seconds: 99\ndata: {path: lab.csv, target: g}")
    assert main(["fit", "--data.target", "period", "--config", "lab.yaml"]) == 0
    out = capsys.readouterr().out
    assert "period = 2*pi*sqrt(length/g)\n  with length in m\n" in out

    [folder] = Path("logs").iterdir()
    saved = yaml.safe_load((folder / "config.yaml").read_text())
    assert (saved["seed"], saved["data"]["target"]) == (5, "period")
    result = json.loads((folder / "result.json").read_text())
    assert (result["status"], result["structure"]["op"]) == ("finished", "mul")
    np.testing.assert_allclose(load(folder).predict(lab), lab["period"])
    assert main(["fit", "--config", str(folder / "config.yaml")]) == 0


def test_a_run_is_never_overwritten(lab, capsys):
    arguments = ["fit", "--data.path=lab.csv", "--out=run"]
    assert main(arguments) == 0
    first = Path("run/result.json").read_bytes()
    assert main([*arguments, "--data.target=period"]) == 2
    assert "run is not empty" in capsys.readouterr().err
    assert Path("run/result.json").read_bytes() == first


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "No data given"),
        (["--data.path=absent.csv"], "absent.csv: No such file"),
        (["--config=absent.yaml"], "absent.yaml: No such file"),
        (["--config=typo.yaml"], "max_second"),
        (["--config=broken.yaml"], "broken.yaml"),
        (["--data.path=lab.csv", "--data.target=T"], 'no column "T"'),
        (["--data.path=text.csv"], 'row 3: "high" in column "y" is not a number'),
        (["--data.path=short.csv"], "Too few rows"),
        (["--data.path=lab.csv", "--search.operators=[gamma]"], "gamma"),
        (["--data.path=lab.csv", "--max_seconds=soon"], "max_seconds"),
        (["--data.path=lab.csv", "--search.objective.risk=2"], "risk is 2"),
        (["--data.path=lab.csv", "--search.objective.risks=1"], "risks"),
        (["--data.path=lab.csv", "--search.reward.parsimony=much"], "'much'"),
        (["--data.path=lab.csv", "--search.priors+=nowhere.Prior"], "nowhere"),
        (["--data.path=lab.csv", "--data.target_unit=m2"], '"m2"'),
        (["--data.path=lab.csv", "--tracking.truth=g(3)"], "g(3)"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_nothing(arguments, message, lab, capsys):
    Path("typo.yaml").write_text("max_second: 3")
    Path("broken.yaml").write_text("data: [")
    Path("text.csv").write_text("x,y\n1,2\n2,high\n3,4\n4,5\n5,6\n")
    Path("short.csv").write_text("x,y\n1,2\n")
    assert main(["fit", *arguments]) == 2
    out, err = capsys.readouterr()
    assert not out and err.count("\n") == 1 and message in err
    assert not Path("logs").exists()


def test_bad_input_is_refused_before_torch_is_imported(lab):
    command = [sys.executable, "-X", "importtime", "-m", "lit_sr.fit", "--data.path=lab.csv"]
    done = subprocess.run([*command, "--data.target=T"], capture_output=True, text=True)
    assert done.returncode == 2
    assert " lit_sr.cli\n" in done.stderr and " torch\n" not in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_loses_nothing(number, lab, random):
    lab.assign(period=lab["period"] + random.normal(0, 0.01, 300)).to_csv("noisy.csv", index=False)
    flags = ["--data.path=noisy.csv", "--data.target=period", "--out=run"]
    flags.append("--search.stop_early=false")
    command = [sys.executable, "-m", "lit_sr.fit", *flags]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as run:
        next(line for line in run.stderr if "best so far" in line)
        run.send_signal(number)
        run.communicate()
    killed = number == signal.SIGKILL
    assert run.returncode == (-number if killed else 128 + number)
    assert load("run").status == ("running" if killed else "interrupted")
    assert (first := load("run")).best.r2 > 0.999
    assert main(["fit", "--resume=run", "--max_seconds=null", "--max_evaluations=2000"]) == 0
    second = load("run")
    assert second.status == "finished" and second.evaluations > first.evaluations
    assert second.best.loss <= 1.02 * first.best.loss


def test_structure_prints_saves_and_draws(lab, capsys):
    assert main(["structure", "--data.path=lab.csv", "--data.target=period", "--out=run"]) == 0
    assert "mul: sqrt(length)/sqrt(g)  [split: error" in capsys.readouterr().out
    assert json.loads(Path("run/structure.json").read_text())["op"] == "mul"
    assert Path("run/structure.png").read_bytes().startswith(b"\x89PNG")
    first, second = (pd.read_csv(f"run/leaf_{n}.csv") for n in (1, 2))
    expected = 2 * np.pi * np.sqrt(first["length"] / second["g"])
    np.testing.assert_allclose(first["value"] * second["value"], expected, rtol=0.01)


def test_a_saved_run_predicts_and_exports(lab, capsys):
    assert main(["fit", "--data.path=lab.csv", "--data.target=period", "--out=run"]) == 0
    Path("new.csv").write_text("g;extra;length [cm]\n4;x;100,0\n9;y;\n")
    capsys.readouterr()
    assert main(["predict", "run", "--data.path=new.csv"]) == 0
    assert capsys.readouterr().out == f"length (m),g,period\n1.0,4.0,{np.pi}\n,9.0,\n"
    assert main(["export", "run", "--to=c"]) == 0
    assert "sqrt(x[0] / x[1])" in capsys.readouterr().out
    Path("new.csv").write_text("g\n4\n")
    assert main(["predict", "run", "--data.path=new.csv"]) == 2
    assert 'no column "length"' in capsys.readouterr().err

    Path("new.csv").write_text("g,length (m)\n4,1\n")
    call = "main(['predict', 'run', '--data.path=new.csv'])"
    code = f"import sys; from lit_sr.cli import main; {call}; sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_a_run_goes_on_from_its_stored_formulas(random, capsys):
    x = random.uniform(1, 3, 200)
    pd.DataFrame({"x": x, "y": np.exp(np.sin(3.3 * x**2) / (x + 0.7))}).to_csv("a.csv", index=False)
    flags = ["--data.path=a.csv", "--max_seconds=null", "--max_evaluations=50", "--out=run"]
    assert main(["fit", *flags, "--search.guesses=['exp(sin(3.29*x**2)/(x + 0.8))']"]) == 0
    first = load("run")
    assert main(["fit", "--resume=run", "--search.guesses=[]", "--max_evaluations=400"]) == 0
    second = load("run")
    assert first.exact and second.exact and second.evaluations > first.evaluations

    assert main(["fit", "--resume=run", "--data.target=x", "--search.guesses=[]"]) == 2
    assert "had other columns" in capsys.readouterr().err and load("run") == second
    assert main(["fit", "--resume=nowhere"]) == 2

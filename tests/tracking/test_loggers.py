import json
import os
import struct
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from wandb.proto.wandb_internal_pb2 import Record
from wandb.sdk.launch.sweeps.utils import create_sweep_command_args

from lit_sr import SymbolicRegressor
from lit_sr.cli import main

ROOT = Path(__file__).parents[2]

SCALARS = {
    *(f"search/{name}" for name in ("clip_active", "entropy", "kl", "gradient_norm")),
    *(f"search/{name}" for name in ("unique_structures", "mean_complexity", "complexity_spread")),
    *(f"search/{name}" for name in ("best_reward", "mean_reward", "evaluations_per_second")),
    *(f"recovery/{name}" for name in ("symbolic", "numeric", "accuracy", "spurious_rate")),
    *("structure/log10_loss", "structure/log10_damping"),
}


@pytest.fixture
def fit(random, monkeypatch, tmp_path):
    for name in ("CACHE", "CONFIG", "DATA"):
        monkeypatch.setenv(f"WANDB_{name}_DIR", str(tmp_path))
    X = random.uniform(1, 3, (200, 2))
    return lambda out, **tracking: SymbolicRegressor(
        "decoupled_clip",
        structure={"enabled": True, "work_in_fit": 1},
        tracking={"truth": "x0*x1", **tracking},
        out=out,
    ).fit(X, X[:, 0] * X[:, 1])


def test_tensorboard_gets_scalars_settings_formula_front_and_tree(fit):
    model = fit("run")
    assert model.sympy().subs({"x0": 2, "x1": 3}) == pytest.approx(6)
    events = EventAccumulator("run/tensorboard").Reload()
    assert set(events.Tags()["scalars"]) >= SCALARS
    assert [event.value for event in events.Scalars("recovery/symbolic")][-1] == 1
    assert events.Scalars("search/evaluations")[-1].value == model.n_evaluations_

    def text(tag):
        return events.Tensors(f"{tag}/text_summary")[-1].tensor_proto.string_val[0].decode()

    assert "preset: decoupled_clip" in text("settings")
    assert text("result/formula").strip() == model.result_.best.formula
    assert "RMSE" in text("result/report") and "f(x0) * f(x1)" in text("result/tree")


def test_the_truth_does_not_steer_the_search(fit):
    right, wrong = fit("right").result_, fit("wrong", truth="x0 + x1").result_
    assert (right.front, right.evaluations) == (wrong.front, wrong.evaluations)
    events = EventAccumulator("wrong/tensorboard").Reload()
    assert not any(event.value for event in events.Scalars("recovery/symbolic"))


def records(path):
    """W&B's file is a LevelDB log: blocks of 32 KiB, holding pieces with 7-byte headers."""
    data, at, record = path.read_bytes(), 7, b""
    while at + 7 <= len(data):
        if -at % 32768 < 7:
            at += -at % 32768
        _, length, kind = struct.unpack_from("<IHB", data, at)
        record, at = record + data[at + 7 : at + 7 + length], at + 7 + length
        if kind in (1, 4):  # A whole record, or the last piece of one.
            yield Record.FromString(record)
            record = b""


def test_each_offline_wandb_run_reads_back(fit):
    for folder in ("first", "second"):
        model = fit(folder, wandb="offline", tensorboard=False)
        [path] = Path(folder).glob("wandb/offline-run-*/*.wandb")
        logged, config, found = {}, {}, list(records(path))
        for record in found:
            for items, kept in ((record.history.item, logged), (record.config.update, config)):
                kept |= {i.key or ".".join(i.nested_key): json.loads(i.value_json) for i in items}
        assert set(logged) >= SCALARS and found[-1].exit.exit_code == 0
        assert (config["preset"], config["search"]["hidden"]) == ("decoupled_clip", 64)
        assert logged["result/formula"] == model.result_.best.formula
        assert "f(x0) * f(x1)" in logged["result/tree"]
        [table] = path.parent.glob("files/media/table/result/*.json")
        front = [row[0] for row in json.loads(table.read_text())["data"]]
        assert front == model.equations_["formula"].tolist()
        assert not Path(folder, "tensorboard").exists()


def test_a_sweep_agents_command_logs_its_metric_and_sweeps_are_grouped(fit, monkeypatch, tmp_path):
    """The agent's own function writes the flags. Only the server is missing."""
    sweep = yaml.safe_load((ROOT / "configs/wandb_sweep.yaml").read_text())
    chosen = {"seed": {"value": 7}, "search.max_size": {"value": 10}}
    assert chosen.keys() == sweep["parameters"].keys()
    flags = [*sweep["command"][3:-1], *create_sweep_command_args({"args": chosen})["args"]]
    flags += ["--tracking.wandb=offline", "--max_evaluations=900"]
    monkeypatch.chdir(ROOT)
    assert main(["fit", *flags, f"--out={tmp_path / 'one'}"]) == 0
    assert main(["sweep", *flags, "--seeds=2", "--workers=1", f"--out={tmp_path / 'many'}"]) == 0
    runs = []
    for path in sorted(tmp_path.glob("**/offline-run-*/*.wandb")):
        found = list(records(path))
        keys = {i.key or ".".join(i.nested_key) for record in found for i in record.history.item}
        assert sweep["metric"]["name"] in keys
        runs += [(r.run.run_group, r.run.display_name) for r in found if r.HasField("run")][:1]
    assert runs == [("many", "seed7"), ("many", "seed8"), ("", "one")]


def test_any_task_of_a_slurm_job_fits_and_logs(random):
    Path("lab.csv").write_text("x,y\n" + "".join(f"{x},{x**2}\n" for x in range(1, 30)))
    slurm = {"NTASKS": "4", "PROCID": "2", "LOCALID": "2", "NODEID": "0", "JOB_NAME": "fit"}
    env = os.environ | {f"SLURM_{key}": value for key, value in slurm.items()}
    command = [sys.executable, "-m", "lit_sr.fit", "--data.path=lab.csv", "--out=run"]
    subprocess.run([*command, "--tracking.report=false"], env=env, check=True)
    assert EventAccumulator("run/tensorboard").Reload().Scalars("result/r2")[0].value == 1
    assert Path("run/policy.ckpt").exists()

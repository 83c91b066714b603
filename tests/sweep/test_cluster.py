"""A real Ray cluster of two nodes on loopback, each with one GPU that exists only in name."""

import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from lit_sr import load
from lit_sr.cli import main

Cluster = pytest.importorskip("ray.cluster_utils", reason="Ray needs Python 3.14").Cluster

SEEDS = 6


@pytest.fixture
def cluster(monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # Ray then stays on loopback.
    cluster = Cluster()
    try:
        for device in "35":
            monkeypatch.setenv("CUDA_VISIBLE_DEVICES", device)
            sizes = {"num_cpus": 1, "num_gpus": 1, "object_store_memory": 10**8}
            cluster.add_node(node_ip_address="127.0.0.1", include_dashboard=False, **sizes)
        monkeypatch.delenv("CUDA_VISIBLE_DEVICES")
        yield cluster
    finally:
        cluster.shutdown()


@pytest.mark.timeout(400)
def test_a_node_that_dies_costs_no_run_and_results_equal_the_local_ones(cluster, flags):
    sweep = ["sweep", *flags, f"--seeds={SEEDS}", "--trainer.accelerator=cpu"]
    code = "import sys; from lit_sr.cli import main; sys.exit(main())"
    remote = [f"--address={cluster.address}", "--devices=all", "--out=remote"]
    command, finished = [sys.executable, "-c", code, *sweep, *remote], []
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as driver:
        for line in driver.stderr:
            finished += [line.split()[1]] if f"/{SEEDS} seed" in line else []
            records = Path("remote/runs").glob("*.json")
            if cluster.worker_nodes and any('"device": "5"' in r.read_text() for r in records):
                assert len(finished) < SEEDS - 1
                cluster.remove_node(*cluster.worker_nodes, allow_graceful=False)
    assert driver.returncode == 0 and sorted(finished) == [f"seed{k}:" for k in range(SEEDS)]
    assert {*pd.read_csv("remote/summary.csv")["device"]} == {3, 5}

    assert main([*sweep, "--workers=1", "--out=local"]) == 0
    for seed in range(SEEDS):
        assert load(f"remote/runs/seed{seed}").front == load(f"local/runs/seed{seed}").front
    assert len([*Path("remote/runs").glob("*/tensorboard")]) == SEEDS

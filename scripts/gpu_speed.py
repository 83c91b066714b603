"""Time both modules, and a whole fit, on the CPU and on a GPU.

python scripts/gpu_speed.py
"""

import time
from collections.abc import Callable
from functools import partial
from statistics import median

import numpy as np
import pandas as pd
import torch
from lightning import LightningModule

from lit_sr import NestyNet, Policy, SymbolicRegressor, TableDataModule
from lit_sr.config import TrainerConfig
from lit_sr.presets import preset
from lit_sr.structure.nodes import Leaf
from lit_sr.trainers import make_trainer, steady_process

THREADS, ROUNDS, STEPS = 2, 3, 10


def step(build: Callable[[], LightningModule], rows: int, device: str) -> float:
    """The seconds that one step takes under a Trainer."""
    X = np.random.default_rng(0).uniform(1, 3, (rows, 4))
    y = np.sin(X[:, 0] * X[:, 1] + np.exp(X[:, 2])) / np.hypot(X[:, 3], np.cos(X[:, 0]))
    module, data = build(), TableDataModule(X, y, steps_per_epoch=STEPS)
    with steady_process():
        trainer = make_trainer(TrainerConfig(device), [], max_epochs=1)
        start = time.perf_counter()
        trainer.fit(module, data)  # It ends by moving the module back, which waits for the GPU.
        return (time.perf_counter() - start) / STEPS


def net(hidden: int) -> NestyNet:
    return NestyNet(Leaf(range(4), hidden), quiet=True, threads=THREADS)


def policy(name: str) -> Policy:
    return Policy(preset(name).search, threads=THREADS)


def demo(device: str) -> float:
    table = pd.read_csv("configs/quickstart.csv")
    limits = {"max_seconds": None, "max_evaluations": 32_000, "search": {"stop_early": False}}
    model = SymbolicRegressor(n_jobs=THREADS, trainer={"accelerator": device}, **limits)
    start = time.perf_counter()
    model.fit(table.drop(columns="signal"), table["signal"])
    return time.perf_counter() - start


def main() -> None:
    cases = {
        f"NestyNet step, {6 * hidden + 1} parameters, {rows:,} rows": partial(
            step, partial(net, hidden), rows
        )
        for hidden, rows in ((16, 500), (16, 5000), (48, 5000), (48, 100_000))
    }
    for name in ("default", "decoupled_clip", "structure_prior"):
        cases[f"Policy step, {name}"] = partial(step, partial(policy, name), 1000)
    cases["the demo, 32,000 evaluations"] = demo

    print(f"{torch.cuda.get_device_name()}, torch {torch.__version__}")
    for name, timed in cases.items():
        _warm_up, *rounds = [(timed("cpu"), timed("cuda")) for _ in range(1 + ROUNDS)]
        cpu, gpu = (1e3 * median(times) for times in zip(*rounds, strict=True))
        print(f"{name:46} CPU {cpu:8.1f} ms, GPU {gpu:8.1f} ms: {cpu / gpu:5.2f}x", flush=True)


if __name__ == "__main__":
    main()

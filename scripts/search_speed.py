"""Time the structure_prior search beside PhySO's, on one core each.

Both get the same tokens, units, batch and rows, with no structure stage. Needs the benchmark extra.
"""

import argparse
import contextlib
import copy
import io
import time
from dataclasses import replace

import numpy as np
import physo
import torch
from physo.learn.monitoring import RunLogger

from lit_sr import Policy, TableDataModule, preset
from lit_sr.benchmark.config import ProblemsConfig
from lit_sr.benchmark.problems import choose
from lit_sr.config import DataConfig, SearchConfig, TrainerConfig
from lit_sr.data.table import Table
from lit_sr.search.compiling import warm_up
from lit_sr.trainers import make_trainer, steady_process

LAWS = ["feynman_I_16_6", "feynman_I_34_14", "feynman_III_9_52"]
PHYSO_NAMES = {"inverse": "inv", "square": "n2"}


def time_ours(table: Table, settings: SearchConfig, steps: int) -> tuple[float, int]:
    """Seconds, and how many of the samples had consistent units and were scored."""
    start = time.perf_counter()
    policy = Policy(settings, dimensions=table.dimensions)
    data = TableDataModule(table.X, table.y, steps_per_epoch=steps, relative=False)
    make_trainer(TrainerConfig(), [], max_epochs=1).fit(policy, data)
    return time.perf_counter() - start, policy.budget.evaluations


def time_physo(table: Table, settings: SearchConfig, steps: int) -> tuple[float, int]:
    assert table.dimensions
    config = copy.deepcopy(physo.config.config1.config1)
    config["learning_config"] |= {
        "batch_size": settings.batch_size,
        "max_time_step": settings.max_tokens,
    }
    config["cell_config"]["hidden_size"] = settings.hidden
    config["priors_config"] = [
        ("UniformArityPrior", None),
        ("HardLengthPrior", {"min_length": 1, "max_length": settings.max_tokens}),
        ("SoftLengthPrior", {"length_loc": 12, "scale": 5}),
        ("NoUselessInversePrior", None),
        ("PhysicalUnitsPrior", {"prob_eps": np.finfo(np.float32).eps}),
        ("NestedFunctions", {"functions": ["exp"], "max_nesting": 1}),
        ("NestedFunctions", {"functions": ["log"], "max_nesting": 1}),
        ("NestedTrigonometryPrior", {"max_nesting": 2}),
    ]
    none, log = np.zeros(len(table.dimensions.bases)), RunLogger()
    np.random.seed(0)
    torch.manual_seed(0)
    start = time.perf_counter()
    with contextlib.redirect_stdout(io.StringIO()):
        physo.SR(
            table.X.T,
            table.y,
            X_names=[f"x{j}" for j in range(len(table.names))],
            X_units=table.dimensions.columns,
            y_units=table.dimensions.target,
            fixed_consts=settings.numbers,
            fixed_consts_units=[none],
            free_consts_names=["c1", "c2"],
            free_consts_units=[none, none],
            op_names=[PHYSO_NAMES.get(name, name) for name in settings.operators],
            run_config=config,
            epochs=steps,
            stop_reward=2.0,
            get_run_logger=lambda: log,
            get_run_visualiser=lambda: None,
            parallel_mode=False,
        )
    return time.perf_counter() - start, int(sum(log.n_physical))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=1)
    parser.add_argument("--batch", type=int, default=10_000)
    options = parser.parse_args()
    settings = replace(preset("structure_prior").search, batch_size=options.batch)
    drawn, sampled = ProblemsConfig(LAWS, units=True), options.steps * options.batch
    warm_up()
    print(f"{'':18}{'':22}{'sampled a second':>18}{'scored a second':>18}")
    with steady_process():
        for problem in choose("feynman", drawn):
            table, _ = problem.tables(drawn, DataConfig(), seed=0)
            time_ours(table, replace(settings, batch_size=10), 1)  # Lightning's late imports.
            for name, (seconds, scored) in {
                "PhySO": time_physo(table, settings, options.steps),
                "lit_sr": time_ours(table, settings, options.steps),
                "lit_sr, racing off": time_ours(
                    table, replace(settings, racing=False), options.steps
                ),
            }.items():
                print(
                    f"{problem.name:18}{name:22}{sampled / seconds:18,.0f}{scored / seconds:18,.0f}"
                )


if __name__ == "__main__":
    main()

"""Run structure discovery on the challenges, and tabulate the verdicts."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from lit_sr.benchmark.challenges import FALSE_SPLIT, RIGHT, TABLE_4, TABLE_5, Challenge
from lit_sr.benchmark.composed import composed_laws, wide_laws
from lit_sr.benchmark.config import SeparabilityConfig
from lit_sr.config import StructureConfig, Test, worker_count
from lit_sr.runner.batch import Report, run_jobs, with_failures
from lit_sr.runner.job import Job, Placement
from lit_sr.structure.discovery import discover_structure
from lit_sr.tracking.folder import fresh_names, make_folder
from lit_sr.tree import Structure

RANDOM_NOISE = 0.01
WIDE_LAWS = 20
LARGEST_RESCALING = 20  # Powers of ten.


def run_separability(config: SeparabilityConfig) -> Iterator[Report]:
    """A report for each suite, as soon as it is done."""
    seeds, first = range(config.first_seed, config.first_seed + config.seeds), [config.first_seed]
    suites: dict[str, tuple[Any, ...]] = {
        "table5": (TABLE_5, config.tests, config.noise, seeds),
        "table4": (TABLE_4, config.tests, [0.0], seeds),
        "rescaled": (TABLE_5, ["refit"], config.noise, first),
        "composed": (composed_laws(config.laws, *first), ["refit"], [RANDOM_NOISE], first),
        "wide": (wide_laws(WIDE_LAWS, *first), ["refit"], [RANDOM_NOISE], first),
    }
    folder = make_folder(config.out or next(fresh_names("separability")))
    for name in config.suites:
        laws, *conditions = suites[name]
        jobs = [
            Job(
                f"{name}-{number}-{test}-noise{noise:g}-seed{seed}",
                {"law": law.formula, "kind": law.kind, "test": test, "noise": noise},
                asdict(law),
                partial(attempt, law, test, noise, seed, name == "rescaled"),
            )
            for (number, law), test, noise, seed in product(enumerate(laws, 1), *conditions)
        ]
        runs = pd.DataFrame(run_jobs(jobs, folder, Placement(worker_count(config.n_jobs))))
        yield with_failures(runs, partial(report, name), folder, f"{name}.txt")


def attempt(
    challenge: Challenge, test: Test, noise: float, seed: int, rescale: bool, _: Path
) -> dict[str, Any]:
    """One discovery. To `rescale` is to repeat it with the columns shuffled and in other units."""
    X, y = challenge.sample(seed, noise)
    settings, start = StructureConfig(test=test), time.perf_counter()
    tree = discover_structure(X, y, seed, settings, n_jobs=1)
    row = {
        "seconds": time.perf_counter() - start,
        "verdict": (verdict := challenge.judge(tree)),
        "summary": verdict,
        "columns found": sorted(tree.columns) == sorted(sum(challenge.partition, ())),
    }
    if rescale:
        random = np.random.default_rng(seed)
        order = random.permutation(X.shape[1])
        *factors, unit = 10 ** random.uniform(-LARGEST_RESCALING, LARGEST_RESCALING, len(order) + 1)
        again = discover_structure(X[:, order] * factors, y * unit, seed, settings, n_jobs=1)
        row["same tree"] = _skeleton(again, order.tolist()) == _skeleton(tree, range(len(order)))
    return row


def report(name: str, runs: pd.DataFrame) -> str:
    """Rates in percent, for each of the paper's laws or each kind of random law, then overall."""
    runs = runs.assign(right=100.0 * (runs["verdict"] == RIGHT))
    by = "law" if name.startswith("table") else "kind"
    table = runs.pivot_table("right", by, ["test", "noise"], sort=False)
    groups = runs.groupby(["test", "noise"], sort=False)
    table.loc["RIGHT, %"] = groups["right"].mean()
    table.loc["false splits"] = groups["verdict"].agg(lambda v: (v == FALSE_SPLIT).sum())
    for share in filter(runs.__contains__, ("columns found", "same tree")):
        table.loc[f"{share}, %"] = 100 * groups[share].mean()
    table.loc["median seconds"] = groups["seconds"].median()
    table.loc["longest, seconds"] = groups["seconds"].max()
    text = table.rename_axis(None).to_string(float_format=lambda value: f"{value:.1f}")
    return f"{name}: {len(runs)} runs\n{text}"


def _skeleton(node: Structure, original: Sequence[int]) -> tuple[Any, ...]:
    """The operators and groups, in terms of the columns' original places."""
    below = sorted(_skeleton(child, original) for child in node.children)
    return sorted(original[column] for column in node.columns), node.op, below

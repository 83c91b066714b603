"""Run structure discovery on the challenges, and tabulate the verdicts."""

import multiprocessing
import sys
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from lit_sr.benchmark.challenges import FALSE_SPLIT, RIGHT, TABLE_4, TABLE_5, Challenge
from lit_sr.benchmark.composed import composed_laws, wide_laws
from lit_sr.config import SeparabilityConfig, StructureConfig, worker_count
from lit_sr.structure.discovery import discover_structure
from lit_sr.tree import Structure

RANDOM_NOISE = 0.01
WIDE_LAWS = 20
LARGEST_RESCALING = 20  # Powers of ten.

Job = tuple[Challenge, Any, float, int, bool]


def run_benchmark(config: SeparabilityConfig) -> Iterator[str]:
    """A report for each suite, as soon as it is done."""
    seeds = range(config.first_seed, config.first_seed + config.seeds)
    first = [config.first_seed]
    suites: dict[str, tuple[Any, ...]] = {
        "table5": (TABLE_5, config.tests, config.noise, seeds, [False]),
        "table4": (TABLE_4, config.tests, [0.0], seeds, [False]),
        "rescaled": (TABLE_5, ["refit"], config.noise, first, [True]),
        "composed": (
            composed_laws(config.laws, first[0]),
            ["refit"],
            [RANDOM_NOISE],
            first,
            [False],
        ),
        "wide": (wide_laws(WIDE_LAWS, first[0]), ["refit"], [RANDOM_NOISE], first, [False]),
    }
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(worker_count(config.n_jobs), context) as pool:
        for name in config.suites:
            jobs = list(product(*suites[name]))
            rows = []
            for row in pool.map(attempt, jobs):
                rows.append(row)
                print(
                    f"{name} {len(rows)}/{len(jobs)}: {row['verdict']}: {row['law']}",
                    file=sys.stderr,
                )
            yield report(name, pd.DataFrame(rows))


def attempt(job: Job) -> dict[str, Any]:
    """One discovery. To `rescale` is to repeat it with the columns shuffled and in other units."""
    challenge, test, noise, seed, rescale = job
    X, y = challenge.sample(seed, noise)
    settings, start = StructureConfig(test=test), time.perf_counter()
    tree = discover_structure(X, y, seed, settings)
    row = {
        "law": challenge.formula,
        "kind": challenge.kind,
        "test": test,
        "noise": noise,
        "seconds": time.perf_counter() - start,
        "verdict": challenge.judge(tree),
        "columns found": sorted(tree.columns) == sorted(sum(challenge.partition, ())),
    }
    if rescale:
        random = np.random.default_rng(seed)
        order = random.permutation(X.shape[1])
        *factors, unit = 10 ** random.uniform(-LARGEST_RESCALING, LARGEST_RESCALING, len(order) + 1)
        again = discover_structure(X[:, order] * factors, y * unit, seed, settings)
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

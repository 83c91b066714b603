"""Plots that compare a benchmark's arms and cells, after paper 2's figures."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from lit_sr.benchmark.reports import COMPARED

PANEL = (3.8, 3.1)  # Inches.


@rc_context({"text.parse_math": False})
def save_plots(runs: pd.DataFrame, keys: list[str], folder: Path) -> None:
    """comparison.png has a row of trends for each key, maps if there are two, and a summary row."""
    measures = [measure for measure in COMPARED if measure in runs]
    runs = runs.astype(dict.fromkeys(measures, float))
    rows = len(keys) + (len(keys) == 2) + 1
    figure = Figure(figsize=(3 * PANEL[0], rows * PANEL[1]), layout="constrained")
    grid = figure.subplots(rows, 3)
    for column, measure in enumerate(measures):
        for row, key in enumerate(keys):
            _trend(grid[row, column], runs, key, measure)
        if len(keys) == 2:
            _map(grid[2, column], runs, keys, measure)
    _frontier(grid[-1, 0], runs, keys)
    if "recovered_at" in runs:
        _recovery_curves(grid[-1, 1], runs, keys[0])
        grid[-1, 2].legend(
            *grid[-1, 1].get_legend_handles_labels(), title=keys[0], loc="center left"
        )
    for axes in grid.flat:
        axes.axison = axes.has_data()
    figure.savefig(folder / "comparison.png", dpi=110)


def _trend(axes: Axes, runs: pd.DataFrame, key: str, measure: str) -> None:
    """The mean, and its standard deviation over the seeds."""
    seeds = runs.pivot_table(measure, key, "seed", sort=False)
    levels = seeds.index.astype(str)
    axes.errorbar(levels, seeds.mean(axis=1), seeds.std(axis=1).fillna(0), fmt="o", capsize=3)
    axes.set(xlabel=key, ylabel=measure.replace("_", " "), ylim=(0, None))


def _map(axes: Axes, runs: pd.DataFrame, keys: list[str], measure: str) -> None:
    table = runs.pivot_table(measure, *keys, sort=False)
    image = axes.imshow(table, origin="lower", aspect="auto")
    axes.set_xticks(range(table.shape[1]), table.columns.astype(str))
    axes.set_yticks(range(table.shape[0]), table.index.astype(str))
    axes.set(xlabel=keys[1], ylabel=keys[0])
    axes.figure.colorbar(image, label=measure.replace("_", " "))


def _frontier(axes: Axes, runs: pd.DataFrame, keys: list[str]) -> None:
    """A point for each cell, coloured by the first key."""
    for _, level in runs.assign(r2=runs["r2"].clip(lower=0)).groupby(keys[0], sort=False):
        cells = level.groupby(keys)[["size", "r2"]].mean()
        axes.scatter(cells["size"], cells["r2"])
    axes.set(xlabel="size of the answer", ylabel="test R2")


def _recovery_curves(axes: Axes, runs: pd.DataFrame, key: str) -> None:
    spent = np.geomspace(10, max(runs["evaluations"].max(), 100), 200)
    for level, group in runs.groupby(key, sort=False):
        reached = group["recovered_at"].astype(float).to_numpy() <= spent[:, None]
        axes.plot(spent, reached.mean(axis=1), label=str(level))
    axes.set(xscale="log", xlabel="evaluations", ylabel="recovered")
    axes.xaxis.set_major_formatter("{x:,.0f}")

"""A sweep's statistics for each cell of its grid, as a table, a plot and text."""

import pandas as pd
from matplotlib import rc_context
from matplotlib.figure import Figure
from scipy.special import stdtrit

MEASURES = ["rmse", "held_out_rmse", "r2", "size", "evaluations", "seconds"]
SHOWN = ["rmse", "size", "seconds"]
MOST_LAWS = 10  # That are printed and drawn.


def by_cell(runs: pd.DataFrame, keys: list[str]) -> pd.DataFrame:
    """Each measure's mean, standard deviation and 95% interval by Student's t, and the top law."""
    groups = runs.astype(dict.fromkeys(MEASURES, float)).groupby(_cells(runs, keys), sort=False)
    table = groups[keys].first().assign(runs=groups.size())
    table["law"] = groups["law"].agg(lambda laws: laws.mode()[0])
    table["law_runs"] = groups["law"].agg(lambda laws: laws.value_counts().max())
    for name in MEASURES:
        mean, spread, count = groups[name].mean(), groups[name].std(), groups[name].count()
        half = stdtrit(count - 1, 0.975) * spread / count**0.5
        parts = {"mean": mean, "sd": spread, "low": mean - half, "high": mean + half}
        table = table.assign(**{f"{name}_{part}": values for part, values in parts.items()})
    return table


def format_summary(cells: pd.DataFrame, keys: list[str], laws: pd.DataFrame) -> str:
    shown = cells[[*keys, "runs"]].copy()
    for name in SHOWN:
        parts = cells[[f"{name}_{part}" for part in ("mean", "sd", "low", "high")]].to_numpy()
        shown[name] = [
            f"{mean:.4g}" + f" +- {sd:.2g} ({low:.4g} to {high:.4g})" * bool(sd >= 0)
            for mean, sd, low, high in parts
        ]
    shown["top law"] = [f"{row.law} in {row.law_runs}" for row in cells.itertuples()]
    total, rest = laws["runs"].sum(), len(laws) - MOST_LAWS
    lines = [
        f"{law.law:3}. {law.runs} of {total} runs, {law.verdict}, R2 {law.r2:.6f}: {law.formula}"
        for law in laws.head(MOST_LAWS).itertuples()
    ]
    lines += [f"     and {rest} more"] * (rest > 0)
    means = f"Mean +- standard deviation (95% interval of the mean)\n{shown.to_string(index=False)}"
    return "\n".join([means, "", "The laws that were found", *lines])


@rc_context({"text.parse_math": False})
def draw(runs: pd.DataFrame, cells: pd.DataFrame, keys: list[str]) -> Figure:
    """A row for each cell: its runs, coloured by their law, and the interval of their mean."""
    figure = Figure(figsize=(11, 1.4 + 0.45 * min(len(cells), 200)), layout="constrained")
    places = cells.index.get_indexer(_cells(runs, keys))
    colours = {"c": runs["law"].clip(upper=MOST_LAWS), "cmap": "tab10", "vmin": 0.5, "vmax": 10.5}
    for axes, name in zip(figure.subplots(1, len(SHOWN), sharey=True), SHOWN, strict=True):
        mean, rows = cells[f"{name}_mean"], range(len(cells))
        axes.errorbar(mean, rows, xerr=(mean - cells[f"{name}_low"]).fillna(0), fmt="k|", capsize=4)
        dots = axes.scatter(runs[name], places + 0.2, s=18, alpha=0.7, **colours)
        axes.set(xlabel=name, ylim=(len(cells) - 0.5, -0.5))
        axes.locator_params(axis="x", nbins=4)
    figure.axes[0].set_yticks(rows, cells.index)
    figure.legend(
        *dots.legend_elements(num=None, fmt="{x:.0f}"), title="law", loc="outside right upper"
    )
    return figure


def _cells(runs: pd.DataFrame, keys: list[str]) -> pd.Series:
    """Each run's cell, in words."""
    rows = runs[keys].astype(object).to_numpy()
    words = (", ".join(f"{key}={v}" for key, v in zip(keys, row, strict=True)) for row in rows)
    return pd.Series([text or "all runs" for text in words], runs.index)

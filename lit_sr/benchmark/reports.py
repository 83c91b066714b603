"""A benchmark's runs as tables of text."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd
from pandas.api.types import is_any_real_numeric_dtype

from lit_sr.benchmark.statistics import trend, wilson

RATES = {
    "same_form": "same form",
    "symbolic": "SRBench's rule",
    "numeric": "numeric",
    "recovered": "either",
    "any_on_front": "rule, any on front",
    "accurate": "R2 >= 0.999",
}
MEANS = ("size", "mean_complexity", "unique_structures", "clip_active", "evaluations", "seconds")
COMPARED = ("recovered", "unique_structures", "mean_complexity")
SIZES = {"bins": [0, 8, 14, np.inf], "labels": ["up to 8", "9 to 14", "15 and up"]}


def recovery_report(runs: pd.DataFrame, keys: list[str]) -> str:
    """`keys` are the columns that tell arms and cells apart."""
    runs, cells = runs.assign(runs="all"), keys or ["runs"]
    sections = {
        "Percent of runs, with 95% intervals that count each problem once": _by(
            runs, cells, _rates
        ),
        "Means of a run": _by(runs, cells, _means),
    }
    if "family" in runs and set(keys) <= {"arm"}:
        known = runs.dropna(subset="family").astype({"variables": int})
        known = known.assign(complexity=pd.cut(known["complexity"], **SIZES))
        for trait in ("variables", "complexity", "family"):
            sections[f"By {trait}"] = _by(known.sort_values(trait), [trait, *keys], _rates)
    if tests := dict(_tests(runs, keys)):
        table = pd.DataFrame(tests.values(), pd.MultiIndex.from_tuples(tests))
        sections["Trends: r and r_p over the levels' means, p over matched runs"] = table
    return "\n\n".join(
        f"{title}\n{table.to_string(float_format=_number, na_rep='')}"
        for title, table in sections.items()
    )


def _by(
    runs: pd.DataFrame, keys: list[str], row: Callable[[pd.DataFrame], dict[str, object]]
) -> pd.DataFrame:
    groups = runs.groupby(keys, sort=False, observed=True)
    return groups.apply(lambda group: pd.Series(row(group), dtype=object), include_groups=False)


def _rates(runs: pd.DataFrame) -> dict[str, object]:
    """Seeds of one problem mostly agree, so counting each run would overstate certainty."""
    row: dict[str, object] = {"problems": runs["problem"].nunique()}
    for column in filter(runs.__contains__, RATES):
        if len(judged := runs.dropna(subset=column)):
            rate = judged[column].astype(float).mean()
            low, high = wilson(rate, judged["problem"].nunique())
            row[RATES[column]] = f"{100 * rate:.1f} ({100 * low:.0f}-{100 * high:.0f})"
    if "recovered" in runs:
        accurate = runs.loc[runs["accurate"].astype(bool), "recovered"].dropna().astype(float)
        row["spurious"] = f"{100 * (1 - accurate.mean()):.1f}" if len(accurate) else ""
    return row


def _means(runs: pd.DataFrame) -> dict[str, object]:
    means = {column: runs[column].mean() for column in MEANS if column in runs}
    return means | {"median seconds": runs["seconds"].median(), "median R2": runs["r2"].median()}


def _tests(runs: pd.DataFrame, keys: list[str]) -> Iterator[tuple[tuple[str, str], tuple]]:
    """Along each numeric setting, and for each other level against the first."""
    for key in keys:
        matched = ["problem", "seed", *(other for other in keys if other != key)]
        for measure in filter(runs.__contains__, COMPARED):
            values = runs.pivot(index=matched, columns=key, values=measure).astype(float).dropna()
            first, *others = runs[key].unique()
            if not len(values) or not others:
                continue
            if is_any_real_numeric_dtype(runs[key]):
                yield (key, measure), trend(values)
                continue
            for level in others:
                yield (f"{level} against {first}", measure), trend(values[[first, level]])


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"

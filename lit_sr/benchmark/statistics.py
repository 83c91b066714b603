"""Confidence intervals and significance tests for benchmark runs."""

import math
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import stats

from lit_sr.expression.formula import Array

Z = float(stats.norm.ppf(0.975))
SHUFFLES = 9999


def wilson(rate: float, trials: int) -> tuple[float, float]:
    """Wilson's 95% interval."""
    middle = rate + Z**2 / (2 * trials)
    half = Z * math.sqrt(rate * (1 - rate) / trials + (Z / (2 * trials)) ** 2)
    return max(middle - half, 0) / (1 + Z**2 / trials), (middle + half) / (1 + Z**2 / trials)


class Trend(NamedTuple):
    """Whether a measure moves with a setting.

    Attributes:
        r: Pearson's correlation between the levels and their means, as paper 2 reports it.
        r_p: Its p-value. With five levels it has little power.
        p: A two-sided p-value that uses every run: Page's statistic, with the levels shuffled
            within each problem and seed.
    """

    r: float
    r_p: float
    p: float


def trend(values: pd.DataFrame) -> Trend:
    """`values` has a column for each level, in order, and a row for each set of matched runs."""
    means, r, r_p = values.mean(), math.nan, math.nan
    if len(means) > 2 and np.ptp(means) > 1e-9 and np.isfinite(means.index).all():
        r, r_p = stats.pearsonr(means.index, means)
    ranks = stats.rankdata(values, axis=1)
    weights = np.arange(len(means)) - (len(means) - 1) / 2

    def strength(table: Array) -> float:
        return abs(float(table.sum(axis=0) @ weights))

    random, observed = np.random.default_rng(0), strength(ranks)
    stronger = sum(strength(random.permuted(ranks, axis=1)) >= observed for _ in range(SHUFFLES))
    return Trend(r, r_p, (stronger + 1) / (SHUFFLES + 1))

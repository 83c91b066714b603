"""Fit fixed forms, and check their constants and their errors.

    python scripts/nist.py certified FOLDER   # digits that match NIST's certified values
    python scripts/nist.py coverage           # how often 95% intervals hold the truth

FOLDER holds the .dat files of https://www.itl.nist.gov/div898/strd/nls/nls_main.shtml.
"""

import re
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import stats

from lit_sr import SymbolicRegressor
from lit_sr.expression.formula import evaluate
from lit_sr.expression.text import parse

TRIALS = 500
# The form, its constants, the rows, the noise, and whether that is a share of y.
SIMULATED = [
    ("a*x + b", {"a": 3.7, "b": 1.2}, 8, 0.3, False),
    ("a*exp(-x/tau) + b", {"a": 5.0, "tau": 1.5, "b": 1.0}, 40, 0.05, False),
    ("V*x/(K + x)", {"V": 2e-9, "K": 1.3}, 15, 4e-11, False),
    ("a*x**n", {"a": 1.5, "n": 2.3}, 200, 0.05, True),
]


def fit(X: pd.DataFrame, y: np.ndarray, form: str, starts, sigma=None) -> SymbolicRegressor:
    search = {"form": form, "starts": starts}
    return SymbolicRegressor(search=search, n_jobs=1).fit(X, y, sigma=sigma)


def digits(path: Path) -> list[float]:
    """The worst constant's and the worst error's, from each of the two starts and from none."""
    text = path.read_text(encoding="ascii")
    model = re.search(r"^\s*((?:log\[y\]|y)\s*=.*?)\+\s*e\s*$", text, re.M | re.S)[1]
    model = " ".join(model.split()).replace("[", "(").replace("]", ")").replace("arctan", "atan")
    left, form = model.split("=")
    rows = {name: row.split() for name, row in re.findall(r"^\s*(b\d+) =(.*)$", text, re.M)}
    table = pd.DataFrame(rows, index=[1, 2, "value", "error"], dtype=float).T
    header, *lines = text.rsplit("Data:", 1)[1].strip().splitlines()
    data = np.loadtxt(lines)
    X, y = pd.DataFrame(data[:, 1:], columns=header.split()[1:]), evaluate(parse(left, "y"), data)

    worst = []
    for starts in (table[1].to_dict(), table[2].to_dict(), None):
        found = fit(X, y, form, starts, sigma=1.0).constants().set_index("name")
        # Like terms may change places, and a width its sign, so sizes are compared in order.
        ours, theirs = (np.sort(t[["value", "error"]].abs(), axis=0) for t in (found, table))
        worst += [*-np.log10(np.abs(ours / theirs - 1).max(axis=0) + 1e-11)]
    return worst


def certified(folder: str) -> None:
    columns = pd.MultiIndex.from_product([["start 1", "start 2", "none"], ["values", "errors"]])
    files = sorted(Path(folder).glob("*.dat"))
    table = pd.DataFrame(map(digits, files), [path.stem for path in files], columns)
    passed = (table >= [6, 3] * 3).sum().to_frame("6 and 3 digits").T
    print(pd.concat([table.round(1), passed]).to_string())


def coverage() -> None:
    random = np.random.default_rng(0)
    for form, truth, rows, noise, relative in SIMULATED:
        hits = []
        for _ in range(TRIALS):
            x = random.uniform(0.2, 6, (rows + 1, 1))
            law = evaluate(parse(form, "x", truth), x)
            y = law + noise * random.normal(size=rows + 1) * (law if relative else 1)
            model = fit(pd.DataFrame(x[1:], columns=["x"]), y[1:], form, truth)
            found, result = model.constants(), model.result_
            margin = stats.t.ppf(0.975, result.best.uncertainty.freedom) * found["error"]
            covered = (found["value"] - found["name"].map(truth)).abs() <= margin
            bands = (np.ravel(result.interval(x[:1], noisy=noisy)) for noisy in (False, True))
            inside = [
                low <= v <= high for (low, high), v in zip(bands, (law[0], y[0]), strict=True)
            ]
            hits.append([covered.mean(), *inside])
        shares = "constants {:.1%}, the law {:.1%}, a measurement {:.1%}"
        print(f"{form}, {rows} rows:", shares.format(*np.mean(hits, axis=0)), flush=True)


if __name__ == "__main__":
    {"certified": certified, "coverage": coverage}[sys.argv[1]](*sys.argv[2:])

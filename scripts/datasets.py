"""Run the default search on third-party tables, which are not part of this repository.

    python scripts/datasets.py strogatz FOLDER [--noise 0.01]
    python scripts/datasets.py laws FOLDER
    python scripts/datasets.py nist FOLDER
    python scripts/datasets.py blackbox FOLDER     # needs pip install ".[benchmark]"

Each folder has one CSV a table, whose last column is the target. For `strogatz` and `laws` it also
has a truth.csv that lists the files and their laws. For `nist` it has NIST's own .dat files.
"""

import argparse
import re
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestRegressor
from sklearn.metrics import r2_score
from sklearn.model_selection import train_test_split

from lit_sr import SymbolicRegressor
from lit_sr.expression.equivalence import Judge
from lit_sr.expression.formula import constants
from lit_sr.expression.symbolic import size
from lit_sr.expression.text import parse


def fitted(X, y, options: argparse.Namespace) -> SymbolicRegressor:
    settings = {"max_seconds": options.seconds, "n_jobs": options.jobs}
    return SymbolicRegressor(random_state=options.seed, **settings).fit(X, y)


def strogatz(options: argparse.Namespace) -> None:
    recovered = []
    for law in pd.read_csv(options.folder / "truth.csv").itertuples():
        table = pd.read_csv(options.folder / law.file)
        X, y, names = table[["x", "y"]], table[law.target].to_numpy(), ["x", "y"]
        noise = np.random.default_rng(options.seed).normal(size=len(y)) * np.sqrt(np.mean(y**2))
        result = fitted(X, y + options.noise * noise, options).result_
        judge = Judge(parse(law.formula, names), X.to_numpy())
        recovered.append(judge.same_form(parse(result.best.formula, names)))
        print(recovered[-1], f"{result.seconds:.1f} s", law.formula, "=>", result.rounded(digits=4))
    print(f"{sum(recovered)} of {len(recovered)}")


def laws(options: argparse.Namespace) -> None:
    for law in pd.read_csv(options.folder / "truth.csv").dropna().itertuples():
        if not law.file.startswith("nist"):
            table = pd.read_csv(options.folder / law.file)
            result = fitted(table.iloc[:, :-1], table.iloc[:, -1], options).result_
            print(law.file, f"{result.seconds:.1f} s", law.law, "=>", result.rounded(digits=4))


def nist(options: argparse.Namespace) -> None:
    """A formula's BIC counts each of its numbers, except the halves and integers up to 4."""
    matched = []
    for path in sorted(options.folder.glob("*.dat")):
        text, data = path.read_text(encoding="utf-8"), np.loadtxt(path, skiprows=60)
        X, y = data[:, 1:], np.log(data[:, 0]) if "log[y]" in text else data[:, 0]
        names, rows = [f"x{j}" for j in range(X.shape[1])], len(y)
        certified = float(re.search(r"Residual Sum of Squares:\s*(\S+)", text)[1]) / rows
        bar = rows * np.log(certified) + len(re.findall(r"^\s*b\d+\s*=", text, re.M)) * np.log(rows)

        def parameters(formula: str, names: list[str] = names) -> int:
            return sum(
                abs(n.value) > 4 or n.value % 0.5 != 0 for n in constants(parse(formula, names))
            )

        front = fitted(X, y, options).result_.front
        bic, best = min(
            (rows * np.log(e.loss) + parameters(e.formula) * np.log(rows), e.formula) for e in front
        )
        matched.append(bic <= bar + 0.01)
        print(matched[-1], path.stem, f"{bic - bar:+.1f}", re.sub(r"(\.\d{3})\d+", r"\1", best))
    print(f"{sum(matched)} of {len(matched)}")


def blackbox(options: argparse.Namespace) -> None:
    """pyoperon chooses its formula by a noise level, which a random forest estimates for it."""
    from peers import operon

    rows = []
    for path in sorted(options.folder.glob("*.csv")):
        data = pd.read_csv(path).to_numpy(np.float64)
        for seed in range(options.seed, options.seed + options.splits):
            X, held_out, y, truth = train_test_split(data[:, :-1], data[:, -1], random_state=seed)
            forest = RandomForestRegressor(oob_score=True, random_state=seed).fit(X, y)
            noise = float(np.std(y - forest.oob_prediction_))
            peer, [written, *_] = operon(X, y, options.seconds, seed, noise)
            ours = fitted(X, y, options)
            scores = [r2_score(truth, np.nan_to_num(m.predict(held_out))) for m in (ours, peer)]
            rows.append((path.stem, *scores, ours.result_.best.complexity, size(written)))
            print(*rows[-1], ours.result_.rounded(digits=3))
    table = pd.DataFrame(rows, columns=["table", "R2", "Operon's R2", "size", "Operon's size"])
    medians = table.groupby("table").median()
    print(medians.round(3), medians.median().round(3), sep="\n")


if __name__ == "__main__":
    suites = {suite.__name__: suite for suite in (strogatz, laws, nist, blackbox)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suite", choices=suites)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--noise", type=float, default=0.0, help="as a share of the RMS of y")
    parser.add_argument("--seconds", type=float, default=30.0)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--splits", type=int, default=3, help="of each blackbox table")
    arguments = parser.parse_args()
    suites[arguments.suite](arguments)

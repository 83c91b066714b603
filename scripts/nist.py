"""Fit NIST's nonlinear regression problems, and count the digits that match the certified values.

    python scripts/nist.py FOLDER

FOLDER holds the .dat files of https://www.itl.nist.gov/div898/strd/nls/nls_main.shtml.
"""

import argparse
import re
from pathlib import Path

import numpy as np

from lit_sr.expression.formula import constants, evaluate, with_constants
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import Scorer
from lit_sr.expression.text import parse

DIGITS = 6


def matching_digits(found: np.ndarray, certified: np.ndarray) -> float:
    """The log relative error of the worst value. NIST certifies 11 digits."""
    return float(-np.log10(np.max(np.abs(found / certified - 1)) + 1e-11))


def fit(path: Path) -> list[tuple[float, float]]:
    """For each of the two starts, the matching digits of the constants and of their errors."""
    text = path.read_text(encoding="ascii")
    model = re.search(r"^\s*((?:log\[y\]|y)\s*=.*?)\+\s*e\s*$", text, re.M | re.S)[1]
    model = " ".join(model.split()).replace("[", "(").replace("]", ")").replace("arctan", "atan")
    left, right = model.split("=")
    table = {name: row.split() for name, row in re.findall(r"^\s*(b\d+) =(.*)$", text, re.M)}
    header, *lines = text.rsplit("Data:", 1)[1].strip().splitlines()
    data = np.loadtxt(lines)
    scorer = Scorer(Rows.of(data[:, 1:], evaluate(parse(left, ["y"]), data)))

    results = []
    for start in (0, 1):
        formula = parse(right, header.split()[1:], {k: float(v[start]) for k, v in table.items()})
        names = [number.name for number in constants(formula)]
        formula = freeze_unnamed(formula)
        [fitted], _ = scorer.refit([formula])
        found = {k: c.value for k, c in zip(names, constants(fitted), strict=True) if k}
        certified, errors = np.array([table[name][2:] for name in found], float).T
        digits = matching_digits(np.array([*found.values()]), certified)
        if digits < 1:
            results.append((0.0, 0.0))
            continue
        standard_errors = np.sqrt(scorer.covariance(fitted).diagonal())
        results.append((digits, matching_digits(standard_errors, errors)))
    return results


def freeze_unnamed(formula):
    """A decimal in NIST's model, such as the 0.5 of a Gaussian, is not a parameter."""
    numbers = (number._replace(free=bool(number.name)) for number in constants(formula))
    return with_constants(formula, numbers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    files = sorted(parser.parse_args().folder.glob("*.dat"))
    print(f"{'digits':10} {'start 1':>8} {'start 2':>8} {'errors':>8}")
    passed = np.zeros(3, int)
    for path in files:
        (first, _), (second, _) = results = fit(path)
        print(f"{path.stem:10} {first:8.1f} {second:8.1f} {max(results)[1]:8.1f}")
        passed += np.array([first, second, max(first, second)]) >= DIGITS
    print(
        f"{DIGITS} digits or more, of {len(files)}: {passed[0]} from start 1,"
        f" {passed[1]} from start 2, {passed[2]} from either"
    )


if __name__ == "__main__":
    main()

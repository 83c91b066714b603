"""Time each feature through each interface, on fresh tables of many sizes.

    python scripts/speed.py                    # everything, in about eight minutes
    python scripts/speed.py 1000x5 1000000x5   # only these rows x columns
    python scripts/speed.py hard               # only long searches, on one thread and on all

Commands run in processes of their own, whose peak memory is shown. The rest share this one.
"""

import subprocess
import sys
import time
import timeit
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pandas as pd

from lit_sr import SymbolicRegressor, discover_structure
from lit_sr.benchmark.config import ProblemsConfig
from lit_sr.benchmark.problems import choose
from lit_sr.config import DataConfig
from lit_sr.data.table import Table
from lit_sr.tracking.report import render_report

SIZES = "20x5 1000x1 1000x5 1000x20 1000x100 10000x5 100000x5 100000x100 1000000x5"
LIMITS = (1, 5)  # Seconds, for a fit that finds no law.
HARD = {"test_1": 0.01, "III_9_52": 0.01, "test_10": 0.0, "I_41_16": 0.01}  # With their noise.
# A parent's memory would count towards its child's peak, so a small process starts the command.
LAUNCH = """import resource, subprocess, sys, time
start = time.perf_counter()
status = subprocess.run(sys.argv[1:], capture_output=True).returncode
print(status, time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def process(*command: str, status: int = 0) -> str:
    ended, seconds, kilobytes = subprocess.check_output(
        [sys.executable, "-c", LAUNCH, *command]
    ).split()
    assert int(ended) == status, command
    return f"{float(seconds):.2f} s, {int(kilobytes) / 2**20:.2f} GB"


def command(line: str, status: int = 0) -> str:
    return process(str(Path(sys.executable).with_name("lit-sr")), *line.split(), status=status)


def seconds(call, repeat: int = 1) -> float:
    return min(timeit.repeat(call, number=1, repeat=repeat))


def measure(rows: int, columns: int) -> dict[str, str]:
    random = np.random.default_rng(time.time_ns())
    X = random.uniform(1, 3, (rows, columns))
    y = 1.7 * X[:, 0] ** 2 * np.exp(-X[:, 1 % columns] / X[:, 2 % columns])
    lawless = np.sin(np.exp(X[:, :5]).sum(axis=1)) ** 3 + np.floor(y) + random.normal(0, 0.01, rows)
    pd.DataFrame(X).add_prefix("x").assign(y=y).to_csv("a.csv", index=False, float_format="%.15g")

    model = SymbolicRegressor()
    times = {"estimator": seconds(lambda: model.fit(X, y))}
    for limit in LIMITS:
        hurried = SymbolicRegressor(max_seconds=limit, search={"stop_early": False})
        times[f"no law, limit {limit} s"] = seconds(partial(hurried.fit, X, lawless))
    times["structure"] = seconds(lambda: discover_structure(X, y))
    times["report"] = seconds(lambda: render_report(model.result_, Table.of(X, y), model._config()))
    for export in ("sympy", "latex", "python", "c", "torch"):
        times[export] = seconds(getattr(model, export), 3)
    variables = vars(np) | {f"x{j}": X[:, j] for j in range(columns)}
    by_numpy = compile(model.result_.best.formula, "", "eval")
    times["predict"] = seconds(lambda: model.predict(X), 7)
    times["predict, loaded"] = seconds(lambda: model.result_.predict(X), 7)
    times["the same in numpy"] = seconds(lambda: eval(by_numpy, variables), 7)
    found = {name: f"{1000 * t:.3g} ms" if t < 0.1 else f"{t:.2f} s" for name, t in times.items()}
    return found | {
        "exact": str(model.result_.exact),
        "lit-sr fit": command("fit --data.path a.csv --out run"),
        "--resume": command("fit --resume run"),
        "lit-sr predict": command("predict run --data.path a.csv"),
        "lit-sr export": command("export run --to c"),
        "lit-sr sweep, 4 seeds": command("sweep --data.path a.csv --seeds 4 --out sweep"),
        "a refusal": command("fit --data.path a.csv --data.target z", status=2),
    }


def hard_laws() -> None:
    for threads in (1, -1):
        wall, busy = time.perf_counter(), time.process_time()
        for name, noise in HARD.items():
            drawn = ProblemsConfig([f"feynman_{name}"], noise=noise)
            table, _ = choose("feynman", drawn)[0].tables(drawn, DataConfig(), seed=0)
            limits = {"max_seconds": None, "max_evaluations": 25_000, "n_jobs": threads}
            SymbolicRegressor(search={"stop_early": False}, **limits).fit(table.X, table.y)
        wall, busy = time.perf_counter() - wall, time.process_time() - busy
        print(f"hard laws, n_jobs={threads}: {wall:.1f} s, {busy / wall:.2f} cores busy")


def interfaces(sizes: list[str]) -> None:
    for _ in range(3):
        print("import lightning:", process(sys.executable, "-c", "import lightning"))
        print("lit-sr fit --help:", command("fit --help"), flush=True)
    table = {}
    for size in sizes:
        with TemporaryDirectory() as folder, chdir(folder):
            table[size] = measure(*map(int, size.split("x")))
    print(pd.DataFrame(table).to_string())


if __name__ == "__main__":
    SymbolicRegressor().fit(np.arange(9.0)[:, None], np.arange(9.0))
    wanted = sys.argv[1:] or [*SIZES.split(), "hard"]
    if sizes := [size for size in wanted if size != "hard"]:
        interfaces(sizes)
    if "hard" in wanted:
        hard_laws()

"""Run a method on a suite: every problem, seed, arm and cell of the grid."""

import json
import re
import shutil
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, fields, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, get_args

import pandas as pd

from lit_sr.benchmark.attempt import attempt
from lit_sr.benchmark.config import BenchmarkConfig, ProblemsConfig, StudyConfig, Suite
from lit_sr.benchmark.problems import Problem, choose
from lit_sr.benchmark.reports import Report, recovery_report, with_failures
from lit_sr.checks import check
from lit_sr.config import Config, require
from lit_sr.data.pmlb import read_pmlb
from lit_sr.runner import Job, Record, run_jobs
from lit_sr.settings import Layer, resolve
from lit_sr.tracking.folder import as_csv, fresh_names, make_folder, write_text


class Benchmark:
    """A checked plan. `layers` are its settings, to which each arm and cell adds its own."""

    def __init__(self, suite: str, layers: Sequence[Layer]) -> None:
        self.suite = suite
        settings = partial(resolve, BenchmarkConfig, *layers, command=f"benchmark {suite}")
        self.config = config = settings()
        self.cells: list[tuple[Record, BenchmarkConfig, list[Problem]]] = []
        for (arm, changes), values in product(
            (config.arms or {"": {}}).items(), product(*config.grid.values())
        ):
            point = dict(zip(config.grid, values, strict=True))
            cell = settings(changes, [f"--{key}={_text(value)}" for key, value in point.items()])
            check(cell)
            labels = {
                key: v if isinstance(v, int | float) else _text(v) for key, v in point.items()
            }
            labels = {"arm": arm} | labels if arm else labels
            self.cells.append((labels, cell, choose(suite, cell.problems)))

    def run(self) -> Report:
        """Writes runs/, summary.csv, report.txt and, where there is a comparison, its plots."""
        for problem in self.cells[0][2]:
            if problem.fetched:  # Download once, here, and not in every worker.
                read_pmlb(replace(self.config.data, pmlb=problem.name))
        folder = make_folder(self.config.out or next(fresh_names(self.suite)))
        files, keys = make_folder(folder / "runs"), list(self.cells[0][0])
        runs = pd.DataFrame(run_jobs(list(self._jobs(files)), files, self.config.threads))
        write_text(
            folder / "summary.csv", as_csv(runs.drop(columns="summary", errors="ignore").items())
        )

        def describe(finished: pd.DataFrame) -> str:
            if keys:
                from lit_sr.benchmark.plots import save_plots

                save_plots(finished, keys, folder)
            return f"{self.suite}: {len(runs)} runs\n\n{recovery_report(finished, keys)}"

        report = with_failures(runs, describe, folder)
        (folder / "report.txt").write_text(report.text + "\n", encoding="utf-8")
        return report

    def _jobs(self, files: Path) -> Iterator[Job]:
        for labels, cell, problems in self.cells:
            shared = {field.name: getattr(cell, field.name) for field in fields(Config)}
            for problem, seed in product(problems, range(cell.seed, cell.seed + cell.seeds)):
                config = replace(Config(**shared), seed=seed, n_jobs=1, out=None)
                parts = [problem.name, *(_slug(*label) for label in labels.items()), f"seed{seed}"]
                name, drawn = "-".join(parts), cell.problems
                table = {"rows": drawn.rows, "noise": drawn.noise, "units": drawn.units}
                settings = asdict(config) | table | {"fetched": problem.fetched}
                work = partial(_in_folder, files / name) if cell.run_folders else attempt
                row = {"problem": problem.name, **labels, "seed": seed, **problem.traits}
                yield Job(name, row, settings, partial(work, problem, drawn, config))


def run_study(config: StudyConfig) -> Iterator[Report]:
    """Every experiment is checked before the first one runs."""
    folder, plans = Path(config.out or next(fresh_names("study"))), {}
    for name, experiment in config.experiments.items():
        settings = {"out": str(folder / _slug("", name))} | experiment
        suite, suites = settings.pop("suite", None), get_args(Suite)
        require(suite in suites, f"experiments.{name}.suite", suite, f"one of {', '.join(suites)}")
        plans[name] = Benchmark(str(suite), [config.shared, settings])
    for name, plan in plans.items():
        report = plan.run()
        yield report._replace(text=f"# {name}\n\n{report.text}")


def _in_folder(folder: Path, problem: Problem, drawn: ProblemsConfig, config: Config) -> Record:
    shutil.rmtree(folder, ignore_errors=True)  # What an interrupted attempt left.
    return attempt(problem, drawn, replace(config, out=str(folder)))


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value).replace("Infinity", ".inf")


def _slug(key: str, value: Any) -> str:
    """A piece of a file name. What had to be shortened or respelled gets a checksum."""
    text = f"{key.rpartition('.')[2]}={value}" if key not in ("", "arm") else str(value)
    safe = re.sub(r"[^\w.=+-]+|^\.", "_", text)[:40]
    return safe if safe == text else f"{safe}_{zlib.crc32(text.encode()):08x}"

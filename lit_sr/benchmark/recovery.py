"""Run a method on a suite: every problem, seed, arm and cell of the grid."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from itertools import product
from pathlib import Path
from typing import get_args

import pandas as pd

from lit_sr.benchmark.attempt import attempt
from lit_sr.benchmark.config import BenchmarkConfig, StudyConfig, Suite
from lit_sr.benchmark.problems import Problem, choose
from lit_sr.benchmark.reports import recovery_report
from lit_sr.checks import check
from lit_sr.config import require
from lit_sr.data.pmlb import read_pmlb
from lit_sr.runner.batch import Report, run_jobs, with_failures
from lit_sr.runner.job import Job, Record
from lit_sr.settings import Layer, resolve
from lit_sr.sweep.grid import cells, run_name, slug
from lit_sr.tracking.folder import fresh_names, make_folder
from lit_sr.tracking.saving import write_table


class Benchmark:
    """A checked plan. `layers` are its settings, to which each arm and cell adds its own."""

    def __init__(self, suite: str, layers: Sequence[Layer]) -> None:
        self.suite = suite
        settings = partial(resolve, BenchmarkConfig, *layers, command=f"benchmark {suite}")
        self.config = config = settings()
        self.cells: list[tuple[Record, BenchmarkConfig, list[Problem]]] = []
        for arm, changes in (config.arms or {"": {}}).items():
            for labels, cell in cells(config.grid, partial(settings, changes)):
                check(cell)
                labels = {"arm": arm} | labels if arm else labels
                self.cells.append((labels, cell, choose(suite, cell.problems)))
        self.placement = config.placement()

    def run(self) -> Report:
        """Writes runs/, summary.csv, report.txt and, where there is a comparison, its plots."""
        for problem in self.cells[0][2]:
            if problem.fetched:  # Download once, here, and not in every worker.
                read_pmlb(replace(self.config.data, pmlb=problem.name))
        folder = make_folder(self.config.out or next(fresh_names(self.suite)))
        files, keys = make_folder(folder / "runs"), list(self.cells[0][0])
        runs = pd.DataFrame(run_jobs([*self._jobs()], files, self.placement))
        write_table(folder / "summary.csv", runs.drop(columns="summary", errors="ignore"))

        def describe(finished: pd.DataFrame) -> str:
            if keys:
                from lit_sr.benchmark.plots import save_plots

                save_plots(finished, keys, folder)
            return f"{self.suite}: {len(runs)} runs\n\n{recovery_report(finished, keys)}"

        return with_failures(runs, describe, folder, "report.txt")

    def _jobs(self) -> Iterator[Job]:
        for labels, cell, problems in self.cells:
            for problem, seed in product(problems, range(cell.seed, cell.seed + cell.seeds)):
                config, drawn = cell.single(seed, self.placement.threads), cell.problems
                table = {"rows": drawn.rows, "noise": drawn.noise, "units": drawn.units}
                settings = asdict(config) | table | {"fetched": problem.fetched, "n_jobs": None}
                own = {"problem": problem.name, **labels}
                work = partial(attempt, problem, drawn, config, cell.run_folders)
                yield Job(
                    run_name(own, seed), own | {"seed": seed, **problem.traits}, settings, work
                )


def run_study(config: StudyConfig) -> Iterator[Report]:
    """Every experiment is checked before the first one runs."""
    folder, plans = Path(config.out or next(fresh_names("study"))), {}
    for name, experiment in config.experiments.items():
        settings = {"out": str(folder / slug("", name))} | experiment
        suite, suites = settings.pop("suite", None), get_args(Suite)
        require(suite in suites, f"experiments.{name}.suite", suite, f"one of {', '.join(suites)}")
        plans[name] = Benchmark(str(suite), [config.shared, settings])
    for name, plan in plans.items():
        report = plan.run()
        yield report._replace(text=f"# {name}\n\n{report.text}")

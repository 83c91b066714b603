"""Fit a table with every seed in every cell of a grid."""

import hashlib
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path

import pandas as pd

from lit_sr.config import Config, DataConfig
from lit_sr.data.table import Table
from lit_sr.errors import InputError
from lit_sr.result import FORMAT_VERSION
from lit_sr.runner.batch import Report, run_jobs, with_failures
from lit_sr.runner.job import Job, Record
from lit_sr.settings import Layer, resolve
from lit_sr.stored import load
from lit_sr.sweep.config import SweepConfig
from lit_sr.sweep.consensus import consensus
from lit_sr.sweep.grid import cells, run_name
from lit_sr.sweep.summary import by_cell, draw, format_summary
from lit_sr.targets import Task, tasks
from lit_sr.tracking.folder import fresh_names, make_folder, new_folder
from lit_sr.tracking.saving import write_json, write_table

SWEEP_FILE = "sweep.json"


class Sweep:
    """A checked plan. `layers` are its settings, and `read` gives a cell's tables."""

    def __init__(self, layers: Sequence[Layer], read: Callable[[DataConfig], list[Table]]) -> None:
        settings = partial(resolve, SweepConfig, *layers, command="sweep")
        self.config = config = settings()
        self.placement, tables = config.placement(), dict[str, list[Table]]()
        self.cells: list[tuple[Record, Task]] = []
        for labels, cell in cells(config.grid, settings):
            if (key := repr(cell.data)) not in tables:
                tables[key] = read(cell.data)
            single = cell.single(cell.seed, self.placement.threads)
            single.data = cell.data.anchored()
            single.tracking = replace(cell.tracking, report=cell.reports)
            for task in tasks(single, tables[key]):
                target = {"target": task.table.target} if task.place else {}
                self.cells.append((labels | target, task))

    def run(self) -> Report:
        """Writes runs/, summary.csv, cells.csv, consensus.csv, summary.png and report.txt."""
        config = self.config
        name = config.data.pmlb or Path(config.data.path or "sweep").stem
        folder = self._claim(make_folder(config.out or next(fresh_names(name))))
        files, keys = make_folder(folder / "runs"), [*self.cells[0][0]]
        jobs = [*self._jobs(group=config.tracking.group or folder.resolve().name)]
        runs = pd.DataFrame(run_jobs(jobs, files, self.placement)).drop(
            columns="summary", errors="ignore"
        )
        runs.insert(0, "run", [job.name for job in jobs])
        write_table(folder / "summary.csv", runs)

        def describe(finished: pd.DataFrame) -> str:
            tables = {job.name: job.work.args[0] for job in jobs}
            laws = consensus([(n, load(files / n), tables[n]) for n in finished["run"]])
            finished = finished.assign(law=finished["run"].map(laws.numbers))
            write_table(folder / "summary.csv", runs.assign(law=finished["law"].astype("Int64")))
            write_table(folder / "consensus.csv", laws.table)
            write_table(folder / "cells.csv", statistics := by_cell(finished, keys))
            draw(finished, statistics, keys).savefig(folder / "summary.png", dpi=110)
            return format_summary(statistics, keys, laws.table)

        return with_failures(runs, describe, folder, "report.txt")

    def _jobs(self, group: str) -> Iterator[Job]:
        first = self.config.seed
        for labels, (table, cell, _) in self.cells:
            for seed in range(first, first + self.config.seeds):
                config = replace(cell, seed=seed, tracking=replace(cell.tracking, group=group))
                work = partial(fit_one, table, config)
                yield Job(run_name(labels, seed), labels | {"seed": seed}, {}, work)

    def _claim(self, folder: Path) -> Path:
        """A sweep may gain seeds and move to other workers. Nothing else may change."""
        plan = [
            {"labels": labels, "table": _digest(table), "settings": _what_matters(config)}
            for labels, (table, config, _) in self.cells
        ]
        record, path = {"format_version": FORMAT_VERSION, "cells": plan}, folder / SWEEP_FILE
        if not any(folder.iterdir()):
            write_json(path, record)
        try:
            stored = json.loads(path.read_text(encoding="utf-8"))
        except OSError, ValueError:
            raise InputError(f"{folder} holds something else. Choose another with --out.") from None
        if stored != json.loads(json.dumps(record)):
            raise InputError(
                f"The sweep in {folder} had other settings or data. Choose another --out."
            )
        return folder


def fit_one(table: Table, config: Config, folder: Path) -> Record:
    from lit_sr.pipeline import Run  # Only workers need torch.

    result = (run := Run(table, config, new_folder(replace(config, out=str(folder)))))()
    run.raise_any_fault()
    best = result.best
    return {
        "formula": best.formula,
        "verdict": result.verdict,
        "size": best.complexity,
        "rmse": best.loss**0.5,
        "held_out_rmse": best.held_out and best.held_out**0.5,
        "r2": best.r2,
        "evaluations": result.evaluations,
        "seconds": result.seconds,
        "summary": f"{result.rounded(digits=4):.80} (R2 {best.r2:.6f}, {result.seconds:.1f} s)",
    }


def _what_matters(config: Config) -> Record:
    settings = asdict(replace(config, seed=0, n_jobs=1, data=replace(config.data, path=None)))
    return {key: value for key, value in settings.items() if key != "tracking"}


def _digest(table: Table) -> str:
    arrays = (array for array in (table.X, table.y, table.weight) if array is not None)
    names = repr((table.names, table.target, table.units)).encode()
    return hashlib.sha256(names + b"".join(array.tobytes() for array in arrays)).hexdigest()

"""A batch of runs, each with a record on disk, so that it can be resumed."""

import json
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from lit_sr.errors import InputError
from lit_sr.result import FORMAT_VERSION
from lit_sr.runner.cluster import run_on_ray
from lit_sr.runner.job import Job, Outcomes, Placement, Record, attempt
from lit_sr.runner.local import run_here
from lit_sr.tracking.folder import locked
from lit_sr.tracking.saving import write_json, write_text


class Report(NamedTuple):
    text: str
    failures: int


def run_jobs(jobs: Sequence[Job], folder: Path, placement: Placement) -> list[Record]:
    """Each job's labels and outcome. Only jobs without an outcome in `folder` are run.

    A job that raises has an `error` in place of its outcome, and is tried again next time. Only
    this process writes records, so a run that was retried elsewhere is still recorded once.
    """
    with locked(folder):
        outcomes = {job.name: outcome for job in jobs if (outcome := _stored(job, folder))}
        missing = [job for job in jobs if job.name not in outcomes]
        if outcomes:
            print(f"{len(outcomes)} of {len(jobs)} runs are already in {folder}", file=sys.stderr)
        # Ray prints its own news, and standard output is for the report.
        with redirect_stdout(sys.stderr), closing(_started(missing, folder, placement)) as finished:
            for job, outcome in finished:
                record = {"labels": job.labels, "settings": job.settings, "outcome": outcome}
                write_json(folder / f"{job.name}.json", {"format_version": FORMAT_VERSION} | record)
                outcomes[job.name] = {k: v for k, v in outcome.items() if k != "traceback"}
                news = outcome.get("error") or outcome.get("summary", "done")
                print(f"{len(outcomes)}/{len(jobs)} {job.name}: {news}", file=sys.stderr)
    return [job.labels | outcomes[job.name] for job in jobs]


def with_failures(
    runs: pd.DataFrame, describe: Callable[[pd.DataFrame], str], folder: Path, name: str
) -> Report:
    """The description of the runs that finished, and a count of those that raised. It is saved."""
    errors = runs.get("error", pd.Series()).dropna()
    finished = runs.drop(index=errors.index)
    parts = [describe(finished)] if len(finished) else []
    if len(errors):
        parts.append(f"{len(errors)} runs failed, and are left out. The first: {errors.iloc[0]}")
    write_text(folder / name, (text := "\n\n".join([*parts, f"Saved in {folder}"])) + "\n")
    return Report(text, len(errors))


def _started(jobs: list[Job], folder: Path, placement: Placement) -> Outcomes:
    """A lone worker without a GPU is this process."""
    if not jobs or (placement.workers == 1 and not (placement.devices or placement.address)):
        return ((job, attempt(job.work, folder / job.name)) for job in jobs)
    return (run_on_ray if placement.address else run_here)(jobs, folder, placement)


def _stored(job: Job, folder: Path) -> Record | None:
    path = folder / f"{job.name}.json"
    if not path.exists():
        return None
    try:
        record = json.loads(path.read_text(encoding="utf-8"))
        settings, outcome = record["settings"], record["outcome"]
    except (OSError, ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} cannot be read as a run's result: {error}. Remove it.") from None
    if "error" in outcome:
        return None
    if settings != json.loads(json.dumps(job.settings)):
        raise InputError(f"{path} was run with other settings. Choose another folder with --out.")
    return outcome

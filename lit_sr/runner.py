"""Many runs on worker processes, each with a result file, so that a batch can be resumed."""

import gc
import json
import sys
import traceback
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from joblib import Parallel, delayed

from lit_sr.errors import InputError
from lit_sr.result import FORMAT_VERSION
from lit_sr.search.drafts import warm_up
from lit_sr.tracking.folder import write_json

Record = dict[str, Any]


class Job(NamedTuple):
    """One run.

    Attributes:
        name: Names its file.
        labels: What sets it apart in a summary.
        settings: All else that its outcome depends on, as plain data.
        work: Does it, in a worker, and returns the outcome as plain data.
    """

    name: str
    labels: Record
    settings: Record
    work: Callable[[], Record]


def run_jobs(jobs: Sequence[Job], folder: Path, workers: int) -> list[Record]:
    """Each job's labels and outcome. Only jobs without an outcome in `folder` are run.

    A job that raises has an `error` in place of its outcome, and is tried again next time.
    """
    outcomes = {job.name: outcome for job in jobs if (outcome := _stored(job, folder))}
    missing = [job for job in jobs if job.name not in outcomes]
    if outcomes:
        print(f"{len(outcomes)} of {len(jobs)} runs are already in {folder}", file=sys.stderr)
    if missing:
        warm_up()  # Compile once, here: the cache has no lock.
        # joblib starts fresh interpreters, never forks, and stops them on Ctrl-C.
        pool = Parallel(min(workers, len(missing)), batch_size=1, return_as="generator_unordered")
        for name, outcome in pool(delayed(_attempt)(job, folder) for job in missing):
            outcomes[name] = outcome
            news = outcome.get("error") or outcome.get("summary", "done")
            print(f"{len(outcomes)}/{len(jobs)} {name}: {news}", file=sys.stderr)
    return [job.labels | outcomes[job.name] for job in jobs]


def _attempt(job: Job, folder: Path) -> tuple[str, Record]:
    record = {"format_version": FORMAT_VERSION, "labels": job.labels, "settings": job.settings}
    try:
        outcome = job.work()
    except Exception as error:
        outcome = {"error": f"{type(error).__name__}: {error}"}
        record["traceback"] = traceback.format_exc()
    write_json(folder / f"{job.name}.json", record | {"outcome": outcome})
    gc.collect()  # Before the next run freezes what this one left.
    return job.name, outcome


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

"""Runs on a Ray cluster. Tables and run folders travel through it, so no disk is shared."""

import logging
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lit_sr.data.table import Table
from lit_sr.errors import InputError
from lit_sr.runner.job import RETRIES, Job, Outcomes, Placement, Record, attempt, failure

type Files = dict[str, bytes]


def run_on_ray(jobs: Sequence[Job], folder: Path, placement: Placement) -> Outcomes:
    """Each outcome as it comes. Closing the generator cancels the rest."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    try:
        import ray

        ray.init(placement.address, log_to_driver=False, logging_level=logging.ERROR)
    except ImportError:
        raise InputError('A cluster needs Ray. Install it with pip install ".[ray]".') from None
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"Ray at {placement.address} cannot be reached: {error}") from None
    try:
        needs = {"CPU": placement.threads, "GPU": placement.share}
        if short := [kind for kind, n in needs.items() if ray.cluster_resources().get(kind, 0) < n]:
            raise InputError(f"The cluster has too few {short[0]}s for even one run.")
        remote = ray.remote(_in_scratch).options(
            num_cpus=placement.threads, num_gpus=placement.share, max_retries=RETRIES
        )
        tables = {id(a): a for job in jobs for a in job.work.args if isinstance(a, Table)}
        stored = {key: ray.put(table) for key, table in tables.items()}  # Each travels once.
        pending = {
            remote.remote(
                job.name, job.work.func, *(stored.get(id(a), a) for a in job.work.args)
            ): job
            for job in jobs
        }
        while pending:
            [done], _ = ray.wait([*pending])
            job = pending.pop(done)
            try:
                outcome, files = ray.get(done)
            except ray.exceptions.RayError as error:
                outcome, files = failure(error), {}
            _unpack(files, folder / job.name)
            yield job, outcome
    finally:
        ray.shutdown()  # The cluster ends a driver's tasks when the driver leaves.


def _in_scratch(name: str, work: Callable[..., Record], *arguments: Any) -> tuple[Record, Files]:
    with TemporaryDirectory() as scratch:
        outcome = attempt(partial(work, *arguments), folder := Path(scratch, name))
        paths = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
        return outcome, {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _unpack(files: Files, folder: Path) -> None:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)

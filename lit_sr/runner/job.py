"""One run of a batch, as any worker does it."""

import os
import shutil
import socket
import time
import traceback
from collections.abc import Generator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

type Record = dict[str, Any]
RETRIES = 2  # After a worker's death. A run that keeps killing its worker is a failure.
VISIBLE = "CUDA_VISIBLE_DEVICES"


@dataclass(frozen=True)
class Job:
    """One run.

    Attributes:
        name: Names its record and its folder.
        labels: What sets it apart in a summary.
        settings: All else that its outcome depends on, as plain data.
        work: Does it, and returns the outcome as plain data. Its last argument is a folder that it
            may create.
    """

    name: str
    labels: Record
    settings: Record
    work: partial[Record]


type Outcomes = Generator[tuple[Job, Record]]


class Placement(NamedTuple):
    """Where runs go.

    Attributes:
        workers: How many processes on this machine.
        threads: For each run.
        devices: The GPU of each worker, as CUDA names it. Empty without any.
        address: In place of those workers, a Ray cluster's.
        share: How much of a GPU a run there takes.
    """

    workers: int = 1
    threads: int = 1
    devices: tuple[str, ...] = ()
    address: str | None = None
    share: float = 0.0


def attempt(work: partial[Record], folder: Path) -> Record:
    """The outcome, and where it came from. An exception is an outcome, too."""
    shutil.rmtree(folder, ignore_errors=True)  # What an interrupted attempt left.
    started = time.monotonic()
    try:
        outcome = work(folder)
    except Exception as error:
        outcome = failure(error) | {"traceback": traceback.format_exc()}
    place = {"worker": f"{socket.gethostname()}:{os.getpid()}", "device": os.environ.get(VISIBLE)}
    return outcome | place | {"worker_seconds": time.monotonic() - started}


def failure(error: BaseException) -> Record:
    return {"error": f"{type(error).__name__}: {str(error).partition(chr(10))[0]}"}

"""Long-lived workers on this machine. They are spawned, since threads do not survive a fork."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import Counter, deque
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from multiprocessing.connection import Connection, wait
from pathlib import Path

from lit_sr.runner.job import RETRIES, VISIBLE, Job, Outcomes, Placement, Record, attempt, failure
from lit_sr.search.compiling import warm_up

CONTEXT = multiprocessing.get_context("spawn")


def run_here(jobs: Sequence[Job], folder: Path, placement: Placement) -> Outcomes:
    """Each outcome as it comes. Closing the generator kills the workers."""
    waiting, deaths = deque(jobs), Counter[str]()
    devices = placement.devices or (None,) * placement.workers
    workers = [Worker(device) for device in devices[: len(jobs)]]
    try:
        warm_up()  # While they import. It must compile only once: the cache has no lock.
        while waiting or any(worker.job for worker in workers):
            for worker in workers:
                if waiting and not worker.job:
                    worker.begin(waiting.popleft(), folder)
            busy = {worker.pipe: worker for worker in workers if worker.job}
            ready = wait(busy)
            for worker in (busy[pipe] for pipe in busy if pipe in ready):
                job, outcome = worker.end()
                deaths[job.name] += outcome is None
                if outcome is None and deaths[job.name] <= RETRIES:
                    waiting.appendleft(job)
                else:
                    yield job, outcome or failure(RuntimeError("its worker kept dying"))
    finally:
        for worker in workers:
            worker.kill()


class Worker:
    """A process that sees only its own GPU, if it has one. It starts again if it dies."""

    def __init__(self, device: str | None) -> None:
        self.device = device
        self.job: Job | None = None
        self._start()

    def begin(self, job: Job, folder: Path) -> None:
        self.job = job
        with suppress(ConnectionError):  # `end` finds out that it died.
            self.pipe.send((job.work, folder / job.name))

    def end(self) -> tuple[Job, Record | None]:
        """The job and its outcome, or None if the process died."""
        assert self.job
        job, self.job = self.job, None
        try:
            return job, self.pipe.recv()
        except EOFError, ConnectionError:
            self.kill()
            self._start()
            return job, None

    def kill(self) -> None:
        self.process.kill()
        self.process.join()
        self.pipe.close()

    def _start(self) -> None:
        self.pipe, theirs = CONTEXT.Pipe()
        self.process = CONTEXT.Process(target=_serve, args=(theirs, self.device))
        self.process.start()
        theirs.close()


def _serve(pipe: Connection, device: str | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to deal with.
    threading.Thread(target=_die_with_parent, daemon=True).start()
    if device is not None:
        os.environ[VISIBLE] = device
    import_module("lit_sr.pipeline")
    with suppress(EOFError, ConnectionError):
        while True:
            gc.collect()
            gc.freeze()  # What is left now stays, so the next collection need not visit it.
            pipe.send(attempt(*pipe.recv()))


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)

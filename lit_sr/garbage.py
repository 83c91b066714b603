"""Spare a run the garbage collector's full passes. With torch loaded, each costs 0.1 s."""

import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager

MANY_OBJECTS = 10_000  # Python can start with a few hundred frozen objects of its own.
SECONDS_FOR_A_PASS = 3.0

_seconds_frozen = 0.0  # Since the last full pass.


@contextmanager
def collecting_only_new_objects() -> Iterator[None]:
    """Freeze what exists, unless the program has done so itself.

    What becomes garbage between two runs is frozen with the rest, and Python seldom gets to make a
    full pass there. So one is made here, whenever the runs have taken long enough to pay for it.
    """
    global _seconds_frozen
    if gc.get_freeze_count() > MANY_OBJECTS:
        yield
        return
    if _seconds_frozen >= SECONDS_FOR_A_PASS:
        gc.collect()
        _seconds_frozen = 0.0
    started = time.monotonic()
    gc.freeze()
    try:
        yield
    finally:
        gc.collect()
        gc.unfreeze()
        _seconds_frozen += time.monotonic() - started

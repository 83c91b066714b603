"""Share work among threads. It is cut up in the same way for any number, so results agree."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import cache


def meanwhile[Outcome](work: Callable[[], Outcome], threads: int) -> Callable[[], Outcome]:
    """Start on another thread, if there is one. Call what is returned to get the outcome.

    Work that no thread has begun by then is done by the caller. Either way, it runs under the
    caller's `np.errstate`.
    """
    if threads == 1:
        return work
    started = _pool(os.getpid(), threads).submit(copy_context().run, work)
    return lambda: work() if started.cancel() else started.result()


def together[Outcome](works: Iterable[Callable[[], Outcome]], threads: int) -> list[Outcome]:
    """Each one's outcome. The caller works from the last, and the other threads from the first."""
    *others, last = works
    pending = [*(meanwhile(work, threads) for work in others), last]
    return [outcome() for outcome in reversed(pending)][::-1]


@cache
def _pool(process: int, threads: int) -> ThreadPoolExecutor:
    """Keyed by process, because a forked child inherits the pool without its threads."""
    return ThreadPoolExecutor(threads - 1, thread_name_prefix="lit_sr")

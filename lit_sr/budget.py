"""The limits of one run."""

import math
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager


class Budget:
    """Seconds and evaluations left. The clock only ever ends a run; it never steers one."""

    def __init__(self, seconds: float | None = None, evaluations: int | None = None) -> None:
        self.started = time.monotonic()
        self.seconds = math.inf if seconds is None else seconds
        self.limit = math.inf if evaluations is None else evaluations
        self.evaluations = 0
        self.signal: int | None = None

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self.started

    @property
    def spent(self) -> bool:
        return bool(self.signal) or self.evaluations >= self.limit or self.elapsed >= self.seconds

    def take(self, wanted: int) -> int:
        """Count up to `wanted` evaluations, and return how many there was room for."""
        granted = int(max(0, min(wanted, self.limit - self.evaluations)))
        self.evaluations += granted
        return granted

    def afford(self, wanted: int) -> int:
        """As `take`, but none once the time is up or a signal has come."""
        return 0 if self.spent else self.take(wanted)

    @contextmanager
    def holding_back(self, seconds: float, evaluations: int) -> Iterator[None]:
        """Keep some of each for what comes after."""
        whole = self.seconds, self.limit
        self.seconds, self.limit = self.seconds - seconds, self.limit - evaluations
        try:
            yield
        finally:
            self.seconds, self.limit = whole

    def spending_only(self, share: float) -> AbstractContextManager[None]:
        seconds, evaluations = (
            (1 - share) * n if n < math.inf else 0 for n in (self.seconds, self.limit)
        )
        return self.holding_back(seconds, int(evaluations))

    @contextmanager
    def ending_on_signals(self) -> Iterator[None]:
        """Let Ctrl-C and SIGTERM end the run in good order. `signal` says which one came."""

        def note(number: int, frame: object) -> None:
            self.signal = number

        is_main = threading.current_thread() is threading.main_thread()
        numbers = (signal.SIGINT, signal.SIGTERM) if is_main else ()
        handlers = {number: signal.signal(number, note) for number in numbers}
        try:
            yield
        finally:
            for number, handler in handlers.items():
                signal.signal(number, handler)

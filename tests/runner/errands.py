"""Work for the runner's tests. Workers import it by name."""

import os
import signal
from pathlib import Path


def invert(number, folder):
    return {"inverse": 1 / number}


def die(times, tally, folder):
    with Path(tally).open("a") as file:
        file.write("x")
    if len(Path(tally).read_text()) <= times:
        os.kill(os.getpid(), signal.SIGKILL)
    return {"survived": True}

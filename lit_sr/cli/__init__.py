"""The `lit-sr` command. Each step imports only what it needs, so that refusals come quickly."""

import argparse
import atexit
import gc
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from lit_sr.errors import InputError

FAILED, BAD_INPUT, SIGNALLED = 1, 2, 128
STDERR = 2
# Each one's module, and what it does.
COMMANDS = {
    "fit": ("fitting", "Find the law behind a table. With --resume FOLDER, go on with a run."),
    "structure": ("fitting", "Find how a table's law splits into sums, products and wrappers."),
    "predict": ("saved", "Write a saved law's value for each row of a file."),
    "export": ("saved", "Write a saved law as LaTeX, Python or C."),
    "sweep": ("batches", "Fit with many seeds and settings, and see what the runs agree on."),
    "benchmark": ("batches", "Score a method on problems whose answers are known."),
}


def main(arguments: Sequence[str] | None = None) -> int:
    listing = "\n".join(f"  {name:10} {summary}" for name, (_, summary) in COMMANDS.items())
    parser = argparse.ArgumentParser(
        "lit-sr",
        description=f"commands:\n{listing}\n\nEach has its own --help.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=COMMANDS)
    arguments = sys.argv[1:] if arguments is None else arguments
    name = parser.parse_args(arguments[:1]).command
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)  # A class path may name a file here, as it may under `python -m`.
    terminate = signal.signal(signal.SIGTERM, lambda *_: sys.exit(SIGNALLED + signal.SIGTERM))
    try:
        status = getattr(import_module(f"{__name__}.{COMMANDS[name][0]}"), name)(arguments[1:])
        print(end="", flush=True)  # Here, a full disk is still reported.
        return status
    except BrokenPipeError:  # Whoever read the output has seen enough.
        return SIGNALLED + signal.SIGPIPE
    except (InputError, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT if isinstance(error, InputError) else FAILED
    except KeyboardInterrupt:
        return SIGNALLED + signal.SIGINT
    finally:
        signal.signal(signal.SIGTERM, terminate)


def run(*first: str) -> None:
    """As a program."""
    atexit.register(_leave_the_garbage)  # Registered first, so it runs last.
    sys.exit(main([*first, *sys.argv[1:]]))


def _leave_the_garbage() -> None:
    """Collecting torch's objects at exit takes a second. Triton would list those left as leaks."""
    gc.freeze()
    os.dup2(os.open(os.devnull, os.O_WRONLY), STDERR)

"""The run folder."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import datetime
from itertools import count
from pathlib import Path

import yaml
from filelock import FileLock, Timeout

from lit_sr.config import Config
from lit_sr.errors import InputError
from lit_sr.stored import CONFIG_FILE


def new_folder(config: Config) -> Path:
    """Claim `config.out`, or a new folder under logs/, by writing the resolved settings into it."""
    if config.out is not None:
        folder = Path(config.out).expanduser()
        if not _claim(folder, config):
            raise InputError(f"{folder} is not empty. Choose another folder, or remove that one.")
        return folder
    name = config.data.pmlb or Path(config.data.path or "run").stem
    return next(folder for folder in fresh_names(name) if _claim(folder, config))


def fresh_names(name: str) -> Iterator[Path]:
    """Folders under logs/, named after this and the time."""
    stem = "logs/{}-{:%Y%m%d-%H%M%S}".format(re.sub(r"\W+", "-", name)[:40], datetime.now())
    return (Path(stem + f"-{n}" * (n > 1)) for n in count(1))


def make_folder(path: str | Path) -> Path:
    folder = Path(path).expanduser()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise _unwritable(folder, error) from None
    return folder


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """Keep other processes from working in the folder. The lock ends with this process."""
    try:
        lock = FileLock(folder / ".lock", blocking=False).acquire()
    except Timeout:
        raise InputError(f"Another process is working in {folder}. Wait for it to end.") from None
    with lock:
        yield


def _claim(folder: Path, config: Config) -> bool:
    """The file is created exclusively, so of two runs that race for a folder only one gets it."""
    # Without `out`, the saved settings can be run again as they are.
    resolved = replace(config, data=config.data.anchored(), out=None)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if any(folder.iterdir()):
            return False
        with (folder / CONFIG_FILE).open("x", encoding="utf-8") as file:
            yaml.safe_dump(asdict(resolved), file, sort_keys=False, allow_unicode=True)
    except OSError as error:
        if isinstance(error, FileExistsError) and folder.is_dir():
            return False
        raise _unwritable(folder, error) from None
    return True


def _unwritable(folder: Path, error: OSError) -> InputError:
    return InputError(f"Cannot write to {folder}: {error.strerror}. Choose another folder.")

"""Data sets of the Penn Machine Learning Benchmarks (Romano et al., 2021), by name."""

import re
import shutil
import zlib
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.error import HTTPError
from urllib.request import urlopen

from lit_sr.config import DataConfig, listed
from lit_sr.data.table import Table
from lit_sr.errors import InputError

PATIENCE = 30  # Seconds of silence from the server.


def read_pmlb(config: DataConfig) -> Table:
    """The data set from the cache, which is filled first if it lacks it."""
    name, cache = str(config.pmlb), Path(config.pmlb_cache).expanduser()
    if not re.fullmatch(r"\w[\w.-]*", name, re.ASCII):
        raise InputError(f'"{name}" is not the name of a PMLB data set. They look like 1027_ESL.')
    place = Path(name, f"{name}.tsv.gz")
    if not (cache / place).exists():
        _download(name, f"{config.pmlb_url.rstrip('/')}/{place.as_posix()}", cache, place)
    try:
        frame = _frame(name, cache)
    except ValueError as error:
        raise InputError(f"{cache / place} is damaged: {error}. Remove it.") from None
    target, *others = listed(config.target) or ["target"]
    if others or config.sigma or config.weights:
        raise InputError("A PMLB data set has one target, and no sigma or weights.")
    inputs = config.columns or [column for column in frame if column != target]
    if missing := [column for column in (*inputs, target) if column not in frame]:
        raise InputError(f'{name} has no column "{missing[0]}". It has: {", ".join(frame)}.')
    if target in inputs:
        raise InputError(f'"{target}" is the target, so it cannot be in data.columns.')
    return Table.of(frame[inputs], frame[target])


def _download(name: str, url: str, cache: Path, place: Path) -> None:
    """Only a file that reads back enters the cache.

    pmlb's own download has no timeout, refuses newer names, and calls every failure "not found".
    """
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as staging:
            staged = Path(staging) / place
            staged.parent.mkdir()
            with urlopen(url, timeout=PATIENCE) as response, staged.open("wb") as file:
                shutil.copyfileobj(response, file)
            _frame(name, Path(staging))
            (cache / name).mkdir(exist_ok=True)
            staged.replace(cache / place)
    except (OSError, HTTPException, ValueError) as error:
        unknown = isinstance(error, HTTPError) and error.code == 404
        advice = "Check its name." if unknown else f"Try again, or put it at {cache / place}."
        raise InputError(f"Could not download {name} from {url}: {error}. {advice}") from None


def _frame(name: str, cache: Path) -> Any:
    from pmlb import fetch_data  # It loads pandas, which reading a file does not need.

    try:
        frame = fetch_data(name, local_cache_dir=str(cache), dropna=False).dropna()
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"it is not a whole gzip file ({error})") from None
    if "target" not in frame:
        raise ValueError("it has no column named target")
    return frame

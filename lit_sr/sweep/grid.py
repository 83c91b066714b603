"""The cells of a grid of settings, and names for their runs."""

import json
import re
import zlib
from collections.abc import Callable, Iterator, Mapping
from itertools import product
from typing import Any

from lit_sr.config import require
from lit_sr.runner.job import Record


def cells[Cell](
    grid: Mapping[str, list[Any]], settings: Callable[[list[str]], Cell]
) -> Iterator[tuple[Record, Cell]]:
    """Each combination's labels, and the `settings` that its flags give."""
    for key, values in grid.items():
        require(len({*map(_text, values)}) == len(values), f"grid.{key}", values, "all different")
    for chosen in product(*grid.values()):
        point = dict(zip(grid, chosen, strict=True))
        labels = {key: v if isinstance(v, int | float) else _text(v) for key, v in point.items()}
        yield labels, settings([f"--{key}={_text(value)}" for key, value in point.items()])


def run_name(labels: Record, seed: int) -> str:
    return "-".join([*(slug(*label) for label in labels.items()), f"seed{seed}"])


def slug(key: str, value: Any) -> str:
    """A piece of a file name. What had to be shortened or respelled gets a checksum."""
    text = f"{key.rpartition('.')[2]}={value}" if key not in ("", "arm", "problem") else str(value)
    safe = re.sub(r"[^\w.=+-]+|^\.", "_", text)[:40]
    return safe if safe == text else f"{safe}_{zlib.crc32(text.encode()):08x}"


def _text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value).replace("Infinity", ".inf")

"""Write text, JSON and CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np


def write_table(path: Path, table: Any) -> None:
    write_text(path, as_csv(table.items()))


def write_json(path: Path, data: dict[str, Any]) -> None:
    write_text(path, json.dumps(data, indent=1, ensure_ascii=False))


def write_text(path: Path, text: str) -> None:
    """Atomically, so that a reader or a crash never meets half a file."""
    partial = path.with_suffix(".partial")
    partial.write_text(text, encoding="utf-8")
    partial.replace(path)


def as_csv(columns: Iterable[tuple[Any, Any]]) -> str:
    """From names and arrays. Text that a spreadsheet would run gets a quote in front."""
    names, arrays = zip(*columns, strict=True)
    writer = csv.writer(text := io.StringIO(), lineterminator="\n")
    writer.writerow(map(_cell, names))
    writer.writerows(zip(*map(_cells, arrays), strict=True))
    return text.getvalue()


def _cells(array: Any) -> Iterable[Any]:
    """Whole columns of numbers need no look at each cell."""
    is_plain = isinstance(array, np.ndarray) and array.dtype == float and not np.isnan(array).any()
    return array.tolist() if is_plain else map(_cell, array.tolist())


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return re.sub(r"^(?=[-=+@\t\r])", "'", value)
    return "" if str(value) in ("nan", "<NA>") else value

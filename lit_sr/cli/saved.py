"""The commands that use a saved run: predict and export."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np

from lit_sr.config import NewData
from lit_sr.data.files import read_columns
from lit_sr.errors import InputError
from lit_sr.expression.formula import columns
from lit_sr.settings import resolve
from lit_sr.stored import load, run_folders
from lit_sr.tracking.saving import as_csv


@dataclass
class PredictConfig:
    """Write a saved law's value for each row of a file, as CSV.

    Args:
        index: A member of the front, counted from 0. By default the best formula.
        interval: Also write the bounds for the law's value at this level, such as 0.95.
    """

    data: NewData = field(default_factory=NewData)
    index: int | None = None
    interval: float | None = None


@dataclass
class ExportConfig:
    """Write a saved law in another language.

    Args:
        to: The language. Python's is a module that needs only numpy.
        index: A member of the front, counted from 0. By default the best formula.
    """

    to: Literal["latex", "python", "c"] = "latex"
    index: int | None = None


def predict(arguments: Sequence[str]) -> int:
    config, folder = _saved(PredictConfig, arguments, "predict")
    results = [*map(load, run_folders(folder))]
    used = {j for result in results for j in columns(result.formula(config.index))}
    inputs, units = results[0].columns, {k: v for r in results for k, v in r.units.items()}
    names = [inputs[j] for j in sorted(used)]
    values, notes = read_columns(config.data, names, units)
    rows = np.zeros((len(values), len(inputs)), order="F")
    rows[:, sorted(used)] = values

    written = [*zip(names, values.T, strict=True)]
    for result in results:
        if config.interval is not None:
            ends = (f"{result.target} " * (len(results) > 1) + end for end in ("low", "high"))
            written += zip(ends, result.interval(rows, config.index, config.interval), strict=True)
        written.append((result.target, result.predict(rows, config.index)))
    for note in notes:
        print(note, file=sys.stderr)
    sys.stdout.write(as_csv((f"{n} ({units[n]})" if n in units else n, v) for n, v in written))
    return 0


def export(arguments: Sequence[str]) -> int:
    config, folder = _saved(ExportConfig, arguments, "export")
    print(getattr(load(folder), config.to)(config.index).rstrip())
    return 0


def _saved[Settings](
    schema: type[Settings], arguments: Sequence[str], command: str
) -> tuple[Settings, Path]:
    """The first argument is a run folder, and the rest are settings."""
    has_folder = bool(arguments) and not arguments[0].startswith("-")
    config = resolve(schema, arguments[has_folder:], command=f"{command} FOLDER")
    if not has_folder:
        raise InputError(f"Name the run first: lit-sr {command} FOLDER [settings]")
    return config, Path(arguments[0]).expanduser()

"""From a file to the tables that the settings ask for, with a note on all that is left out."""

import gc
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path

import numpy as np

from lit_sr.config import DataConfig, NewData, listed
from lit_sr.data.grid import Grid
from lit_sr.data.table import MIN_ROWS, Table
from lit_sr.data.units import converted
from lit_sr.errors import InputError
from lit_sr.expression.formula import Array
from lit_sr.expression.programs import Indices, Mask

ERROR_BARS = re.compile(r"(?i)(^|[ _])(err(or)?|uncertainty|std(ev)?)($|[ _])|±")


def read_tables(config: DataConfig) -> tuple[list[Table], list[str]]:
    """A table for each target, and a note on each thing in the file that was left out."""
    if config.path is None:
        raise InputError("No data given. Pass --data.path FILE, --data.pmlb NAME or --config.")
    with _naming(config.path) as path:
        grid = Grid.of(path, config.sheet, least=2)
        return _tables(grid, config), [*dict.fromkeys(grid.notes)]


def read_columns(
    config: NewData, names: Sequence[str], units: Mapping[str, str]
) -> tuple[Array, list[str]]:
    """These columns of every row in these units, with NaN for an empty cell, and notes."""
    if config.path is None:
        raise InputError("No data given. Pass --data.path FILE.")
    with _naming(config.path) as path:
        grid = Grid.of(path, config.sheet, least=1)
        values, _ = grid.read(places := [*map(grid.find, names)])
        for column, j, name in zip(values.T, places, names, strict=True):
            if (unit := grid.units.get(grid.names[j])) and units.get(name, unit) != unit:
                column[:] = converted(column, unit, units[name], name)
                grid.notes.append(f'Converted "{name}" from {unit} to {units[name]}.')
        return values, grid.notes


@contextmanager
def _naming(path: str) -> Iterator[Path]:
    """Put the file's name in front of any error."""
    collecting = gc.isenabled()
    try:
        gc.disable()  # It would go through all the rows so far, again and again.
        yield Path(path).expanduser()
    except InputError as error:
        raise InputError(f"{path}{'' if str(error)[0] == ',' else ': '}{error}") from None
    finally:
        if collecting:
            gc.enable()


def _tables(grid: Grid, config: DataConfig) -> list[Table]:
    if config.sigma and config.weights:
        raise InputError("Give either data.sigma or data.weights, not both.")
    errors = [*map(grid.find, listed(config.sigma or config.weights))]
    inputs, targets = _choose(grid, config, errors)
    values, lines = grid.read(places := [*inputs, *targets, *errors])
    read, names = dict(zip(places, values.T, strict=True)), grid.names

    def table(target: int, error: int | None) -> Table:
        needed = [(j, read[j]) for j in (*inputs, target, error) if j is not None]
        kept = _complete(grid, needed, lines)
        X, y = np.reshape([read[j][kept] for j in inputs], (-1, kept.sum())).T, read[target][kept]
        own = tuple(names[j] for j in inputs)
        plain = Table(X, y, own, names[target], units=grid.units, labels=lines[kept])
        if error is None or config.weights:
            return plain if error is None else plain.with_errors(None, read[error][kept])
        units = (grid.units.get(names[j]) for j in (error, target))
        return plain.with_errors(_as_sigma(read[error][kept], y, *units))

    return [*map(table, targets, cycle(errors or [None]))]


def _complete(grid: Grid, columns: list[tuple[int, Array]], lines: Indices) -> Mask:
    """Which rows have a number in each of these columns."""
    empty = np.isnan([values for _, values in columns])
    complete = np.asarray(~empty.any(axis=0))
    if complete.all():
        return complete
    if complete.sum() < MIN_ROWS:
        emptiest = grid.names[columns[empty.sum(axis=1).argmax()][0]]
        raise InputError(
            f'Too few rows: {complete.sum()} have no empty cell, and column "{emptiest}" lacks the'
            " most. Fill it in, or leave it out with data.columns."
        )
    first = lines[complete.argmin()]
    grid.notes.append(
        f"Left out {(~complete).sum()} row(s) with an empty cell, from row {first} on."
    )
    return complete


def _as_sigma(values: Array, y: Array, unit: str | None, wanted: str | None) -> Array:
    """Error bars may be in another unit than the target, or in percent of it."""
    if unit in ("%", "percent") and unit != wanted:
        return values * np.abs(y) / 100
    if not unit or not wanted:
        return values
    return converted(values, unit, wanted, "sigma") - converted(0 * values, unit, wanted, "sigma")


def _choose(grid: Grid, config: DataConfig, taken: list[int]) -> tuple[list[int], list[int]]:
    """The places of the inputs and of the targets, among those not `taken` for errors."""
    names, numeric, notes, find = grid.names, grid.numeric, grid.notes, grid.find
    named = [j for j in [j for j in numeric if names[j]] or numeric if j not in taken] or numeric
    targets = [*map(find, listed(config.target) or [names[named[-1]]])]
    if len({*targets, *taken}) < len(targets) + len({*taken}):
        raise InputError("A column is named twice among the targets and their errors.")
    notes += (
        f'"{names[j]}" is read as data. If it holds error bars, name it in data.sigma.'
        for j in named
        if ERROR_BARS.search(names[j]) and not (taken or config.columns)
    )
    if config.columns is not None:
        inputs = list(dict.fromkeys(map(find, config.columns)))
        if both := [names[j] for j in targets if j in inputs]:
            raise InputError(f'"{both[0]}" is the target, so it cannot be in data.columns.')
        return inputs, targets
    for j, name in enumerate(names):
        if j not in (*named, *targets, *taken) and (name or j in numeric):
            notes.append(
                f'Left out "{name}": it holds no numbers.'
                if name
                else "Left out an unnamed column."
            )
    return [j for j in named if j not in targets], targets

"""Find the table in a file's rows, as people save them: its header, its columns and its numbers."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lit_sr.config import DataConfig, NewData, listed
from lit_sr.data.records import SAMPLE, Record, read_records
from lit_sr.data.table import MIN_ROWS, Table
from lit_sr.data.units import converted, split_unit
from lit_sr.errors import InputError
from lit_sr.expression.formula import Array
from lit_sr.expression.programs import Mask

MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
# What its writer meant as a number, whether or not it reads as one: 5%, $3, 12 kg, 1,200.5.
NUMERIC = re.compile(
    r"['$€£(<>~=\"]*[-+\u2212]?[$€£]?[.,]?\d[\d.,' \xa0\u202f]*([eEdD][-+]?\d+)?\D{0,6}"
)
COMMA_NUMBER = re.compile(r"[-+\u2212]?\d*,\d+([eE][-+]?\d+)?")
# Thousands that cannot be decimals: 1,234.5 and 1.234,5 and 1 234.
GROUPED = re.compile(
    r"[-+\u2212]?\d{1,3}(?:(?: \d{3})+(?:[.,]\d+)?"
    r"|(?P<mark>[.,])\d{3}(?:(?P=mark)\d{3})*(?!(?P=mark))[.,]\d+)"
)
TOTAL = re.compile(r"(?i)\s*((grand )?totals?|sum|mean|average)\s*:?\s*")
ERROR_BARS = re.compile(r"(?i)(^|[ _])(err(or)?|uncertainty|std(ev)?)($|[ _])|±")
THOUSANDS = re.compile(r"[-+\u2212]?[1-9]\d{0,2},\d{3}")


class _Grid(NamedTuple):
    """A file's named columns, and the rows below its header."""

    names: list[str]
    numeric: list[int]
    body: list[Record]
    delimiter: str
    notes: list[str]
    units: dict[str, str]

    @classmethod
    def of(cls, path: Path, sheet: str | None, least: int) -> "_Grid":
        """It must have at `least` that many columns of numbers."""
        records, delimiter, first = read_records(path, sheet)
        numeric = _numeric_columns(records, least)
        headers, body, notes = _header_and_body(records, numeric)
        while len(body) > 1 and any(map(TOTAL.fullmatch, body[-1].cells)):
            notes.append(f"Left out row {body.pop().line}: it sums up the others.")
        pairs = [split_unit(h) if j in numeric else (h, None) for j, h in enumerate(headers)]
        # Two columns that differ only in their units keep them in their names.
        counts = Counter(name for name, _ in pairs)
        names = [
            h if counts[name] > 1 else name for h, (name, _) in zip(headers, pairs, strict=True)
        ]
        units = {name: unit for name, (_, unit) in zip(names, pairs, strict=True) if unit}
        return cls(names, numeric, body, delimiter, [*first, *notes], units)

    def find(self, name: str) -> int:
        """By its name, with or without its unit."""
        names = self.names
        name = name if name in names else split_unit(name)[0]
        alike = [other for other in names if other.casefold() == name.strip().casefold()]
        name = alike[0] if len(alike) == 1 else name
        if name not in names:
            guess = get_close_matches(name, names, 1)
            hint = f' Did you mean "{guess[0]}"?' if guess else ""
            raise InputError(f'There is no column "{name}".{hint} It has: {", ".join(names[:50])}.')
        if names.count(name) > 1:
            raise InputError(f'Two columns are named "{name}". Rename one.')
        return names.index(name)

    def values(self, places: Sequence[int]) -> Array:
        """Those columns, with NaN for an empty cell."""
        cells = [[row[j] if j < len(row) else "" for _, row in self.body] for j in places]
        commas = _has_decimal_commas(cells, self.delimiter)
        pairs = zip(cells, places, strict=True)
        columns = [_numbers(column, self.names[j], self.body, commas) for column, j in pairs]
        return np.reshape(columns, (len(places), len(self.body))).T


def read_tables(config: DataConfig) -> tuple[list[Table], list[str]]:
    """A table for each target, and a note on each thing in the file that was left out."""
    if config.path is None:
        raise InputError("No data given. Pass --data.path FILE, --data.pmlb NAME or --config.")
    with _naming(config.path) as path:
        grid = _Grid.of(path, config.sheet, least=2)
        return _tables(grid, config), [*dict.fromkeys(grid.notes)]


def read_columns(
    config: NewData, names: Sequence[str], units: Mapping[str, str]
) -> tuple[Array, list[str]]:
    """These columns of every row in these units, with NaN for an empty cell, and notes."""
    if config.path is None:
        raise InputError("No data given. Pass --data.path FILE.")
    with _naming(config.path) as path:
        grid = _Grid.of(path, config.sheet, least=1)
        values = grid.values(places := [*map(grid.find, names)])
        for column, j, name in zip(values.T, places, names, strict=True):
            if (unit := grid.units.get(grid.names[j])) and units.get(name, unit) != unit:
                column[:] = converted(column, unit, units[name], name)
                grid.notes.append(f'Converted "{name}" from {unit} to {units[name]}.')
        return values, grid.notes


@contextmanager
def _naming(path: str) -> Iterator[Path]:
    """Put the file's name in front of any error."""
    try:
        yield Path(path).expanduser()
    except InputError as error:
        raise InputError(f"{path}{'' if str(error)[0] == ',' else ': '}{error}") from None


def _tables(grid: _Grid, config: DataConfig) -> list[Table]:
    kind, given = ("sigma", config.sigma) if config.sigma else ("sample_weight", config.weights)
    if config.sigma and config.weights:
        raise InputError("Give either data.sigma or data.weights, not both.")
    errors = [*map(grid.find, listed(given))]
    inputs, targets = _choose(grid, config, errors)
    values = grid.values([*inputs, *targets, *errors])
    X, ys, extra = np.split(values, [len(inputs), len(inputs) + len(targets)], axis=1)
    lines, tables = np.array([record.line for record in grid.body]), []
    for k, target in enumerate(targets):
        error = extra[:, k % len(errors)] if errors else None
        used = [*zip(inputs, X.T, strict=True), (target, ys[:, k])]
        kept = _complete(grid, used if error is None else [*used, (errors[k % len(errors)], error)])
        names = tuple(grid.names[j] for j in inputs)
        table = Table(
            X[kept], ys[kept, k], names, grid.names[target], units=grid.units, labels=lines[kept]
        )
        if error is not None:
            own, wanted = (grid.units.get(grid.names[j]) for j in (errors[k % len(errors)], target))
            error = error[kept] if kind != "sigma" else _as_sigma(error[kept], own, wanted, table.y)
            table = table.with_errors(**{kind: error})
        tables.append(table)
    return tables


def _complete(grid: _Grid, columns: list[tuple[int, Array]]) -> Mask:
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
    first = grid.body[int(complete.argmin())].line
    grid.notes.append(
        f"Left out {(~complete).sum()} row(s) with an empty cell, from row {first} on."
    )
    return complete


def _as_sigma(values: Array, unit: str | None, wanted: str | None, y: Array) -> Array:
    """Error bars may be in another unit than the target, or in percent of it."""
    if unit in ("%", "percent") and unit != wanted:
        return values * np.abs(y) / 100
    if not unit or not wanted:
        return values
    return converted(values, unit, wanted, "sigma") - converted(0 * values, unit, wanted, "sigma")


def _is_comment(record: Record) -> bool:
    return record.cells[0].startswith("#") and record.cells[0].lower() not in MISSING


def _is_numeric(cell: str) -> bool:
    return bool(NUMERIC.fullmatch(cell.strip()[:100]))


def _numeric_columns(records: list[Record], least: int) -> list[int]:
    """The columns where at least half of the filled cells are meant as numbers."""
    spread = records[:: max(1, len(records) // SAMPLE)]
    rows = [r.cells for r in spread if not _is_comment(r) and any(map(_is_numeric, r.cells))]
    numeric = []
    for j in range(max(map(len, rows), default=0)):
        filled = [row[j] for row in rows if j < len(row) and row[j].strip().lower() not in MISSING]
        if filled and 2 * sum(map(_is_numeric, filled)) >= len(filled):
            numeric.append(j)
    if len(numeric) < least:
        raise InputError(
            f"Found {len(numeric)} column(s) of numbers in {len(rows)} row(s). A law needs an input"
            f" and a target, separated by commas, semicolons, tabs or spaces, in {MIN_ROWS} rows or"
            " more."
        )
    return numeric


def _header_and_body(
    records: list[Record], numeric: list[int]
) -> tuple[list[str], list[Record], list[str]]:
    """The header is the fullest row above the numbers. It may be written as a comment."""

    def is_data(record: Record) -> bool:
        numbers = sum(j < len(record.cells) and _is_numeric(record.cells[j]) for j in numeric)
        return 2 * numbers >= len(numeric) and not _is_comment(record)

    start = next((i for i, record in enumerate(records) if is_data(record)), 0)
    body = [record for record in records[start:] if not _is_comment(record)]
    width = max(len(record.cells) for record in body[:SAMPLE])
    headers = [
        r.cells for r in records[:start] if not _is_comment(r) and len(r.cells) > numeric[-2:][0]
    ]
    if not headers and start and _is_comment(records[start - 1]):
        first, *others = records[start - 1].cells
        uncommented = [*filter(None, [first.lstrip("# ")]), *others]
        headers = [uncommented] if len(uncommented) == width else []
    if not headers or len(max(headers, key=len)) < min(2, width):
        names = [*(f"x{j}" for j in range(width - 1)), "y"]
        return names, body, [f"There is no header, so the columns are {', '.join(names)}."]

    header = max(headers, key=lambda cells: sum(bool(cell.strip()) for cell in cells))
    if long := next((record for record in body if len(record.cells) > len(header)), None):
        raise InputError(
            f", row {long.line}: it has {len(long.cells)} cells, and the header {len(header)}."
            " Name every column, and quote any cell that holds the delimiter."
        )
    names, below = [" ".join(cell.split()) for cell in header], headers[headers.index(header) + 1 :]
    with_units = next(filter(None, (_with_units(names, row, numeric) for row in below)), None)
    skipped = start - 1 - bool(with_units)
    return (
        with_units or names,
        body,
        [f"Skipped {skipped} other row(s) above the numbers."] * (skipped > 0),
    )


def _with_units(names: list[str], row: list[str], numeric: list[int]) -> list[str] | None:
    """If most of what a row below the header has over the numbers are units, as `name (unit)`."""
    cells = {j: re.sub(r"^[(\[](.*)[)\]]$", r"\1", row[j].strip()) for j in numeric if j < len(row)}
    given = {j: f"{names[j]} ({c})" for j, c in cells.items() if c and j < len(names) and c != "-"}
    read = {j: header for j, header in given.items() if split_unit(header)[1]}
    read |= {j: names[j] for j in given if split_unit(names[j])[1]}
    return (
        [read.get(j, name) for j, name in enumerate(names)] if 2 * len(read) > len(given) else None
    )


def _choose(grid: _Grid, config: DataConfig, taken: list[int]) -> tuple[list[int], list[int]]:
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


def _has_decimal_commas(columns: Sequence[list[str]], delimiter: str) -> bool:
    """1,234 alone could be either, unless semicolons show that commas were kept for decimals."""
    commas = [
        c for cells in columns for c in map(str.strip, cells[:SAMPLE]) if COMMA_NUMBER.fullmatch(c)
    ]
    return any(delimiter == ";" or not THOUSANDS.fullmatch(cell) for cell in commas)


def _numbers(cells: list[str], name: str, body: list[Record], decimal_comma: bool) -> Array:
    """NaN stands for an empty cell."""
    with suppress(ValueError):  # Most columns are plain, and this is ten times as fast.
        if not decimal_comma and not np.isinf(values := np.array(cells, np.float64)).any():
            return values
    spelling = str.maketrans({"\u2212": "-"} | ({",": ".", ".": "?"} if decimal_comma else {}))
    values = np.full(len(cells), np.nan)
    for row, cell in enumerate(cells):
        if (plain := unicodedata.normalize("NFKC", cell).strip()).lower() in MISSING:
            continue
        if grouped := GROUPED.fullmatch(plain):
            plain = plain.replace(grouped["mark"] or " ", "").replace(".", ",")
            plain = plain if decimal_comma else plain.replace(",", ".")
        with suppress(ValueError):
            values[row] = float(plain.translate(spelling))
        if not math.isfinite(values[row]):
            mixed = " in a file with decimal commas" if decimal_comma and "." in cell else ""
            raise InputError(
                f', row {body[row].line}: "{cell.strip()[:40]}" in column "{name}" is not a'
                f" {'finite ' * math.isinf(values[row])}number{mixed}. Fix the cell or empty it."
            )
    return values

"""Read a table from a delimited text file, as people save them."""

import csv
import io
import math
import re
from collections.abc import Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import charset_normalizer
import clevercsv
import numpy as np

from lit_sr.config import DataConfig
from lit_sr.data.table import MIN_ROWS, Table
from lit_sr.errors import InputError
from lit_sr.expression.formula import Array

SAMPLE = 200  # Rows that decide the layout.
MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-"}
# What its writer meant as a number, whether or not it reads as one: 5%, $3, 12 kg, 1,200.5.
NUMERIC = re.compile(
    r"['$€£(<>~=\"]*[-+\u2212]?[$€£]?[.,]?\d[\d.,' \xa0\u202f]*([eEdD][-+]?\d+)?\D{0,6}"
)
COMMA_NUMBER = re.compile(r"[-+\u2212]?\d*,\d+([eE][-+]?\d+)?")
THOUSANDS = re.compile(r"[-+\u2212]?[1-9]\d{0,2},\d{3}")


class Record(NamedTuple):
    line: int
    cells: list[str]


def read_table(config: DataConfig) -> tuple[Table, list[str]]:
    """The table, and a note on each thing in the file that was left out of it."""
    if config.path is None:
        raise InputError("No data given. Pass --data.path FILE, --data.pmlb NAME or --config.")
    try:
        return _read(Path(config.path).expanduser(), config)
    except InputError as error:
        raise InputError(f"{config.path}{'' if str(error)[0] == ',' else ': '}{error}") from None


def _read(path: Path, config: DataConfig) -> tuple[Table, list[str]]:
    records, delimiter = _records(_text(path))
    numeric = _numeric_columns(records)
    names, body, notes = _header_and_body(records, numeric)
    inputs, target = _choose(names, numeric, config, notes)

    cells = {j: [row[j] if j < len(row) else "" for _, row in body] for j in (*inputs, target)}
    decimal_comma = _has_decimal_commas(list(cells.values()), delimiter)
    values = np.column_stack([_numbers(cells[j], names[j], body, decimal_comma) for j in cells])
    complete = ~np.isnan(values).any(axis=1)
    if not complete.all() and complete.sum() < MIN_ROWS:
        emptiest = names[list(cells)[np.isnan(values).sum(axis=0).argmax()]]
        raise InputError(
            f'Too few rows: {complete.sum()} have no empty cell, and column "{emptiest}" lacks the'
            " most. Fill it in, or leave it out with data.columns."
        )
    if not complete.all():
        first = body[int(complete.argmin())].line
        notes.append(
            f"Left out {(~complete).sum()} row(s) with an empty cell, from row {first} on."
        )
    values = values[complete]
    return Table(
        values[:, :-1], values[:, -1], tuple(names[j] for j in inputs), names[target]
    ), notes


def _text(path: Path) -> str:
    try:
        decoded = charset_normalizer.from_path(path).best()
    except OSError as error:
        raise InputError(f"{error.strerror}. Check data.path.") from None
    if decoded is None or "\0" in str(decoded):
        raise InputError("This is not a text file. Save it as CSV.")
    return str(decoded)


def _records(text: str) -> tuple[list[Record], str]:
    """The rows that are not blank, without their trailing empty cells, and the delimiter."""
    lines = io.StringIO(text.lstrip("\ufeff"), newline=None).readlines()
    # Titles are at the top and notes at the bottom, so the middle shows the dialect best.
    filled = [line.strip(" \n") for line in lines[: 2 * SAMPLE] if re.match(r"[^#]*?\d", line)]
    middle = re.sub(" +", " ", "\n".join(filled[len(filled) // 3 :][:30]))
    dialect = clevercsv.Sniffer().sniff(re.sub(" ?([,;\t|]) ?", r"\1", middle), list(",;\t| "))
    delimiter = (dialect and dialect.delimiter) or ","
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    records = []
    try:
        for cells in reader:
            while cells and not cells[-1].strip():
                cells.pop()
            if cells:
                records.append(Record(reader.line_num, cells))
    except csv.Error as error:
        raise InputError(f", row {reader.line_num}: {error}. Check the quotes.") from None
    return records, delimiter


def _is_comment(record: Record) -> bool:
    return record.cells[0].startswith("#") and record.cells[0].lower() not in MISSING


def _is_numeric(cell: str) -> bool:
    return bool(NUMERIC.fullmatch(cell.strip()[:100]))


def _numeric_columns(records: list[Record]) -> list[int]:
    """The columns where at least half of the filled cells are meant as numbers."""
    spread = records[:: max(1, len(records) // SAMPLE)]
    rows = [r.cells for r in spread if not _is_comment(r) and any(map(_is_numeric, r.cells))]
    numeric = []
    for j in range(max(map(len, rows), default=0)):
        filled = [row[j] for row in rows if j < len(row) and row[j].strip().lower() not in MISSING]
        if filled and 2 * sum(map(_is_numeric, filled)) >= len(filled):
            numeric.append(j)
    if len(numeric) < 2:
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
        r.cells for r in records[:start] if not _is_comment(r) and len(r.cells) > numeric[-2]
    ]
    if not headers and start and _is_comment(records[start - 1]):
        first, *others = records[start - 1].cells
        uncommented = [*filter(None, [first.lstrip("# ")]), *others]
        headers = [uncommented] if len(uncommented) == width else []
    if not headers or len(max(headers, key=len)) < 2:
        names = [*(f"x{j}" for j in range(width - 1)), "y"]
        return names, body, [f"There is no header, so the columns are {', '.join(names)}."]

    header = max(headers, key=lambda cells: sum(bool(cell.strip()) for cell in cells))
    if long := next((record for record in body if len(record.cells) > len(header)), None):
        raise InputError(
            f", row {long.line}: it has {len(long.cells)} cells, and the header {len(header)}."
            " Name every column, and quote any cell that holds the delimiter."
        )
    notes = [f"Skipped {start - 1} other row(s) above the numbers."] if start > 1 else []
    return [" ".join(cell.split()) for cell in header], body, notes


def _choose(
    names: list[str], numeric: list[int], config: DataConfig, notes: list[str]
) -> tuple[list[int], int]:
    """The places of the inputs and of the target."""

    def find(name: str) -> int:
        alike = [other for other in names if other.casefold() == name.strip().casefold()]
        name = alike[0] if len(alike) == 1 else name
        if name not in names:
            guess = get_close_matches(name, names, 1)
            hint = f' Did you mean "{guess[0]}"?' if guess else ""
            raise InputError(f'There is no column "{name}".{hint} It has: {", ".join(names[:50])}.')
        if names.count(name) > 1:
            raise InputError(f'Two columns are named "{name}". Rename one.')
        return names.index(name)

    named = [j for j in numeric if names[j]] or numeric
    target = find(names[named[-1]] if config.target is None else config.target)
    if config.columns is not None:
        if target in (inputs := list(dict.fromkeys(map(find, config.columns)))):
            raise InputError(f'"{names[target]}" is the target, so it cannot be in data.columns.')
        return inputs, target
    for j, name in enumerate(names):
        if j not in named and j != target and (name or j in numeric):
            notes.append(
                f'Left out "{name}": it holds no numbers.'
                if name
                else "Left out an unnamed column."
            )
    return [j for j in named if j != target], target


def _has_decimal_commas(columns: Sequence[list[str]], delimiter: str) -> bool:
    """1,234 alone could be either, unless semicolons show that commas were kept for decimals."""
    commas = [
        c for cells in columns for c in map(str.strip, cells[:SAMPLE]) if COMMA_NUMBER.fullmatch(c)
    ]
    return any(delimiter == ";" or not THOUSANDS.fullmatch(cell) for cell in commas)


def _numbers(cells: list[str], name: str, body: list[Record], decimal_comma: bool) -> Array:
    """NaN stands for an empty cell."""
    spelling = str.maketrans({"\u2212": "-"} | ({",": ".", ".": "?"} if decimal_comma else {}))
    values = np.full(len(cells), np.nan)
    for row, cell in enumerate(cells):
        try:
            values[row] = value = float(cell.translate(spelling))
            if not math.isinf(value):
                continue
        except ValueError:
            if cell.strip().lower() in MISSING:
                continue
        mixed = " in a file with decimal commas" if decimal_comma and "." in cell else ""
        raise InputError(
            f', row {body[row].line}: "{cell.strip()[:40]}" in column "{name}" is not a'
            f" {'finite ' * math.isinf(values[row])}number{mixed}. Fix the cell or empty it."
        )
    return values

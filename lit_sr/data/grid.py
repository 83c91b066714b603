"""Find the table among a file's rows: its header, its units, and its columns of numbers."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lit_sr.data.cells import MISSING, has_decimal_commas, is_numeric, numbers, plain_columns
from lit_sr.data.records import SAMPLE, Record, Records, read_records
from lit_sr.data.table import MIN_ROWS
from lit_sr.data.units import split_unit
from lit_sr.errors import InputError
from lit_sr.expression.formula import Array
from lit_sr.expression.programs import Indices

TOTAL = re.compile(r"(?i)\s*((grand )?totals?|sum|mean|average)\s*:?\s*")


class Grid(NamedTuple):
    """A file's named columns, and the rows below its header, or a sample of them if it is long."""

    names: list[str]
    numeric: list[int]
    body: list[Record]
    records: Records
    notes: list[str]
    units: dict[str, str]

    @classmethod
    def of(cls, path: Path, sheet: str | None, least: int) -> Grid:
        """It must have at `least` that many columns of numbers."""
        records = read_records(path, sheet)
        if not records.lines:
            return cls._among(records, least)
        with suppress(InputError):  # A sample may lack the header, so it is no ground to refuse.
            grid = cls._among(records, least)
            if records.has_both_ends(grid.body[0], grid.body[-1]):
                return grid
        return cls._among(records.whole(), least)

    @classmethod
    def _among(cls, records: Records, least: int) -> Grid:
        numeric = _numeric_columns(records.rows, least)
        headers, body, notes = _header_and_body(records.rows, numeric)
        _require_names(body, len(headers))
        while len(body) > 1 and any(map(TOTAL.fullmatch, body[-1].cells)):
            notes.append(f"Left out row {body.pop().line}: it sums up the others.")
        pairs = [split_unit(h) if j in numeric else (h, None) for j, h in enumerate(headers)]
        # Two columns that differ only in their units keep them in their names.
        counts = Counter(name for name, _ in pairs)
        names = [
            h if counts[name] > 1 else name for h, (name, _) in zip(headers, pairs, strict=True)
        ]
        units = {name: unit for name, (_, unit) in zip(names, pairs, strict=True) if unit}
        return cls(names, numeric, body, records, [*records.notes, *notes], units)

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

    def read(self, places: Sequence[int]) -> tuple[Array, Indices]:
        """Those columns of all the rows, with NaN for an empty cell, and each row's line."""
        body, delimiter, width = self.body, self.records.delimiter, len(self.names)
        first, last = body[0].line, body[-1].line
        if lines := self.records.lines[first - 1 : last]:
            if (plain := plain_columns(lines, delimiter, width, places)) is not None:
                return plain, np.arange(first, last + 1)
            rows = self.records.whole().rows
            body = [row for row in rows if first <= row.line <= last and not _is_comment(row)]
            _require_names(body, width)
        cells = [[row[j] if j < len(row) else "" for _, row in body] for j in places]
        commas = has_decimal_commas(cells, delimiter)
        pairs = zip(cells, places, strict=True)
        columns = [numbers(column, self.names[j], body, commas) for column, j in pairs]
        return np.reshape(columns, (len(places), len(body))).T, np.array([row.line for row in body])


def _is_comment(record: Record) -> bool:
    return record.cells[0].startswith("#") and record.cells[0].lower() not in MISSING


def _numeric_columns(records: list[Record], least: int) -> list[int]:
    """The columns where at least half of the filled cells are meant as numbers."""
    spread = records[:: max(1, len(records) // SAMPLE)]
    rows = [r.cells for r in spread if not _is_comment(r) and any(map(is_numeric, r.cells))]
    numeric = []
    for j in range(max(map(len, rows), default=0)):
        filled = [row[j] for row in rows if j < len(row) and row[j].strip().lower() not in MISSING]
        if filled and 2 * sum(map(is_numeric, filled)) >= len(filled):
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
        filled = sum(j < len(record.cells) and is_numeric(record.cells[j]) for j in numeric)
        return 2 * filled >= len(numeric) and not _is_comment(record)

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
    names, below = [" ".join(cell.split()) for cell in header], headers[headers.index(header) + 1 :]
    with_units = next(filter(None, (_with_units(names, row, numeric) for row in below)), None)
    skipped = start - 1 - bool(with_units)
    return (
        with_units or names,
        body,
        [f"Skipped {skipped} other row(s) above the numbers."] * (skipped > 0),
    )


def _require_names(body: list[Record], width: int) -> None:
    if long := next((record for record in body if len(record.cells) > width), None):
        raise InputError(
            f", row {long.line}: it has {len(long.cells)} cells, and the header {width}."
            " Name every column, and quote any cell that holds the delimiter."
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

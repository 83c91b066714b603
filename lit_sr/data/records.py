"""A file's rows as cells of text, from delimited text, gzipped or not, or from a workbook."""

import csv
import gzip
import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import charset_normalizer
import clevercsv

from lit_sr.errors import InputError

SAMPLE = 200  # Rows that decide the layout.
LONG = 10_000  # Lines. A longer text is laid out from its two ends and a spread of the rest.
NUMBER = re.compile(r"-?\d+([.,]\d+)?(e[-+]?\d+)?")
MAX_BYTES = 2**30  # Once unpacked.


class Record(NamedTuple):
    line: int
    cells: list[str]


class Records(NamedTuple):
    """The rows that are not blank, without their trailing empty cells.

    Attributes:
        lines: All of a long text, if `rows` are only a sample of it.
    """

    rows: list[Record]
    delimiter: str = ","
    notes: tuple[str, ...] = ()
    lines: Sequence[str] = ()

    def whole(self) -> Records:
        """All the rows that these are a sample of."""
        return _split(self.lines, range(len(self.lines)), self.delimiter)

    def has_both_ends(self, first: Record, last: Record) -> bool:
        """Whether every row above the first and below the last is in the sample."""
        return first.line <= SAMPLE and last.line > len(self.lines) - SAMPLE


def read_records(path: Path, sheet: str | None) -> Records:
    try:
        if path.suffix.lower() in (".xlsx", ".xlsm"):
            return _workbook(path, sheet)
        return _delimited(_lines(path))
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{getattr(error, 'strerror', None) or error}. Check data.path.") from None


def _within_limit(size: int) -> None:
    if size > MAX_BYTES:
        raise InputError(f"It holds more than {MAX_BYTES >> 30} GiB. Take a sample of its rows.")


def _lines(path: Path) -> list[str]:
    _within_limit(path.stat().st_size)
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
        _within_limit(len(content := file.read(MAX_BYTES + 1)))
    decoded = charset_normalizer.from_bytes(content).best()
    lines = io.TextIOWrapper(io.BytesIO(content), decoded.encoding).readlines() if decoded else []
    if decoded is None or any("\0" in line for line in lines):
        raise InputError("This is not a text file. Save it as CSV or xlsx.")
    lines[:1] = (line.lstrip("\ufeff") for line in lines[:1])
    return lines


def _delimited(lines: list[str]) -> Records:
    # Titles are at the top and notes at the bottom, so the middle shows the dialect best.
    filled = [line.strip(" \n") for line in lines[: 2 * SAMPLE] if re.match(r"[^#]*?\d", line)]
    middle = re.sub(" +", " ", "\n".join(filled[len(filled) // 3 :][:30]))
    dialect = clevercsv.Sniffer().sniff(re.sub(" ?([,;\t|]) ?", r"\1", middle), list(",;\t| "))
    delimiter = (dialect and dialect.delimiter) or ","
    every = range(len(lines))
    if len(lines) <= LONG or any(line.count('"') % 2 for line in lines):  # A cell may span lines.
        return _split(lines, every, delimiter)
    sample = {*every[:SAMPLE], *every[:: len(lines) // (10 * SAMPLE)], *every[-SAMPLE:]}
    return _split(lines, sorted(sample), delimiter)._replace(lines=lines)


def _split(lines: Sequence[str], chosen: Sequence[int], delimiter: str) -> Records:
    reader = csv.reader((lines[i] for i in chosen), delimiter=delimiter, skipinitialspace=True)

    def row() -> int:
        return chosen[reader.line_num - 1] + 1

    try:
        rows = _filled((row(), cells) for cells in reader)
    except csv.Error as error:
        raise InputError(f", row {row()}: {error}. Check the quotes.") from None
    for end, cells in rows[-1:]:  # csv lets a quote that is left open take in all the rows below.
        if (below := cells[-1][:-1].count("\n")) and '"' not in lines[end - 1]:
            raise InputError(f", row {end - below}: a quote is never closed.")
    return Records(rows, delimiter)


def _workbook(path: Path, wanted: str | None) -> Records:
    """That sheet, or the first visible one with at least two rows that hold numbers."""
    import openpyxl  # Only workbooks wait for it.

    try:
        with zipfile.ZipFile(path) as archive:
            _within_limit(sum(member.file_size for member in archive.infolist()))
        book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    except zipfile.BadZipFile, KeyError, SyntaxError:
        raise InputError("This is not an xlsx workbook. Save it as one, or as CSV.") from None
    with closing(book):
        names = [sheet.title for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if wanted is not None and wanted not in book.sheetnames:
            raise InputError(f'There is no sheet "{wanted}". It has: {", ".join(names)}.')
        for name in names if wanted is None else [wanted]:
            book[name].reset_dimensions()  # Some writers state them wrongly.
            rows = enumerate(book[name].iter_rows(values_only=True), 1)
            found = _filled(
                (line, ["" if v is None else str(v) for v in row]) for line, row in rows
            )
            numeric = sum(any(map(NUMBER.fullmatch, row.cells)) for row in found[:SAMPLE])
            if numeric > 1 or wanted or len(names) == 1:
                note = f'Read the sheet "{name}". data.sheet chooses another: {", ".join(names)}.'
                return Records(found, notes=(note,) * (wanted is None and len(names) > 1))
    raise InputError("No sheet holds a table of numbers.")


def _filled(rows: Iterable[tuple[int, list[str]]]) -> list[Record]:
    records = []
    for line, cells in rows:
        while cells and not cells[-1].strip():
            cells.pop()
        if cells:
            records.append(Record(line, cells))
    return records

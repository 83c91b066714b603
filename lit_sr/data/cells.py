"""Numbers as people write them in cells."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from lit_sr.data.records import SAMPLE, Record
from lit_sr.errors import InputError
from lit_sr.expression.formula import Array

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
# Full-width forms and fixed spaces. Unicode's own normalisation would also turn 10² into 102.
NARROW = {0xFEE0 + code: code for code in range(0x21, 0x7F)}
NARROW |= dict.fromkeys(map(ord, "\xa0\u2009\u202f"), ord(" "))
THOUSANDS = re.compile(r"[-+\u2212]?[1-9]\d{0,2},\d{3}")


def is_numeric(cell: str) -> bool:
    return bool(NUMERIC.fullmatch(cell.strip()[:100]))


def has_decimal_commas(columns: Sequence[list[str]], delimiter: str) -> bool:
    """1,234 alone could be either, unless semicolons show that commas were kept for decimals."""
    commas = [
        c for cells in columns for c in map(str.strip, cells[:SAMPLE]) if COMMA_NUMBER.fullmatch(c)
    ]
    return any(delimiter == ";" or not THOUSANDS.fullmatch(cell) for cell in commas)


def plain_columns(
    lines: Sequence[str], delimiter: str, width: int, places: Sequence[int]
) -> Array | None:
    """Without a loop in Python, if every line is a row with a plain number in each of them."""
    if any("#" in line for line in lines):
        return None
    fields = [(str(j), float if j in places else "U1") for j in range(width)]
    try:
        rows = np.loadtxt(lines, fields, None, delimiter.strip(" ") or None, ndmin=1, quotechar='"')
    except ValueError:
        return None
    values = np.reshape([rows[str(j)] for j in places], (len(places), len(rows))).T
    return values if len(rows) == len(lines) and not np.isinf(values).any() else None


def numbers(cells: list[str], name: str, body: list[Record], decimal_comma: bool) -> Array:
    """NaN stands for an empty cell."""
    with suppress(ValueError):  # Most columns are plain, and need no loop in Python.
        if not decimal_comma and not np.isinf(values := np.array(cells, np.float64)).any():
            return values
    spelling = str.maketrans({"\u2212": "-"} | ({",": ".", ".": "?"} if decimal_comma else {}))
    values = np.full(len(cells), np.nan)
    for row, cell in enumerate(cells):
        if (plain := cell.translate(NARROW).strip()).lower() in MISSING:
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

"""A long file is laid out from a sample and read by numpy. That must change nothing."""

from pathlib import Path

import numpy as np
import pytest

from lit_sr import InputError
from lit_sr.config import DataConfig
from lit_sr.data import grid, records
from lit_sr.data.files import read_tables

ROWS = records.LONG + 500
VALUES = np.random.default_rng(0).normal(size=(ROWS, 2))
BODY = [f"mon,{a},{y}\n" for a, y in VALUES]
HEADER = "day,a,y\n"
ODD = [
    "\n",
    ",,\n",
    "#mon,1,2\n",
    "mon,1,2#3\n",
    "mon,,2\n",
    "mon,nan,2\n",
    "mon,1\n",
    "mon,1,2,3\n",
    "mon,1,inf\n",
    "mon,1,low\n",
    '"mon, late","1",2\n',
    'mon,"1,5",2\n',
    '"mon\n3,4,5,6",1,2\n',
    "Total,1,2\n",
]


def outcome(lines):
    Path("lab.csv").write_text("".join(lines))
    try:
        [table], notes = read_tables(DataConfig("lab.csv"))
    except InputError as error:
        return str(error)
    return table.names, table.X.tolist(), table.y.tolist(), table.labels.tolist(), notes


@pytest.fixture
def assert_as_if_short(monkeypatch):
    def check(lines):
        found = outcome(lines)
        monkeypatch.setattr(records, "LONG", np.inf)
        assert found == outcome(lines)

    return check


@pytest.mark.parametrize("delimiter", [",", ";", "\t", "   "])
def test_plain_numbers_need_no_look_at_each_cell(delimiter, monkeypatch):
    monkeypatch.delattr(grid, "numbers")
    _, X, y, lines, _ = outcome(line.replace(",", delimiter) for line in [HEADER, *BODY])
    np.testing.assert_array_equal(np.column_stack([X, y]), VALUES)
    assert lines == [*range(2, ROWS + 2)]


@pytest.mark.parametrize("place", [3, ROWS // 2 + 1, ROWS])
@pytest.mark.parametrize("line", ODD)
def test_an_odd_line_anywhere(line, place, assert_as_if_short):
    assert_as_if_short([HEADER, *BODY[:place], line, *BODY[place:]])


@pytest.mark.parametrize(
    ("above", "below"), [(["set,up\n"] * 501, []), ([], [",,\n"] * 501), ([], ["# end\n"] * 501)]
)
def test_a_table_that_is_far_from_an_end(above, below, assert_as_if_short):
    assert_as_if_short([*above, HEADER, *BODY, *below])

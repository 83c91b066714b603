import gzip
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lit_sr import InputError
from lit_sr.config import DataConfig, NewData
from lit_sr.data.files import read_columns, read_tables

VALUES = np.array([[1.5, -2, 3e-5], [2.25, 4, 6], [3, 0.125, 9], [4, 8, 12.5], [5.5, 10, 1500]])
CLEAN = "a,θ,y\n1.5,-2,3e-5\n2.25,4,6\n3,0.125,9\n4,8,12.5\n5.5,10,1500\n"


def read_table(config):
    [table], notes = read_tables(config)
    return table, notes


def read(content, **settings):
    Path("lab.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(DataConfig("lab.csv", **settings))


SAME = {
    "clean": CLEAN,
    "windows": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": CLEAN.replace(",", "\t").encode("utf-16"),
    "decimal commas": CLEAN.replace(",", ";").replace(".", ","),
    "aligned": CLEAN.replace(",", "    ").replace("\n", "\n  "),
    "spaces after commas": CLEAN.replace(",", ", "),
    "trailing commas": CLEAN.replace("\n", ",\n"),
    "title": "Run 7,,\n\n" + CLEAN,
    "comments and blanks": "# 3 columns, 5 rows\n" + CLEAN.replace("\n3,", "\n\n# gap\n,,\n3,"),
    "commented header": "# " + CLEAN.replace(",", " "),
    "units row": CLEAN.replace("y\n", "y\nm,rad,s\n"),
    "typeset minus": CLEAN.replace("-2", "\u22122"),
    "row with a gap": CLEAN + "7,,8\n9,NaN,1\n",
    "a note of two lines": CLEAN.replace("y", "y,note").replace("1500", '1500,"at\nnight"'),
    "index": "".join(f"{i or ''},{line}\n" for i, line in enumerate(CLEAN.splitlines())),
    "labels": "".join(
        f'{line},"note, {"abcdef"[i]}"\n' for i, line in enumerate(CLEAN.splitlines())
    ),
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_a_file_as_people_save_it_reads_like_a_clean_one(content):
    table, _ = read(content)
    assert (table.names, table.target) == (("a", "θ"), "y")
    np.testing.assert_array_equal(np.column_stack([table.X, table.y]), VALUES)


def test_a_file_without_a_header_loses_no_row():
    table, _ = read(CLEAN.split("\n", 1)[1])
    np.testing.assert_array_equal(table.y, VALUES[:, 2])


def test_what_is_left_out_is_said():
    assert read(SAME["row with a gap"])[1] == [
        "Left out 2 row(s) with an empty cell, from row 7 on."
    ]
    assert read(SAME["labels"])[1] == ['Left out "note, a": it holds no numbers.']


def test_columns_can_be_chosen():
    table, _ = read(CLEAN.replace("4,6", "oops,6"), target="A", columns=["y"])
    np.testing.assert_array_equal(np.column_stack([table.y, table.X]), VALUES[:, [0, 2]])


@pytest.mark.parametrize(
    ("content", "settings", "message"),
    [
        (
            CLEAN.replace("0.125", "n/a?"),
            {},
            r'lab.csv, row 4: "n/a\?" in column "θ" is not a number',
        ),
        (CLEAN.replace("3e-5", "low"), {}, 'row 2: "low" in column "y"'),
        (CLEAN.replace("12.5", "inf"), {}, "row 5: .* not a finite number"),
        (CLEAN.replace("1500", '"1,500"'), {}, 'row 6: "1,500"'),
        (CLEAN.replace("1500", "1,500"), {}, "row 6: it has 4 cells"),
        (CLEAN.replace("\n", "%\n"), {}, 'row 2: "3e-5%"'),
        (SAME["decimal commas"].replace("1500", "1.500"), {}, "in a file with decimal commas"),
        (CLEAN.replace("12.5", '"12.5'), {}, "row 5: a quote is never closed"),
        (CLEAN.replace("θ", "a"), {}, 'Two columns are named "a"'),
        (CLEAN.replace("y", "period"), {"target": "peroid"}, 'Did you mean "period"'),
        ("a,y\n1,2\n2,4\n", {}, "Too few rows"),
        ("", {}, "Found 0 column"),
        (bytes(range(256)), {}, "not a text file"),
    ],
)
def test_a_fault_is_named_with_its_place(content, settings, message):
    with pytest.raises(InputError, match=message):
        read(content, **settings)


def test_a_gzipped_file_and_a_workbook_read_like_text():
    frame = pd.DataFrame({"a": [1, 2.5, 1e-30, 4], "note": list("wxyz"), "b": [0.1, 1 / 3, 7, 8]})
    frame.to_csv("lab.csv.gz", index=False)
    with pd.ExcelWriter("lab.xlsx") as book:
        pd.DataFrame({"about": ["A pendulum"]}).to_excel(book, sheet_name="Notes", index=False)
        frame.to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)
    for path in ("lab.csv.gz", "lab.xlsx"):
        table, notes = read_table(DataConfig(path))
        assert (table.names, table.target) == (("a",), "b")
        np.testing.assert_allclose(np.c_[table.X, table.y], frame[["a", "b"]], rtol=1e-15)
    assert 'sheet "Data"' in notes[0]


@pytest.mark.parametrize("name", ["lab.xlsx", "lab.csv.gz"])
def test_a_file_that_is_not_what_its_name_says_is_refused(name):
    Path(name).write_text("a,b\n1,2\n")
    with pytest.raises(InputError, match=r"not an xlsx|Not a gzipped"):
        read_table(DataConfig(name))


def test_a_file_that_unpacks_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("lit_sr.data.records.MAX_BYTES", 1000)
    Path("lab.gz").write_bytes(gzip.compress(b"1,2\n" * 1000))
    with pytest.raises(InputError, match="holds more than"):
        read_table(DataConfig("lab.gz"))


def test_a_sigma_column_is_neither_an_input_nor_the_target():
    Path("lab.csv").write_text("a,b,err\n1,2,1\n2,3,2\n3,5,4\n4,9,1\n")
    table, notes = read_table(DataConfig("lab.csv", sigma="err"))
    assert (table.names, table.target, notes) == (("a",), "b", [])
    assert table.weight.tolist() == [1, 0.5, 0.25, 1]


@pytest.mark.parametrize(
    ("header", "name", "unit"),
    [
        ("mass (kg)", "mass", "kg"),
        ("T \uff08K\uff09", "T", "K"),
        ("T[K]", "T", "K"),
        ("c (J/(kg*K))", "c", "J/(kg*K)"),
        ("g [m/s^2]", "g", "m/s^2"),
        ("load (%)", "load", "%"),
        ("mass (corrected)", "mass (corrected)", None),
        ("rate (2020)", "rate (2020)", None),
        ("x (9**9**9**9)", "x (9**9**9**9)", None),
        ("x ( )", "x ( )", None),
    ],
)
def test_a_headers_bracket_is_a_unit_only_if_it_reads_as_one(header, name, unit):
    table, _ = read(CLEAN.replace("θ", header).replace("y", "y (s)"), target="y (s)")
    assert (table.names, table.target, table.units.get(name)) == (("a", name), "y", unit)


def test_columns_that_differ_only_in_their_units_stay_apart():
    table, _ = read(CLEAN.replace("a,θ", "T (K),T (degC)"))
    assert table.names == ("T (K)", "T (degC)") and table.units["T (degC)"] == "degC"


def test_new_rows_are_converted_to_the_formulas_units_or_refused():
    Path("new.csv").write_text("T (degC),angle (deg)\n20,90\n")
    values, _ = read_columns(NewData("new.csv"), ["angle", "T"], {"T": "K", "angle": "rad"})
    np.testing.assert_allclose(values, [[np.pi / 2, 293.15]])
    with pytest.raises(InputError, match="needs it in m"):
        read_columns(NewData("new.csv"), ["T"], {"T": "m"})


def test_a_row_of_units_below_the_header_and_error_bars_in_their_own_unit():
    rows = "".join(f"{k},{k * k},5\n" for k in range(1, 6))
    Path("lab.csv").write_text(f"t,drop,err\n(s),[m],cm\n{rows}")
    table, notes = read_table(DataConfig("lab.csv", sigma="err"))
    assert table.units == {"t": "s", "drop": "m", "err": "cm"} and not notes
    assert table.sigma == pytest.approx(0.05) and [*table.labels] == [3, 4, 5, 6, 7]
    Path("lab.csv").write_text(f"t,drop,err (%)\n{rows}")
    table, _ = read_table(DataConfig("lab.csv", sigma="err"))
    np.testing.assert_allclose(table.sigma / table.weight, 0.05 * table.y)


@pytest.mark.parametrize("cell", ["1,234,567.5", "1.234.567,5", "1\xa0234\xa0567,5", "1 234 567.5"])
def test_thousands_that_cannot_be_decimals_and_a_row_of_totals(cell):
    Path("lab.csv").write_text(f"run;x;y\na;1;{cell}\nb;2;3\nc;3;4\nd;4;5\nTotal;10;99\n", "utf-8")
    table, notes = read_table(DataConfig("lab.csv"))
    assert [*table.y] == [1234567.5, 3, 4, 5] and "row 6: it sums up" in notes[0]


def test_full_width_digits_are_read_and_a_superscript_is_refused():
    assert read("x,y\n1,\uff11\uff0e\uff15\n2,3\n3,4\n4,5\n")[0].y[0] == 1.5
    with pytest.raises(InputError, match='row 2: "10²"'):
        read("x,y\n1,10²\n2,3\n3,4\n4,5\n")

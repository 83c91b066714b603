from pathlib import Path

import pandas as pd
import pytest

from lit_sr import InputError
from lit_sr.config import Config
from lit_sr.tracking.folder import new_folder
from lit_sr.tracking.saving import as_csv


def test_runs_that_start_together_get_different_folders():
    assert len({new_folder(Config()) for _ in range(3)}) == 3


def test_a_file_in_the_way_is_named_and_kept():
    Path("run").write_text("notes")
    with pytest.raises(InputError, match="Cannot write to run"):
        new_folder(Config(out="run"))
    assert Path("run").read_text() == "notes"


def test_a_columns_name_stays_text_in_a_spreadsheet():
    table = pd.DataFrame({"=1+1": [-2.0, None], "law": ["-x", "x"]})
    assert as_csv(table.items()).splitlines() == ["'=1+1,law", "-2.0,'-x", ",x"]

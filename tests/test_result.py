import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from lit_sr import InputError, load
from lit_sr.result import Equation, Result


def save(formula, **changes):
    best = Equation(formula, 4, 0.0, 1.0)
    result = Result("finished", ("flow rate", "b"), "y", best, True, (best,), None, 9, 0.1)
    Path("result.json").write_text(json.dumps(result.to_dict() | changes))


def test_nothing_is_clipped_where_the_formula_is_undefined():
    save("b*log(flow_rate)")
    np.testing.assert_allclose(load(".").predict([[np.e, 3], [-1, 3]]), [3, np.nan])


def test_a_stored_formula_is_never_executed():
    save("open('made', 'w')")
    with pytest.raises(InputError):
        load(".").predict([[1, 2]])
    assert not Path("made").exists()


@pytest.mark.parametrize(
    ("changes", "message"), [({"format_version": 99}, "newer"), ({"best": 3}, "cannot be read")]
)
def test_a_result_that_cannot_be_read_says_so(changes, message):
    save("b", **changes)
    with pytest.raises(InputError, match=message):
        load(".")


def test_loading_and_predicting_import_no_torch():
    save("b")
    code = "import sys, lit_sr; print(lit_sr.load('.').predict([[1, 2]]), 'torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[2.] False\n"

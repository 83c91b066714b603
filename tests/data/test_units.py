import numpy as np
import pytest

from lit_sr import InputError
from lit_sr.data.dimensions import Dimensions


def test_units_become_powers_of_the_dimensions_that_occur():
    found = Dimensions.of(["F", "v", "angle", "x"], {"F": "kN", "v": "mile/h", "angle": 1}, "W")
    assert found.bases == ("length", "mass", "time")
    np.testing.assert_equal(found.columns, [[1, 1, -2], [1, 0, -1], [0, 0, 0], [np.nan] * 3])
    assert found.target.tolist() == [2, 1, -3]
    assert '"F" is in kilonewton' in found.readings


def test_without_any_dimension_there_is_nothing_to_analyse():
    assert Dimensions.of(["a"], {"a": "1"}, None) is None


@pytest.mark.parametrize(
    ("target", "missing"), [("m/s", []), ("(m/s)**0.5", []), ("kg*m/s", ["mass"]), (None, [])]
)
def test_what_the_columns_cannot_make(target, missing):
    assert Dimensions.of(["v"], {"v": "m/s"}, target).unreachable() == missing


@pytest.mark.parametrize("text", ["m2", "m s-1", "(", "3*m", "m**", "__import__('os')"])
def test_a_unit_that_cannot_be_read_is_named(text):
    with pytest.raises(InputError, match='unit of "a"'):
        Dimensions.of(["a"], {"a": text}, "m")

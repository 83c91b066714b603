import numba
import numpy as np
import pytest

from lit_sr.expression import elementary
from lit_sr.expression.interpreter import mapped
from lit_sr.expression.operators import OPERATORS

SPECIAL = [
    0.0,
    -0.0,
    np.inf,
    -np.inf,
    np.nan,
    5e-324,
    2e-308,
    1.0,
    -1.0,
    709.7,
    709.8,
    -745.0,
    -746.0,
]


def compiled(name):
    function = getattr(elementary, name)
    return numba.njit(lambda x: np.array([function(value) for value in x]))


@pytest.mark.parametrize("name", ["exp", "log", "tanh", "cosh"])
def test_agrees_with_numpy_over_all_doubles(name, random):
    wide = 10 ** random.uniform(-320, 308, 20_000) * random.choice([-1, 1], 20_000)
    x = np.concatenate(
        [wide, random.uniform(-750, 750, 20_000), random.normal(1, 1, 20_000), SPECIAL]
    )
    with np.errstate(all="ignore"):
        expected = getattr(np, name)(x)
    np.testing.assert_allclose(compiled(name)(x), expected, rtol=1e-15, atol=1e-323)


@pytest.mark.parametrize("name", ["sin", "cos"])
def test_trigonometry_agrees_with_numpy_up_to_the_largest_angle(name, random):
    function, reference = compiled(name), getattr(np, name)
    small = 10 ** random.uniform(-300, 6, 50_000) * random.choice([-1, 1], 50_000)
    small = np.concatenate([small, np.pi / 2 * np.arange(-999, 1000), random.uniform(-9, 9, 9999)])
    np.testing.assert_allclose(function(small), reference(small), rtol=1e-15, atol=1e-25)
    large = random.uniform(1e6, elementary.LARGEST_ANGLE, 10_000)
    assert (np.abs(function(large) - reference(large)) <= np.spacing(large)).all()
    assert np.isnan(function(np.array([np.inf, np.nan, -2 * elementary.LARGEST_ANGLE]))).all()


@pytest.mark.parametrize("operator", [op for op in OPERATORS if op.arity == 1], ids=str)
def test_an_operator_mapped_over_an_array_agrees_with_numpy(operator, random):
    values = random.normal(0, 2, (7, 99)).T
    with np.errstate(all="ignore"):
        expected = operator.numpy(values)
    np.testing.assert_allclose(mapped(operator, values), expected, rtol=1e-12)

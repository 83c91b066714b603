import numpy as np
import pytest

from lit_sr.data.noise import likeliest_weights

LAW = np.geomspace(1, 1e4, 500)


@pytest.mark.parametrize("power", [0, 1])
def test_the_weights_undo_the_noise(power, random):
    sigma = 0.05 * LAW**power
    weight = likeliest_weights(LAW + random.normal(0, sigma), LAW)
    assert np.ptp(np.log(weight * sigma)) < 1


def test_a_poor_fit_to_a_few_huge_rows_is_not_taken_for_absolute_noise(random):
    y = 10 ** random.exponential(4, 500)
    weight = likeliest_weights(y, random.permutation(y))
    assert np.median(weight * y) > 0.1 * np.max(weight * y)

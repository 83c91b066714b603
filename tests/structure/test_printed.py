import numpy as np
import pytest

from lit_sr.structure.printed import additive_interaction, multiplicative_interaction, threshold


def test_the_threshold_loosens_with_the_error_up_to_a_cap():
    assert [threshold(1e-4, rmse) for rmse in (0, 0.01, 1)] == pytest.approx([1e-4, 0.0401, 0.1])


def test_the_criteria_on_exact_derivatives(random):
    a, b = random.uniform(1, 2, (2, 101))
    # y = a * b**2 + 7 has slopes b**2 and 2ab, and a mixed derivative of 2b.
    assert additive_interaction(2 * b) == 2 * np.median(b)
    assert max(multiplicative_interaction(a * b**2 + 7, 2 * a * b**3, 2 * b)) < 1e-14
    # For y = (a + b)**2, beta is -y, which is no constant.
    y = (a + b) ** 2
    _, scatter = multiplicative_interaction(y, 4 * y, np.full(101, 2.0))
    assert scatter == pytest.approx(np.median(np.abs(y - np.median(y))) / np.median(y))

import numpy as np

from lit_sr.data.noise import likeliest_weights


def test_absolute_noise_gets_equal_weights(random):
    truth = 10 ** random.uniform(0, 3, 300)
    assert np.ptp(likeliest_weights(truth + random.normal(size=300), truth)) == 0


def test_relative_noise_gets_weights_like_one_over_y(random):
    truth = 10 ** random.uniform(0, 2, 300)
    scaled = truth * likeliest_weights(truth * random.normal(1, 0.05, 300), truth)
    assert scaled.max() < 1.2 * scaled.min()


def test_a_poor_fit_to_a_few_huge_rows_is_not_taken_for_absolute_noise(random):
    y = 10 ** random.exponential(4, 500)
    weight = likeliest_weights(y, random.permutation(y))
    assert np.median(weight * y) > 0.1 * np.max(weight * y)

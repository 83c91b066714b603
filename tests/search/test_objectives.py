import numpy as np
import pytest
import torch

from lit_sr.search.objectives import DecoupledClip, RiskSeeking
from lit_sr.search.sampler import Replay


def gradient(objective, ratios, mask, advantages):
    log_probability = torch.tensor(ratios).log().requires_grad_()
    replay = Replay(log_probability, None, torch.tensor(mask))
    objective.loss(replay, torch.zeros_like(log_probability), torch.tensor(advantages)).backward()
    return log_probability.grad.numpy()


def test_risk_seeking_learns_from_the_top_and_measures_from_its_quantile():
    chosen, advantages = RiskSeeking(0.3).advantages(np.array([0, 9, 1, 2, 7, 3, 4, 8, 5, 6.0]))
    assert (chosen.tolist(), advantages.tolist()) == ([1, 7, 4], [2, 1, 0])


def test_risk_seekings_gradient_is_minus_the_advantage_over_the_samples():
    found = gradient(RiskSeeking(), [[1.0, 1], [1, 1]], [[1.0, 1], [1, 0]], [2.0, 1])
    np.testing.assert_allclose(found, [[-1, -1], [-0.5, 0]])


def test_advantages_are_relative_to_the_group():
    _, advantages = DecoupledClip(group_size=2).advantages(np.array([1, 3, 10, 20, 7.0]))
    assert advantages.tolist() == [-1, 1, -5, 5, 0]


@pytest.mark.parametrize(
    ("advantage", "expected"), [(1.0, [-0.7, -0.9, -1.25, 0]), (-1.0, [0, 0.9, 1.25, 1.3])]
)
def test_the_clip_stops_only_the_gradients_that_push_further_out(advantage, expected):
    """Where it is not clipped, a token's gradient is -ratio * advantage / tokens."""
    found = gradient(
        DecoupledClip(0.2, 0.28), [[0.7, 0.9, 1.25, 1.3, 1]], [[1.0, 1, 1, 1, 0]], [advantage]
    )
    np.testing.assert_allclose(4 * found[0], [*expected, 0], rtol=1e-6)

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from lit_sr.search.objectives import DecoupledClip, RiskSeeking, clip_is_active, entropy_bonus
from lit_sr.search.rewards import inverse_nmse, inverse_nrmse
from lit_sr.search.samples import Replay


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


@given(st.integers(0, 999), st.floats(0.05, 1), st.floats(0.05, 2))
def test_both_losses_match_their_gradients_on_paper(seed, low, high):
    random = np.random.default_rng(seed)
    ratio, advantage = random.lognormal(0, 0.5, (6, 4)), random.normal(size=6)
    mask = 1.0 * (np.arange(4) < random.integers(1, 5, (6, 1)))
    pushes_out = np.where(advantage[:, None] > 0, ratio > 1 + high, ratio < 1 - low)

    found = gradient(DecoupledClip(low, high), ratio, mask, advantage)
    np.testing.assert_allclose(found, -ratio * advantage[:, None] * mask * ~pushes_out / mask.sum())
    active = clip_is_active(torch.tensor(ratio), torch.tensor(advantage)[:, None], low, high)
    assert (active.numpy() * mask == (found == 0) * mask).all()
    found = gradient(RiskSeeking(), ratio, mask, advantage)
    np.testing.assert_allclose(found, -advantage[:, None] * mask / 6)


def test_without_a_clip_every_token_keeps_its_gradient():
    found = gradient(DecoupledClip(1, np.inf), [[1e-3, 50.0]] * 2, [[1.0, 1]] * 2, [1.0, -1])
    np.testing.assert_allclose(4 * found, [[-1e-3, -50], [1e-3, 50]], rtol=1e-5)


def test_standardised_advantages_ignore_the_scale_of_a_group():
    rewards = np.array([1, 3, 10, 50, 7, 7.0])
    _, advantages = DecoupledClip(group_size=2, standardise=True).advantages(rewards)
    np.testing.assert_allclose(advantages, [-1, 1, -1, 1, 0, 0])


def test_the_entropy_bonus_of_fair_coins():
    mask = torch.tensor([[1.0, 1, 1], [1, 0, 0]])
    replay = Replay(None, torch.full((2, 3, 2), 0.5).log(), mask)
    assert entropy_bonus(replay, None) == pytest.approx(np.log(2))
    assert entropy_bonus(replay, 0.7) == pytest.approx(np.log(2) * (1 + 0.7 + 0.49 + 1) / 2)


def test_the_papers_rewards():
    nmse, size = np.array([0, 0.25, np.inf]), np.array([5, 10, 20])
    np.testing.assert_allclose(inverse_nrmse(nmse, size), [1, 2 / 3, 0])
    np.testing.assert_allclose(inverse_nmse(nmse, size, 0.01), [0.95, 0.7, -0.2])

import numpy as np
import pytest
import torch
from scipy.optimize import least_squares

from lit_sr import LevenbergMarquardt
from lit_sr.structure.optimizer import gram_matrix


def test_a_step_solves_the_damped_normal_equations(random):
    A, b = random.normal(size=(9, 3)), random.normal(size=9)
    theta = torch.zeros(3, dtype=torch.float64, requires_grad=True)
    optimizer = LevenbergMarquardt([theta])
    optimizer.step(lambda: torch.tensor(A) @ theta - torch.tensor(b))
    expected = np.linalg.solve(A.T @ A + 100 * np.eye(3), A.T @ b)
    np.testing.assert_allclose(theta.detach(), expected, rtol=1e-12)
    assert optimizer.state_dict()["param_groups"][0]["damping"] == pytest.approx(100 / 3)


def test_a_failed_trial_raises_the_damping_fivefold():
    """From 3, the undamped step for atan overshoots. Worked by hand, 1e-3 and 5e-3 still do."""
    theta = torch.tensor([3.0], dtype=torch.float64, requires_grad=True)
    optimizer = LevenbergMarquardt([theta], damping=1e-3)
    optimizer.step(theta.atan)
    assert optimizer.damping == pytest.approx(25e-3 / 3)
    assert theta.item() == pytest.approx(3 - 0.1 * np.arctan(3) / (0.01 + 25e-3))


def test_it_ends_where_scipy_does_and_the_loss_never_rises(random):
    x = np.linspace(0, 4, 40)
    y = 2.5 * np.exp(-1.3 * x) + random.normal(0, 0.02, 40)
    a, k = (torch.tensor(1.0, dtype=torch.float64, requires_grad=True) for _ in range(2))
    optimizer = LevenbergMarquardt([a, k])

    def residuals():
        return a * torch.exp(k * torch.tensor(x)) - torch.tensor(y)

    losses = [optimizer.step(residuals).item() for _ in range(80)]
    expected = least_squares(
        lambda p: p[0] * np.exp(p[1] * x) - y, [2, -1], ftol=1e-15, gtol=1e-15
    ).x
    np.testing.assert_allclose([a.item(), k.item()], expected, rtol=1e-6)
    assert (np.diff(losses) <= 0).all()
    assert optimizer.stalled


@pytest.mark.parametrize("parameters", [10, 120, 300])
def test_the_gram_matrix_has_the_same_bits_on_any_number_of_threads(random, parameters):
    jacobian = torch.tensor(random.normal(size=(parameters, 1001)))
    alone = gram_matrix(jacobian, threads=1)
    torch.testing.assert_close(alone, jacobian @ jacobian.T)
    assert all(torch.equal(gram_matrix(jacobian, threads), alone) for threads in (2, 5))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("threads", [1, 4])
def test_an_overflow_is_silent_on_every_thread(threads):
    jacobian = torch.full((300, 1001), 1e200, dtype=torch.float64)
    assert gram_matrix(jacobian, threads).isinf().all()

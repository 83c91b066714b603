import os
import pickle
import random as python_random
import signal

import numpy as np
import pandas as pd
import pytest
import sympy as sp
import torch
from lightning import Callback
from sklearn.base import clone
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from lit_sr import InputError, SymbolicRegressor, load

a, b, c = sp.symbols("x0 x1 x2")
BRIEF = {"search": {"quick_steps": 2}, "structure": {"work_in_fit": 0.5}}


def fit(X, y, evaluations=20_000, **options):
    return SymbolicRegressor(max_seconds=None, max_evaluations=evaluations, **options).fit(X, y)


@pytest.fixture
def noisy(random):
    X = random.uniform(1, 3, (300, 2))
    return X, 3.3 * X[:, 0] ** 2 + 1.7 / X[:, 1] + random.normal(0, 0.02, 300)


@pytest.mark.parametrize(
    ("law", "low", "high"),
    [
        (2 * sp.pi * sp.sqrt(a / b), 1, 5),
        (a * b * sp.sin(c), 1, 5),
        (3 * a**2 - 2 * a + 1, 0, 10),
        (a**3 / b - c, -4, 4),
        (a**2 * b, -5, -1),
        (a**2 * sp.sign(a) + b, -4, 4),
        (sp.S.One, 1, 5),
        (sp.S.Zero, 1, 5),
    ],
    ids=str,
)
def test_an_exact_law_comes_back_as_written_and_ends_the_run(law, low, high, random):
    X = random.uniform(low, high, (200, 3))
    y = np.broadcast_to(sp.lambdify([a, b, c], law)(*X.T), 200)
    model = fit(X, y, 100_000)
    assert model.sympy() == law
    assert model.result_.exact and model.n_evaluations_ < 50_000
    np.testing.assert_allclose(model.predict(X), y, rtol=1e-12, atol=1e-12, strict=False)


@pytest.mark.parametrize("constant", [6.62607015e-34, 6.62607015e34])
def test_the_scale_changes_only_the_constant(constant, random):
    X = np.column_stack([random.uniform(1, 5, (200, 2)), np.full(200, 7.0)])
    found, rest = fit(X, constant * X[:, 0] / X[:, 1]).sympy().as_coeff_Mul()
    assert rest == a / b and float(found) == pytest.approx(constant, rel=1e-12, abs=0)


def test_columns_with_zeros(random):
    X = random.integers(0, 6, (200, 3)).astype(float)
    assert fit(X, X[:, 0] ** 2 * X[:, 1] / 2).sympy() == a**2 * b / 2


def test_any_names_are_kept(random):
    frame = pd.DataFrame(
        random.uniform(1, 5, (99, 4)), columns=["flow rate", "flow_rate", "pi", "E"]
    )
    y = np.pi * frame["flow rate"] * frame["pi"] ** 2 / frame["E"]
    model = fit(frame, y)
    rate, pi, E = map(sp.Symbol, ["flow rate", "pi", "E"])
    assert model.sympy() == sp.pi * rate * pi**2 / E
    reordered = frame[frame.columns[::-1]]
    np.testing.assert_allclose(model.result_.predict(reordered), y)
    with pytest.raises(ValueError, match="same order"):
        model.predict(reordered)


def test_under_noise_both_stages_run_and_the_front_says_what_predict_does(noisy, tmp_path):
    X, y = noisy
    model = fit(X, y, out=tmp_path / "run", **BRIEF)
    assert {term.as_coeff_Mul()[1] for term in model.sympy().args} == {a**2, 1 / b}
    assert model.structure_.op == "add" and model.result_.verdict == "noise"
    assert model.n_evaluations_ < 17_000  # Unless it stops by itself, it takes 17,600.

    front = model.equations_
    assert front.complexity.is_monotonic_increasing and front.best.sum() == 1
    for i, row in front.iterrows():
        predicted = model.predict(X, i)
        assert row.loss == pytest.approx(np.mean((y - predicted) ** 2), rel=1e-9)
        np.testing.assert_allclose(sp.lambdify([a, b], model.sympy(i))(*X.T), predicted, rtol=1e-10)

    moved = (tmp_path / "run").rename(tmp_path / "moved")
    assert load(moved) == model.result_ == pickle.loads(pickle.dumps(model)).result_
    assert "network.reads" in torch.load(moved / "policy.ckpt", weights_only=True)["state_dict"]
    events = EventAccumulator(str(moved / "tensorboard")).Reload()
    counts = [event.value for event in events.Scalars("search/evaluations")]
    assert counts == sorted(counts) and counts[-1] > 1000
    assert min(event.value for event in events.Scalars("structure/log10_loss")) < -3
    assert b"x0**2" in events.Tensors("result/formula/text_summary")[-1].tensor_proto.string_val[0]


def test_one_seed_gives_one_front_on_any_number_of_threads(noisy):
    one = fit(*noisy, 8000, n_jobs=1, **BRIEF)
    three = clone(one).set_params(n_jobs=3).fit(*noisy)
    pd.testing.assert_frame_equal(one.equations_, three.equations_, check_exact=True)
    assert one.structure_ == three.structure_


def test_noise_alone_gives_a_constant(random):
    model = fit(random.uniform(1, 5, (200, 2)), random.normal(5, 1, 200), 8000, **BRIEF)
    assert model.sympy().is_number


def test_it_has_an_answer_on_any_budget(noisy):
    for model in (fit(*noisy, 1), SymbolicRegressor(max_seconds=0.001).fit(*noisy)):
        assert model.n_evaluations_ <= 1
        assert np.isfinite(model.predict(noisy[0])).all()


def test_the_callers_process_is_left_as_it_was(noisy, tmp_path):
    def state():
        generators = (
            python_random.getstate(),
            np.random.get_state()[1].tolist(),
            torch.get_rng_state().tolist(),
        )
        handlers = signal.getsignal(signal.SIGINT), signal.getsignal(signal.SIGTERM)
        return generators, handlers, torch.get_num_threads(), list(tmp_path.iterdir())

    torch.set_num_threads(2)
    before = state()
    fit(*noisy, 5000, **BRIEF)
    assert state() == before


def test_ctrl_c_keeps_the_best_so_far(noisy):
    class Interrupt(Callback):
        def on_train_batch_end(self, *_):
            os.kill(os.getpid(), signal.SIGINT)

    model = SymbolicRegressor(callbacks=[Interrupt()])
    with pytest.raises(KeyboardInterrupt):
        model.fit(*noisy)
    assert model.result_.status == "interrupted" and model.score(*noisy) > 0.9


@pytest.mark.parametrize("last", [1, 2, 4])
def test_a_users_callback_can_end_the_run(last, noisy):
    class Stop(Callback):
        def on_train_batch_end(self, trainer, policy, *_):
            trainer.should_stop |= trainer.global_step == last

    assert fit(*noisy, 50_000, callbacks=[Stop()], **BRIEF).n_evaluations_ < 1000 * last + 5000


@pytest.mark.parametrize(
    ("rows", "options", "message"),
    [
        (1, {}, "1 sample"),
        (9, {"preset": "best"}, "preset"),
        (9, {"max_seconds": -1}, "max_seconds"),
        (9, {"search": {"batchsize": 5}}, "batchsize"),
        (9, {"units": {"mass": "kg"}}, '"mass", which is not an input'),
        (9, {"tracking": {"samples": True}}, "out is None"),
    ],
)
def test_bad_input_is_refused(rows, options, message):
    with pytest.raises(InputError, match=message):
        SymbolicRegressor(**options).fit(np.ones((rows, 2)), np.ones(rows))


def test_a_column_called_y_keeps_its_own_unit(random):
    frame = pd.DataFrame(random.uniform(1, 3, (50, 2)), columns=["t", "y"])
    model = fit(
        frame, (frame.y / frame.t).to_numpy(), units={"t": "s", "y": "m"}, target_unit="m/s"
    )
    assert model.result_.units == {"t": "s", "y": "m", "y_target": "m/s"}

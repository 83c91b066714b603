import gc
import itertools
import weakref
from types import SimpleNamespace

import pytest
from lightning import Callback

from lit_sr import Policy, SymbolicRegressor, garbage


@pytest.fixture(autouse=True)
def _as_in_a_users_process():
    """Nothing is frozen, and Python happens to make no pass of its own."""
    gc.unfreeze()
    gc.collect()
    gc.disable()
    yield
    gc.enable()
    gc.freeze()


@pytest.fixture
def fit(random):
    X, y = random.uniform(1, 3, (100, 2)), random.normal(size=100)
    limits = {"max_seconds": None, "max_evaluations": 300}
    return lambda **options: SymbolicRegressor("decoupled_clip", **limits, **options).fit(X, y)


def policies():
    gc.unfreeze()  # Frozen objects are not listed.
    return sum(type(thing) is Policy for thing in gc.get_objects())


def test_a_finished_fit_keeps_none_of_its_search_in_memory(fit):
    before, model = policies(), fit()
    assert model.n_evaluations_ and policies() == before


def test_searches_that_callbacks_held_on_to_do_not_pile_up(fit, monkeypatch):
    clock = itertools.count(step=garbage.SECONDS_FOR_A_PASS)
    monkeypatch.setattr(garbage, "time", SimpleNamespace(monotonic=clock.__next__))
    before = policies()
    for _ in range(3):
        fit(callbacks=[Callback()])  # Lightning gives each callback the module's `log`.
    assert policies() == before + 1


@pytest.mark.parametrize(("frozen", "left_frozen"), [(375, False), (500_000, True)])
def test_a_programs_own_freeze_is_kept_but_pythons_is_no_excuse(frozen, left_frozen, monkeypatch):
    old = Callback()
    old.cycle, watched = old, weakref.ref(old)
    gc.freeze()
    del old
    monkeypatch.setattr(gc, "get_freeze_count", lambda: frozen)
    with garbage.collecting_only_new_objects():
        pass
    gc.collect()
    assert bool(watched()) == left_frozen

import gc

import hypothesis
import numpy as np
import pytest
from lightning import Trainer

from lit_sr.search.compiling import warm_up
from lit_sr.trainers import steady_process

hypothesis.settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis.settings.load_profile("seeded")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_setupnodes():
    warm_up()  # Before the workers start, since numba's cache has no lock.


def pytest_collection_finish():
    gc.freeze()  # The collector need never go through the imports again.


def pytest_unconfigure():
    gc.unfreeze()  # Or Triton lists its own objects as leaks.


@pytest.fixture(autouse=True)
def _steady_and_elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with steady_process():
        yield


@pytest.fixture
def random():
    return np.random.default_rng(0)


@pytest.fixture
def trainer():
    """Builds a plain Trainer, as a user would."""

    def build(**options):
        quiet = {"logger": False, "enable_checkpointing": False, "enable_progress_bar": False}
        plain = {"accelerator": "cpu", "devices": 1, "enable_model_summary": False}
        return Trainer(**plain | quiet | options)

    return build

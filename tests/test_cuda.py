import numpy as np
import pytest
import torch

from lit_sr import InputError, SymbolicRegressor

X = np.random.default_rng(0).uniform(1, 3, (500, 2))
Y = X[:, 0] ** 2 + np.sin(X[:, 1]) + np.random.default_rng(1).normal(0, 0.01, 500)
MODEL = SymbolicRegressor(
    max_seconds=None,
    max_evaluations=8000,
    search={"quick_steps": 2},
    trainer={"accelerator": "cuda"},
)


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_both_modules_train_on_a_gpu():
    assert MODEL.fit(X, Y).structure_.op == "add" and MODEL.score(X, Y) > 0.999
    assert torch.cuda.max_memory_allocated() > 0


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs there to be no GPU")
def test_asking_for_a_gpu_that_is_not_there_is_an_error():
    with pytest.raises(InputError, match="sees no GPU"):
        MODEL.fit(X, Y)

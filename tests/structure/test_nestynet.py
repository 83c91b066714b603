import numpy as np
import torch
from lightning.pytorch.callbacks import ModelCheckpoint
from torch.utils.data import DataLoader, TensorDataset

from lit_sr import NestyNet, TableDataModule
from lit_sr.structure.nodes import Leaf, Sum


def test_it_learns_a_function_and_its_derivatives_in_the_datas_own_units(random, trainer):
    X = random.uniform(1, 2, (500, 2)) * [1e-8, 1e5]
    a, b = X.T / [[1e-8], [1e5]]
    net, fitting = NestyNet(Leaf([0, 1])), trainer(max_epochs=12)
    fitting.fit(net, TableDataModule(X, 1e-20 * a * np.sin(b), held_out=0.2))

    value, gradient, hessian = net.derivatives(torch.tensor([[1.5e-8, 1.2e5]], dtype=torch.float64))
    np.testing.assert_allclose(value, 1.5e-20 * np.sin(1.2), rtol=1e-3)
    np.testing.assert_allclose(
        gradient[:, 0], [1e-12 * np.sin(1.2), 1.5e-25 * np.cos(1.2)], rtol=0.01
    )
    np.testing.assert_allclose(hessian[0, 1], 1e-17 * np.cos(1.2), rtol=0.05)
    assert fitting.global_step == 120
    assert fitting.callback_metrics["structure/log10_val_loss"] < -46


def test_training_resumes_from_a_checkpoint_exactly(random, trainer, tmp_path):
    X = torch.tensor(random.uniform(1, 2, (100, 2)))
    rows = TensorDataset(X, X[:, 0].exp() + 1 / X[:, 1], torch.ones(100).double())
    loader = DataLoader(rows, batch_size=100)
    whole, first, second = (NestyNet(Sum(Leaf([0], 4), Leaf([1], 4))) for _ in range(3))
    options = {"limit_val_batches": 0}
    saving = {"callbacks": [ModelCheckpoint(tmp_path, "half")], "enable_checkpointing": True}
    trainer(max_epochs=8, **options).fit(whole, loader)
    trainer(max_epochs=4, **options, **saving).fit(first, loader)
    trainer(max_epochs=8, **options).fit(second, loader, ckpt_path="half.ckpt", weights_only=True)
    assert not torch.equal(first(X), whole(X))
    assert torch.equal(second(X), whole(X))

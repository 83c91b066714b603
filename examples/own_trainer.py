"""Train both modules under your own Trainer, with your own callbacks."""

import numpy as np
import torch
from lightning import Trainer
from lightning.pytorch.callbacks import EarlyStopping

from lit_sr import LogBestFormula, NestyNet, Policy, StopWhenDone, TableDataModule
from lit_sr.structure.nodes import Leaf, Product

X = np.random.default_rng(0).uniform(1, 3, (600, 2))
y = X[:, 0] ** 2 * np.sin(X[:, 1])
data = TableDataModule(X, y, held_out=0.25, steps_per_epoch=10)
options = {"accelerator": "cpu", "devices": 1, "logger": False, "enable_checkpointing": False}

# A net for each factor, fitted together by Levenberg-Marquardt.
net = NestyNet(Product(Leaf([0], hidden=8), Leaf([1], hidden=8, seed=1)))
plateau = EarlyStopping("structure/log10_val_loss", min_delta=0.05)
Trainer(max_epochs=20, callbacks=[plateau], **options).fit(net, data)
value, gradient, hessian = net.derivatives(torch.tensor([[2.0, 2.0]], dtype=torch.float64))
print(f"dy/dx0 at (2, 2): {gradient[0, 0]:.2f}")

# The policy searches for the formula.
formulas = LogBestFormula()
callbacks = [StopWhenDone(), formulas]
Trainer(max_epochs=20, callbacks=callbacks, limit_val_batches=0, **options).fit(Policy(), data)
print(f"y = {formulas.formulas[-1]}")

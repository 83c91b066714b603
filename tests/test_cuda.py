"""What runs on a GPU, held against the same on the CPU. Most of it is skipped without one."""

import subprocess
import sys
from copy import deepcopy

import numpy as np
import pandas as pd
import pytest
import torch
from torch.testing import assert_close

from lit_sr import InputError, NestyNet, Policy, SymbolicRegressor, TableDataModule, load
from lit_sr.cli import main
from lit_sr.law import Law
from lit_sr.presets import preset
from lit_sr.structure.nodes import Affine, Leaf, Link, Product, Sum, Wrapper

X = np.random.default_rng(0).uniform(1, 3, (500, 2))
Y = X[:, 0] ** 2 + np.sin(X[:, 1]) + np.random.default_rng(1).normal(0, 0.01, 500)
MODEL = SymbolicRegressor(
    max_seconds=None,
    max_evaluations=8000,
    search={"quick_steps": 2},
    trainer={"accelerator": "cuda"},
)
needs_a_gpu = pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")


@pytest.fixture
def flags():
    pd.DataFrame({"a": X[:, 0], "b": X[:, 1], "y": Y}).to_csv("lab.csv", index=False)
    limits = ["--max_seconds=null", "--max_evaluations=8000", "--search.quick_steps=2"]
    return ["--data.path=lab.csv", *limits]


@needs_a_gpu
def test_both_modules_train_on_a_gpu_and_the_law_moves_there():
    torch.cuda.reset_peak_memory_stats()
    assert MODEL.fit(X, Y).structure_.op == "add" and MODEL.score(X, Y) > 0.999
    assert torch.cuda.max_memory_allocated() > torch.cuda.memory_allocated()
    predicted = Law(MODEL.result_).cuda()(torch.tensor(X).cuda())
    np.testing.assert_allclose(predicted.numpy(force=True), MODEL.predict(X))


@needs_a_gpu
def test_every_kind_of_node_trains_and_differentiates_as_on_the_cpu(trainer):
    link = Link(Leaf([1], 4, seed=1), Leaf([0], 4, seed=2).theta.detach())
    product = Product(Leaf([0, 1], 4, seed=3), Wrapper("exp", Leaf([0], 4)))
    here = NestyNet(Affine(Sum(link, product), 1.0, 0.0))
    there, data = deepcopy(here), TableDataModule(X, Y, held_out=0.2)
    trainer(max_epochs=1).fit(here, data)
    trainer(max_epochs=1, accelerator="cuda").fit(there, data)
    found = there.cuda().derivatives(torch.tensor(X).cuda())
    assert_close(found, here.derivatives(torch.tensor(X)), check_device=False)


@needs_a_gpu
@pytest.mark.parametrize("name", ["default", "structure_prior", "decoupled_clip"])
def test_a_policy_learns_on_a_gpu_and_gives_the_cpus_probabilities(name, trainer):
    policy = Policy(preset(name).search)
    data = TableDataModule(X, Y, steps_per_epoch=3)
    trainer(max_epochs=1, limit_val_batches=0, accelerator="cuda").fit(policy, data)
    assert policy.network.scores.any()
    samples = policy.sample()
    expected = policy.sampler.replay(samples).log_probability
    seen = samples.seen._make(part.cuda() for part in samples.seen)
    moved = samples._replace(seen=seen, priors=samples.priors.cuda())
    found = policy.cuda().sampler.replay(moved).log_probability
    assert_close(found.cpu(), expected, rtol=1e-3, atol=1e-3)


@needs_a_gpu
def test_a_sweep_on_a_shared_gpu_equals_a_run_alone_whose_checkpoint_needs_no_gpu(flags):
    sharing = ["--devices=[0]", "--runs_per_device=2"]
    assert main(["sweep", *flags, *sharing, "--seeds=2", "--out=out"]) == 0
    assert pd.read_csv("out/summary.csv")["worker"].nunique() == 2
    assert main(["fit", *flags, "--trainer.accelerator=cuda", "--seed=1", "--out=alone"]) == 0
    assert load("alone").front == load("out/runs/seed1").front

    places = set()
    torch.load("alone/policy.ckpt", lambda data, at: places.add(at) or data, weights_only=False)
    assert places == {"cpu"}


@needs_a_gpu
def test_a_default_fit_takes_no_memory_on_the_gpu(flags):
    code = "import torch, lit_sr.cli; lit_sr.cli.main(); print(torch._C._cuda_hasPrimaryContext(0))"
    printed = subprocess.check_output([sys.executable, "-c", code, "fit", *flags], text=True)
    assert printed.split()[-1] == "False"


@pytest.mark.skipif(torch.cuda.is_available(), reason="needs there to be no GPU")
def test_asking_for_a_gpu_that_is_not_there_is_an_error():
    with pytest.raises(InputError, match="sees no GPU"):
        MODEL.fit(X, Y)

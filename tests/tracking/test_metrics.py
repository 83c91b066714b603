import numpy as np
import pytest
import torch
from lightning import Callback
from scipy.stats import entropy

from lit_sr import Policy, SearchMetrics, TableDataModule, preset
from lit_sr.expression.equivalence import Verdict
from lit_sr.tracking.metrics import SpuriousRate, kl_divergence


def test_kl_agrees_with_scipy(random):
    p, q = random.dirichlet(np.ones(5), (2, 3))
    found = kl_divergence(torch.tensor(p).log(), torch.tensor(q).log())
    np.testing.assert_allclose(found, entropy(p, q, axis=1))


def test_the_spurious_rate_is_paper_2s():
    """11 of its runs are accurate, 8 of those are recovered, and it reports 27%."""
    rate = SpuriousRate()
    for verdict, times in {(True, True, 1): 4, (False, True, 1): 4, (False, False, 1): 3}.items():
        for _ in range(times):
            rate.update(Verdict(*verdict))
    rate.update(Verdict(False, False, 0.9))
    assert rate.compute() == pytest.approx(3 / 11)


@pytest.mark.parametrize("epochs", [1, 6])
def test_the_metrics_describe_the_samples(epochs, random, trainer):
    class Keep(Callback):
        def on_train_batch_end(self, trainer, policy, outputs, *_):
            steps.append(outputs["step"])

    settings, steps, metrics = preset("decoupled_clip").search, [], SearchMetrics(whole_run=True)
    settings.inner_epochs, settings.learning_rate = epochs, 0.05
    data = TableDataModule(random.uniform(1, 2, (50, 1)), random.normal(size=50))
    trainer(max_epochs=1, callbacks=[metrics, Keep()]).fit(Policy(settings), data)

    texts = [tuple(t[:n]) for step in steps for t, n in zip(*step.samples[:2], strict=True)]
    rewards, found = np.concatenate([step.rewards for step in steps]), metrics.compute()
    expected = {
        "unique_structures": len(set(texts)),
        "mean_complexity": np.mean(list(map(len, texts))),
        "complexity_spread": np.std(list(map(len, texts))),
        "best_reward": rewards.max(),
        "mean_reward": rewards.mean(),
    }
    assert {name: found[name] for name in expected} == pytest.approx(expected, rel=1e-5)
    assert (found["clip_active"] > 0) == (epochs > 1)
    assert found["kl"] > 0 and found["gradient_norm"] > 0 and 0 < found["entropy"] < np.log(11)

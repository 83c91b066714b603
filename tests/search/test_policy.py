import numpy as np
import pytest
from lightning import Callback

from lit_sr import Policy, SearchConfig, StopWhenDone, TableDataModule
from lit_sr.budget import Budget
from lit_sr.expression.formula import evaluate


class Rewards(Callback):
    def __init__(self):
        self.means = []

    def on_train_batch_end(self, trainer, policy, outputs, *_):
        self.means.append(outputs["step"].rewards.mean())


@pytest.mark.parametrize("cell", ["gru", "lstm"])
@pytest.mark.parametrize("objective", [{"class_path": "RiskSeeking", "risk": 0.7}, "DecoupledClip"])
def test_training_raises_a_toy_reward(objective, cell, random, trainer):
    settings = SearchConfig(
        objective=objective,
        cell=cell,
        batch_size=100,
        inner_epochs=2,
        entropy=0.01,
        learning_rate=0.02,
        forgetting=0,
    )
    policy = Policy(settings)
    policy.reward = lambda nmse, size: -np.abs(size - 7.0)
    data, rewards = TableDataModule(random.normal(size=(30, 1)), random.normal(size=30)), Rewards()
    trainer(max_epochs=5, callbacks=[rewards]).fit(policy, data)
    assert np.mean(rewards.means[-5:]) > np.mean(rewards.means[:2]) / 2


def test_priors_that_allow_nothing_end_the_run(random, trainer):
    policy = Policy(SearchConfig(batch_size=100_000))
    policy.priors = [lambda drafts: np.float32(-np.inf)]
    fitting = trainer(max_epochs=-1, callbacks=[StopWhenDone()])
    fitting.fit(policy, TableDataModule(random.normal(size=(30, 1)), random.normal(size=30)))
    assert policy.steps == 5
    assert all(parameter.isfinite().all() for parameter in policy.parameters())


def test_it_finds_a_law_under_a_users_trainer_and_stops(random, trainer):
    X = random.uniform(1, 3, (200, 3))
    y = X[:, 0] / X[:, 1] + X[:, 2] ** 2
    policy, fitting = Policy(), trainer(max_epochs=5, callbacks=[StopWhenDone()])
    fitting.fit(policy, TableDataModule(X, y))
    np.testing.assert_allclose(evaluate(policy.archive.best.formula, X), y, rtol=1e-12)
    assert fitting.global_step < 10


def test_it_never_scores_more_than_its_budget(random, trainer):
    policy = Policy(budget=Budget(evaluations=1234))
    trainer(max_epochs=1).fit(
        policy, TableDataModule(random.normal(size=(30, 2)), random.normal(size=30))
    )
    assert policy.budget.evaluations == 1234

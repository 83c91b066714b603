"""Reproduce figures 2 and 3 of paper 1, and time a Levenberg-Marquardt step against its J'J.

    python scripts/nestynet_figures.py docs/images

The paper does not give its test function. This one has what it describes: a smooth trend, and a
subtle feature that only a precise fit resolves.
"""

import argparse
import time
import timeit
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from matplotlib.figure import Figure
from torch import Tensor, nn

from lit_sr import LevenbergMarquardt, NestyNet
from lit_sr.config import TrainerConfig
from lit_sr.data.module import Batch, Repeat
from lit_sr.structure import calculus
from lit_sr.structure.nodes import Leaf, Node, Product, Sum, Wrapper
from lit_sr.structure.optimizer import Residuals, gram_matrix
from lit_sr.trainers import make_trainer, steady_process

HIDDEN = 68  # With two inputs, the paper's 272 parameters, and one for the constant.
DENSE = (2, 42, 42, 42, 1)  # 3,781 parameters. The paper's has 3,811.
ROWS, SECONDS = 2000, 10.0
COLOURS = {"Levenberg-Marquardt": "#1f4e79", "L-BFGS": "#d9822b", "Adam": "#3a9d5d"}


def law(X: Tensor) -> Tensor:
    a, b = X.T
    return torch.sin(2 * a) * torch.cos(b) + 0.1 * torch.exp(-4 * ((a - 0.5) ** 2 + b**2))


def sample(rows: int, seed: int, columns: int = 2) -> Tensor:
    return torch.from_numpy(np.random.default_rng(seed).uniform(-2, 2, (rows, columns)))


def stepper(name: str, model: nn.Module, X: Tensor) -> Callable[[], object]:
    y = law(X)
    if name == "Levenberg-Marquardt":

        @torch.no_grad()
        def residuals() -> Residuals:
            at, ones = calculus.trace(model.tree, X.T), torch.ones_like(y)
            return Residuals(at.value - y, lambda: calculus.parameter_jacobian(at, ones))

        second_order = LevenbergMarquardt(model.parameters())
        return lambda: second_order.step(residuals)

    if name == "Adam":
        optimizer = torch.optim.Adam(model.parameters(), 0.01)
    else:
        exact = {"tolerance_grad": 0, "tolerance_change": 0, "line_search_fn": "strong_wolfe"}
        optimizer = torch.optim.LBFGS(model.parameters(), **exact)

    def loss() -> Tensor:
        optimizer.zero_grad()
        error = (model(X).flatten() - y).square().mean()
        error.backward()
        return error

    return lambda: optimizer.step(loss)


def train(name: str, model: nn.Module, until: float = 0.0) -> np.ndarray:
    """Seconds and held-out 1 - R2 after each step, for SECONDS or until that is below `until`."""
    step, X = stepper(name, model, sample(ROWS, 0)), sample(ROWS, 1)
    history, seconds, y = [], 0.0, law(X)
    while seconds < SECONDS and not (history and history[-1][1] < until):
        start = time.perf_counter()
        step()
        seconds += time.perf_counter() - start
        with torch.no_grad():
            history.append((seconds, float((model(X).flatten() - y).square().mean() / y.var())))
    return np.array(history)


def nestynet() -> NestyNet:
    return NestyNet(Leaf([0, 1], HIDDEN), standardise=False)


def dense() -> nn.Module:
    torch.manual_seed(0)
    layers = [part for sizes in pairwise(DENSE) for part in (nn.Linear(*sizes), nn.Tanh())]
    return nn.Sequential(*layers[:-1]).double()


def optimizers_figure() -> Figure:
    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots(subplot_kw={"xlabel": "seconds", "ylabel": "held-out $1 - R^2$"})
    for name, colour in COLOURS.items():
        seconds, errors = train(name, nestynet()).T
        axes.loglog(seconds, np.minimum.accumulate(errors), color=colour, label=name)
        print(f"{name:20} best held-out 1 - R2 in {SECONDS:g} s: {errors.min():.1e}")
    axes.set_xlim(0.01, SECONDS)
    axes.legend()
    return figure


def derivatives(function: Callable[[Tensor], Tensor], X: Tensor) -> list[np.ndarray]:
    """The value, d/da and d2/dadb."""
    X = X.clone().requires_grad_()
    value = function(X).flatten()
    slope = torch.autograd.grad(value.sum(), X, create_graph=True)[0][:, 0]
    mixed = torch.autograd.grad(slope.sum(), X)[0][:, 1]
    return [part.detach().numpy() for part in (value, slope, mixed)]


def derivatives_figure() -> Figure:
    models = {}
    for ending, until in (("stopped at R2 0.999", 1e-3), (f"{SECONDS:g} s", 0.0)):
        for name, model, optimizer in (
            ("NestyNet", nestynet(), "Levenberg-Marquardt"),
            ("dense net", dense(), "Adam"),
        ):
            train(optimizer, model, until)
            models[f"{name}, {ending}"] = model

    X, a = sample(ROWS, 2), torch.linspace(-2, 2, 300).double()
    line = torch.stack([a, torch.full_like(a, 0.3)], dim=1)
    figure = Figure(figsize=(10, 3.2), layout="constrained")
    panels = figure.subplots(1, 3)
    for i, (name, model) in enumerate(models.items()):
        pairs = zip(derivatives(model, X), derivatives(law, X), strict=True)
        errors = [np.std(found - true) / np.std(true) for found, true in pairs]
        print(f"{name:32} relative error of f, f_a, f_ab:", *(f"{e:.1e}" for e in errors))
        style = {"color": ("#1f4e79", "#d9822b")[i % 2], "linestyle": (":", "-")[i // 2]}
        for axes, found, true in zip(
            panels, derivatives(model, line), derivatives(law, line), strict=True
        ):
            axes.semilogy(a, np.abs(found - true), label=name, linewidth=1.2, **style)
    for axes, title in zip(panels, ("$f$", "$f_a$", "$f_{ab}$"), strict=True):
        axes.set(title=f"error in {title} along $b = 0.3$", xlabel="$a$", ylim=(1e-7, 1))
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return figure


def step_cost(name: str, tree: Node, rows: int = 5000, steps: int = 200) -> None:
    """A whole step under a Trainer, rejected trials included, beside one matrix product."""
    X = sample(rows, 0, len(tree.all_columns()))
    y = law(X[:, :2]) + X[:, 2:].sum(dim=1).cos()
    loader = Repeat(Batch(X.T.contiguous().T, y, torch.ones_like(y)), steps)
    trainer = make_trainer(TrainerConfig(), [], max_epochs=1)
    start = time.perf_counter()
    trainer.fit(NestyNet(tree, standardise=False, quiet=True), loader)
    step = (time.perf_counter() - start) / steps

    J = calculus.parameter_jacobian(calculus.trace(tree, X.T), torch.ones_like(y))
    report = f"{name:24} {len(J):3} parameters: step {1e3 * step:5.2f} ms"
    for label, product in (("J @ J.T", lambda: J @ J.T), ("symmetric", lambda: gram_matrix(J))):
        bare = timeit.timeit(product, number=steps) / steps
        report += f"; {label} {1e3 * bare:5.2f} ms, ratio {step / bare:.2f}"
    print(report)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path, nargs="?", help="for the figures; omit to only time")
    folder = parser.parse_args().folder
    with steady_process():
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
            optimizers_figure().savefig(folder / "optimizers.png", dpi=110)
            derivatives_figure().savefig(folder / "derivatives.png", dpi=110)
        for columns in (2, 4, 6):
            step_cost(f"{columns} columns, 16 units", Leaf(range(columns)))
        step_cost("4 columns, 48 units", Leaf(range(4), 48))
        step_cost("f(a, b) * f(c, d)", Product(Leaf([0, 1]), Leaf([2, 3], seed=1)))
        step_cost("cos(f(a, b) + f(c, d))", Wrapper("cos", Sum(Leaf([0, 1]), Leaf([2, 3], seed=1))))


if __name__ == "__main__":
    main()

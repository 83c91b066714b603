"""The scikit-learn estimator."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.exceptions import NotFittedError
from sklearn.utils import check_random_state
from sklearn.utils.validation import validate_data

from lit_sr.config import Config, DataConfig, Preset, listed, require
from lit_sr.data.table import Table
from lit_sr.expression.formula import Array
from lit_sr.presets import preset
from lit_sr.result import Quantity, Result
from lit_sr.settings import resolve
from lit_sr.targets import tasks
from lit_sr.tracking.folder import new_folder


class SymbolicRegressor(RegressorMixin, BaseEstimator):
    """Finds a short formula for y in terms of the columns of X.

    Args:
        preset: The method: "default", "structure_prior" (paper 1) or "decoupled_clip" (paper 2).
        max_seconds: The time limit, not counting imports or the first compile.
        max_evaluations: The most candidates to send to the scorer. None leaves it to the preset.
        n_jobs: Threads. -1 is all cores.
        random_state: With `max_evaluations`, it fixes the result. None draws a fresh seed.
        units: Columns' units by name, such as {"L": "m", "g": "m/s**2"}.
        target_unit: The unit of y.
        known_constants: Those that the law may name, such as ["c", "G"] or {"g": "9.81 m/s**2"}.
        constants_with_units: Whether a constant may have a unit. One that does costs more.
        search: Changes to the preset's `SearchConfig`, such as {"operators": ["add", "mul"]}.
        structure: Likewise for its `StructureConfig`.
        trainer: Likewise for its `TrainerConfig`.
        tracking: Likewise for its `TrackingConfig`.
        out: A new or empty folder for the run. Without one, nothing is written.
        logger: A Lightning logger for the search.
        callbacks: Lightning callbacks for the search.
        verbose: Whether to show progress on standard error.

    Attributes:
        equations_: The front, from simplest to most accurate: formula, complexity, loss (the mean
            squared error), r2, the held-out loss, where it is undefined, and which is best.
        structure_: The law's tree, or None if the budget ended before there was one.
        n_evaluations_: Candidates sent to the scorer.
        result_: All of these, as `load` returns them.
        results_: A list of that, for each target.
    """

    def __init__(
        self,
        preset: Preset = "default",
        *,
        max_seconds: float | None = 60,
        max_evaluations: int | None = None,
        n_jobs: int | None = -1,
        random_state: int | np.random.RandomState | None = 0,
        units: Mapping[str, str | int] | None = None,
        target_unit: str | int | None = None,
        known_constants: Sequence[str] | Mapping[str, str | float | None] | None = None,
        constants_with_units: bool = True,
        search: Mapping[str, Any] | None = None,
        structure: Mapping[str, Any] | None = None,
        trainer: Mapping[str, Any] | None = None,
        tracking: Mapping[str, Any] | None = None,
        out: str | Path | None = None,
        logger: Any = None,
        callbacks: Sequence[Any] | None = None,
        verbose: bool = False,
    ) -> None:
        self.preset = preset
        self.max_seconds = max_seconds
        self.max_evaluations = max_evaluations
        self.n_jobs = n_jobs
        self.random_state = random_state
        self.units = units
        self.target_unit = target_unit
        self.known_constants = known_constants
        self.constants_with_units = constants_with_units
        self.search = search
        self.structure = structure
        self.trainer = trainer
        self.tracking = tracking
        self.out = out
        self.logger = logger
        self.callbacks = callbacks
        self.verbose = verbose

    def fit(
        self, X: Any, y: Any, sample_weight: Any = None, sigma: Any = None
    ) -> SymbolicRegressor:
        """After Ctrl-C, the best formula so far is kept and KeyboardInterrupt is raised.

        `sigma` is each row's standard deviation of y. `sample_weight` is its 1/sigma**2. Each
        column of y gets a law of its own, and methods then return a list or a column for each.
        """
        config = self._config()
        planned = tasks(config, self._tables(X, y, sigma, sample_weight))
        folder = None if self.out is None else new_folder(config)

        from lit_sr.pipeline import Run  # Only now, since it imports torch.

        results, loggers = [], [self.logger] if self.logger else []
        for task in planned:
            own = folder and task.claim(folder)
            run = Run(task.table, task.config, own, self.verbose, loggers, self.callbacks or ())
            results.append(run())
            self._keep(results)
            run.raise_any_fault()
        return self

    def predict(self, X: Any, index: int | None = None) -> Array:
        """The best formula's value, or that of row `index` of `equations_`. NaN where undefined."""
        X = self._inputs(X)
        values = self._each(lambda result: result.predict(X, index))
        return np.column_stack(values) if isinstance(values, list) else values

    def predict_interval(
        self, X: Any, index: int | None = None, level: float = 0.95, noisy: bool = False
    ) -> tuple[Array, Array]:
        """The bounds for the law's value at each row or, if `noisy`, for a measurement there."""
        X = self._inputs(X)
        bounds = np.array(self._each(lambda result: result.interval(X, index, level, noisy)))
        return bounds[..., 0, :].T, bounds[..., 1, :].T

    def constants(self, index: int | None = None) -> Any:
        """A DataFrame of the fitted ones: each one's value, standard error, unit and name."""
        return self._each(lambda r: pd.DataFrame(r.constants(index), columns=Quantity._fields))

    def sympy(self, index: int | None = None, named: bool = False) -> Any:
        """Over symbols named after the columns and, if `named`, after the constants with names."""
        return self._each(lambda result: result.sympy(index, named))

    def latex(self, index: int | None = None) -> Any:
        return self._each(lambda result: result.latex(index))

    def python(self, index: int | None = None) -> Any:
        """The source of a module that needs only numpy."""
        return self._each(lambda result: result.python(index))

    def c(self, index: int | None = None) -> Any:
        """The source of a C function."""
        return self._each(lambda result: result.c(index))

    def torch(self, index: int | None = None) -> Any:
        """A differentiable `Law`, whose parameters are the fitted constants."""
        from lit_sr.law import Law

        return self._each(lambda result: Law(result, index))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        """In a notebook, a fitted model shows its law in place of its settings."""
        if not hasattr(self, "results_"):
            return super()._repr_mimebundle_(**options)
        return {
            "text/plain": "\n".join(result.rounded() for result in self.results_),
            "text/latex": r" \quad ".join(result.latex() for result in self.results_).join("$$"),
        }

    def _tables(self, X: Any, y: Any, sigma: Any, sample_weight: Any) -> list[Table]:
        labels = list(getattr(y, "columns", [getattr(y, "name", None)]))
        X, y = validate_data(self, X, y, dtype=np.float64, y_numeric=True, multi_output=True)
        targets = np.reshape(y, (len(X), -1)).T
        if not all(isinstance(label, str) for label in labels) or len({*labels}) < len(targets):
            labels = [f"y{k}" for k in range(len(targets))] if len(targets) > 1 else ["y"]
        sigmas = np.transpose(sigma) if np.ndim(sigma) == 2 else [sigma] * len(targets)
        require(len(sigmas) == len(targets), "sigma's shape", np.shape(sigma), "that of y")
        names = getattr(self, "feature_names_in_", [f"x{j}" for j in range(X.shape[1])])
        labels = [f"{label}_target" if label in names else label for label in labels]
        return [
            Table(X, target.astype(np.float64), tuple(names), label).with_errors(own, sample_weight)
            for target, label, own in zip(targets, labels, sigmas, strict=True)
        ]

    def _keep(self, results: list[Result]) -> None:
        self.results_, self.n_evaluations_ = results, sum(r.evaluations for r in results)
        self.result_ = self._each(lambda result: result)
        self.structure_ = self._each(lambda result: result.structure)
        self.equations_ = self._each(_front)

    def _each(self, get: Callable[[Result], Any]) -> Any:
        """A list, unless there is only one target."""
        results = self._results()
        return get(results[0]) if len(results) == 1 else [*map(get, results)]

    def _results(self) -> list[Result]:
        if not hasattr(self, "results_"):
            raise NotFittedError("This SymbolicRegressor is not fitted yet. Call fit first.")
        return self.results_

    def _inputs(self, X: Any) -> Array:
        """scikit-learn's checks take far longer than a formula, so a sound array skips them."""
        width = len(self._results()[0].columns)
        is_plain = type(X) is np.ndarray and X.dtype == float and X.shape[1:] == (width,)
        if is_plain and len(X) and not hasattr(self, "feature_names_in_") and np.isfinite(X).all():
            return X
        return validate_data(self, X, dtype=np.float64, reset=False)

    def _config(self) -> Config:
        seed = self.random_state
        if not isinstance(seed, int | np.integer):
            source = np.random.RandomState() if seed is None else check_random_state(seed)
            seed = source.randint(2**31 - 1)
        config = preset(self.preset)
        sections = ("search", "structure", "trainer", "tracking")
        if changes := {name: getattr(self, name) for name in sections if getattr(self, name)}:
            config = resolve(Config, {"preset": self.preset, **changes})
        writes = config.tracking.wandb or config.tracking.samples
        require(bool(self.out or not writes), "out", None, "a folder for W&B or saved samples")
        limit = config.max_evaluations if self.max_evaluations is None else self.max_evaluations
        known: Any = self.known_constants
        return replace(
            config,
            data=DataConfig(
                units=dict(self.units or {}),
                target_unit=self.target_unit,
                constants={**known} if isinstance(known, Mapping) else listed(known),
                constants_with_units=self.constants_with_units,
            ),
            max_seconds=None if self.max_seconds is None else float(self.max_seconds),
            max_evaluations=None if limit is None else int(limit),
            n_jobs=1 if self.n_jobs is None else int(self.n_jobs),
            seed=int(seed),
            out=None if self.out is None else str(self.out),
        )


def _front(result: Result) -> pd.DataFrame:
    rows = [vars(entry) | {"best": entry == result.best} for entry in result.front]
    shown = ["formula", "complexity", "loss", "r2", "held_out", "undefined", "best"]
    return pd.DataFrame(rows)[shown]

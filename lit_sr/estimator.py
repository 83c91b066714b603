"""The scikit-learn estimator."""

from __future__ import annotations

import signal
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd
import sympy as sp
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils import check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from lit_sr.checks import check
from lit_sr.config import Config, DataConfig, Preset, require
from lit_sr.data.table import Table
from lit_sr.expression.formula import Array
from lit_sr.presets import preset
from lit_sr.result import Quantity
from lit_sr.settings import resolve

if TYPE_CHECKING:
    from lit_sr.law import Law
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
            squared error), r2, and which is best.
        structure_: The law's tree, or None if the budget ended before there was one.
        n_evaluations_: Candidates sent to the scorer.
        result_: All of these, as `load` returns them.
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

        `sigma` is each row's standard deviation of y. `sample_weight` is its 1/sigma**2.
        """
        config, target = self._config(), getattr(y, "name", None)
        table = Table.of(*validate_data(self, X, y, dtype=np.float64, y_numeric=True))
        names = tuple(getattr(self, "feature_names_in_", table.names))
        table = replace(table, names=names, target=target if isinstance(target, str) else "y")
        check(config, table := table.with_units(config.data).with_errors(sigma, sample_weight))
        folder = None if self.out is None else new_folder(config)

        from lit_sr.pipeline import Run  # Only now, since it imports torch.

        loggers = [self.logger] if self.logger else []
        run = Run(table, config, folder, self.verbose, loggers, self.callbacks or ())
        self.result_ = result = run()
        self.structure_, self.n_evaluations_ = result.structure, result.evaluations
        rows = [vars(entry) | {"best": entry == result.best} for entry in result.front]
        self.equations_ = pd.DataFrame(rows).drop(columns=["units", "uncertainty"])
        if run.budget.signal:
            signal.raise_signal(run.budget.signal)
        return self

    def predict(self, X: Any, index: int | None = None) -> Array:
        """The best formula's value, or that of row `index` of `equations_`. NaN where undefined."""
        check_is_fitted(self)
        return self.result_.predict(validate_data(self, X, dtype=np.float64, reset=False), index)

    def predict_interval(
        self, X: Any, index: int | None = None, level: float = 0.95, noisy: bool = False
    ) -> tuple[Array, Array]:
        """The bounds for the law's value at each row or, if `noisy`, for a measurement there."""
        check_is_fitted(self)
        X = validate_data(self, X, dtype=np.float64, reset=False)
        return self.result_.interval(X, index, level, noisy)

    def constants(self, index: int | None = None) -> pd.DataFrame:
        """The formula's decimals from left to right: each one's value, standard error and unit."""
        check_is_fitted(self)
        return pd.DataFrame(self.result_.constants(index), columns=Quantity._fields)

    def sympy(self, index: int | None = None) -> sp.Expr:
        """The formula over symbols named after the columns, with its constants in full."""
        check_is_fitted(self)
        return self.result_.sympy(index)

    def latex(self, index: int | None = None) -> str:
        check_is_fitted(self)
        return self.result_.latex(index)

    def python(self, index: int | None = None) -> str:
        """The source of a module that needs only numpy."""
        check_is_fitted(self)
        return self.result_.python(index)

    def c(self, index: int | None = None) -> str:
        """The source of a C function."""
        check_is_fitted(self)
        return self.result_.c(index)

    def torch(self, index: int | None = None) -> Law:
        """A differentiable module, whose parameters are the formula's decimals."""
        from lit_sr.law import Law

        check_is_fitted(self)
        return Law(self.result_, index)

    def _repr_mimebundle_(self, **options: Any) -> dict[str, str]:
        """In a notebook, a fitted model shows its law in place of its settings."""
        if hasattr(self, "result_"):
            return {"text/plain": self.result_.rounded(), "text/latex": f"${self.latex()}$"}
        return super()._repr_mimebundle_(**options)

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
        return replace(
            config,
            data=DataConfig(
                units=dict(self.units or {}),
                target_unit=self.target_unit,
                constants_with_units=self.constants_with_units,
            ),
            max_seconds=None if self.max_seconds is None else float(self.max_seconds),
            max_evaluations=None if limit is None else int(limit),
            n_jobs=1 if self.n_jobs is None else int(self.n_jobs),
            seed=int(seed),
            out=None if self.out is None else str(self.out),
        )

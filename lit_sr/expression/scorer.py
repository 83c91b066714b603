"""Fit many formulas' constants at once, on several threads, and say how well each does."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from lit_sr.expression.formula import Array, Constant, Formula, renamed
from lit_sr.expression.least_squares import Effort, fit_programs
from lit_sr.expression.programs import Indices, Programs
from lit_sr.expression.rows import Rows
from lit_sr.expression.threads import together
from lit_sr.expression.workspace import Workspace

CONVERGE = Effort(rows=2**62, iterations=1000, tolerance=1e-15, damping=1e-3, solve_linear=False)

# Most starts show within a few steps that they lead nowhere. After each heat, this share of the
# whole batch goes on.
HEATS = (
    (Effort(rows=64, iterations=10, tolerance=1e-2), 0.15),
    (Effort(rows=64, iterations=20, tolerance=1e-3, damping=1e-3, solve_linear=False), 0.02),
)
FINAL = Effort(rows=256, iterations=30, tolerance=1e-4, damping=1e-4, solve_linear=False)
NO_HEATS = ((Effort(rows=CONVERGE.rows, iterations=30, tolerance=1e-4), HEATS[-1][1]),)
MEASURE = CONVERGE._replace(iterations=0)

# Node-row-iterations below which waking another thread costs more than it saves.
WORK_FOR_A_THREAD = 200_000

_local = threading.local()


@dataclass(frozen=True)
class Race:
    """The outcome of `Scorer.race`.

    Attributes:
        losses: Every program's loss before the final, so all on the same rows.
        finalists: The programs that ran the final.
        final_losses: Their losses in it.
    """

    losses: Array
    finalists: Indices
    final_losses: Array


@dataclass(frozen=True)
class Scorer:
    """Weighted least squares over formulas. Results do not depend on the number of threads.

    A loss is the mean squared weighted residual, and infinite if any row is not finite.
    """

    rows: Rows
    threads: int = 1

    def fit(self, programs: Programs, effort: Effort, which: Indices | None = None) -> Array:
        """Fit the constants of all programs, or of those listed, in place. Return their losses."""
        which = np.arange(len(programs.lengths)) if which is None else which
        losses, taken = np.empty(len(which)), np.zeros(1, np.intp)
        rows = min(effort.rows, len(self.rows.y))
        work = int(programs.lengths[which].sum()) * rows * (effort.iterations + 1)
        threads = max(1, min(self.threads, len(which), work // WORK_FOR_A_THREAD))

        def run() -> None:
            workspace = _workspace(programs.nodes.shape[1])
            fit_programs(programs, which, taken, self.rows, effort, losses, workspace)

        together([run] * threads, self.threads)
        return losses

    def race(self, programs: Programs, heats: Sequence[tuple[Effort, float]] = HEATS) -> Race:
        """Fit everything briefly on few rows, and the best again with more effort, in place.

        Of identical programs only the first is fitted, and the others take its result.
        """
        originals, copies = _distinct(programs)
        losses = np.full(len(copies), np.inf)
        running = originals
        for effort, survivors in heats:
            losses[running] = self.fit(programs, effort, running)
            running = running[np.argsort(losses[running], kind="stable")]
            running = running[: math.ceil(survivors * len(originals))]
        final = FINAL._replace(rows=max(FINAL.rows, effort.rows))
        final_losses = self.fit(programs, final, running)
        programs.constants[:] = programs.constants[copies]
        return Race(losses[copies], running, final_losses)

    def refit(
        self, formulas: Sequence[Formula], effort: Effort = CONVERGE
    ) -> tuple[list[Formula], Array]:
        """The formulas with their free constants fitted from where they stand, and their losses."""
        programs = Programs.of(formulas)
        losses = self.fit(programs, effort)
        return [programs.formula(row) for row in range(len(formulas))], losses

    def refit_named(
        self, formulas: Sequence[Formula], effort: Effort = CONVERGE
    ) -> tuple[list[Formula], Array]:
        """As `refit`, but their constants keep their names."""
        fitted, losses = self.refit(formulas, effort)
        return [*map(renamed, fitted, formulas, strict=True)], losses

    def covariance(self, formula: Formula) -> Array:
        """The covariance of a fitted formula's free constants, in prefix order, tied ones once.

        It is s^2 (J'J)^-1, with the noise s^2 estimated from the residuals. It is NaN if
        the data do not fix them all.
        """
        uncentred = replace(self, rows=self.rows._replace(centre=np.zeros_like(self.rows.centre)))
        programs = Programs.of([formula])
        [loss] = uncentred.fit(programs, MEASURE)
        size, count = int(programs.free.sum()), len(self.rows.y)
        lower = np.tril(_workspace(programs.nodes.shape[1]).solver.gram[:size, :size])
        norms = np.outer(*2 * [np.sqrt(lower.diagonal())])
        correlation = (lower + np.tril(lower, -1).T) / norms
        if not (count > size and np.isfinite(correlation).all() and _is_regular(correlation)):
            return np.full((size, size), np.nan)
        return np.linalg.inv(correlation) / norms * loss * count / (count - size)


def warm_up() -> None:
    """Load the compiled kernels, or on the first ever use compile them."""
    Scorer(Rows.of(np.ones((2, 1)), np.ones(2))).refit([Constant(1.0)])


def _is_regular(correlation: Array) -> bool:
    return not correlation.size or np.linalg.eigvalsh(correlation)[0] > 1e-14


def _distinct(programs: Programs) -> tuple[Indices, Indices]:
    """The first of each set of identical programs, and for each program the first of its set."""
    first: dict[bytes, int] = {}
    parts = [array.view(np.uint8) for array in (programs.nodes, programs.constants, programs.free)]
    records = np.hstack(parts)
    keys = records.view(f"V{records.shape[1]}").ravel().tolist()
    copies = np.fromiter(map(first.setdefault, keys, range(len(keys)), strict=True), np.intp)
    return np.fromiter(first.values(), np.intp), copies


def _workspace(length: int) -> Workspace:
    """This thread's workspace, grown to hold programs of `length` nodes."""
    if getattr(_local, "length", 0) < length:
        _local.length, _local.workspace = length, Workspace.for_length(length)
    return _local.workspace

"""Find a law's structure: split it, refit the whole tree, and go on into each part."""

import math
import signal
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import sympy as sp
import torch

from lit_sr.budget import Budget
from lit_sr.config import StructureConfig, worker_count
from lit_sr.data.noise import likeliest_weights, relative_weights
from lit_sr.data.table import Table
from lit_sr.structure.compounds import find_compound
from lit_sr.structure.describe import describe
from lit_sr.structure.evidence import misfit
from lit_sr.structure.fitting import Fit, Fitter, OutOfBudget, residuals_of
from lit_sr.structure.nodes import Affine, Leaf, Node, Sum
from lit_sr.structure.printed import printed_split
from lit_sr.structure.reference import large_if_poor, small_net
from lit_sr.structure.relevance import entangled, relevant_net
from lit_sr.structure.separability import find_split
from lit_sr.structure.task import Input, Task, standardised
from lit_sr.trainers import steady_process
from lit_sr.tree import CANNOT_TELL, NO_STRUCTURE, SPLIT, Structure

FEWEST_ROWS = 40
WHOLE_REFIT = 0.2  # Of the usual steps. The parts are already fitted, so few are needed.


def discover_structure(
    X: Any, y: Any, random_state: int = 0, settings: StructureConfig | None = None, n_jobs: int = -1
) -> Structure:
    """The tree of sums, products and wrappers behind y, with the evidence for each split.

    Args:
        X: The inputs, (rows, columns), as an array or a DataFrame.
        y: The target.
        random_state: Fixes the result.
        settings: The test and the size of the nets.
        n_jobs: Threads. -1 is all cores. The result is the same for any number.
    """
    table, settings, budget = Table.of(X, y), settings or StructureConfig(), Budget()
    fitter = Fitter(settings, seed=random_state, budget=budget, threads=worker_count(n_jobs))
    with steady_process(), budget.ending_on_signals():
        structure = Discovery(table, fitter).run()
    if budget.signal:
        signal.raise_signal(budget.signal)
    return structure


class Discovery:
    """One discovery. If its work or the budget runs out, it returns the tree as far as it got."""

    tree: Node
    task: Task

    def __init__(self, table: Table, fitter: Fitter) -> None:
        self.table = table.shuffled(fitter.seed, 2 * fitter.settings.rows)
        self.fitter, self.printed = fitter, fitter.settings.test == "printed"

    def run(self) -> Structure:
        inputs = self._inputs()
        if not inputs or not np.ptp(self.table.y):
            return self._unsplit([], NO_STRUCTURE, "y does not vary with any column")
        if len(self.table.y) < FEWEST_ROWS:
            return self._unsplit(inputs, CANNOT_TELL, f"there are fewer than {FEWEST_ROWS} rows")
        try:
            reference = self._first_net(inputs)
        except OutOfBudget:
            return self._unsplit(inputs, CANNOT_TELL, "the budget ran out")
        if reference is None and not self.printed:
            return self._unsplit([], NO_STRUCTURE, "no column explains y better than a constant")

        with suppress(OutOfBudget):
            self._grow(reference)
        structure = describe(self.tree, self.task)
        unused = [name for name in self.table.names if name not in structure.variables]
        return replace(structure, evidence=structure.evidence | self._noise() | {"unused": unused})

    def _inputs(self) -> list[Input]:
        """The columns that vary, in an order that depends on neither places nor units."""
        inputs = [
            Input.of(x, Structure("leaf", (j,), (name,)), sp.Symbol(name), not self.printed)
            for j, (name, x) in enumerate(zip(self.table.names, self.table.X.T, strict=True))
            if np.ptp(x)
        ]
        return sorted(inputs, key=lambda column: standardised(column.raw)[:20].tolist())

    def _first_net(self, inputs: list[Input]) -> Fit | None:
        """Fit all of y, drop the idle columns, and weight the rows as the residuals suggest."""
        y, fitter = self.table.y, self.fitter
        if self.printed:
            self.task = Task.of(inputs, y, np.ones(len(y)))
            self.tree = Leaf(self.task.columns)
            return None
        known = self.table.weight
        task, fit = relevant_net(
            Task.of(inputs, y, relative_weights(y) if known is None else known), fitter
        )
        if fit is None:
            return None
        predicted = task.trace(fit.tree).value
        weight = likeliest_weights(task.y.numpy(), predicted.nan_to_num(0, 0, 0).numpy())
        weight = weight if known is None else task.weight.numpy()
        self.task = replace(task, weight=torch.from_numpy(weight), scale=1.0).normalised(predicted)
        self.tree = Affine(fit.tree, 1 / self.task.scale)
        self.task = replace(self.task, scale=task.scale * self.task.scale)
        return fitter.fit(self.tree, self.task, share=0.5)

    def _grow(self, reference: Fit | None) -> None:
        if len(self.task.columns) == 1:
            start = reference or small_net(self.task.probe.y, self.task, self.fitter)
            self.tree = large_if_poor(start, self.task, self.fitter).tree
            return
        if reference and (tied := entangled(self.task)):
            names = ", ".join(self.task.inputs[column].name for column in tied)
            reason = f"these columns are too correlated with the others: {names}"
            self.tree.evidence = {"verdict": CANNOT_TELL, "reason": reason}
            return
        self.tree = self._explain(self.task, reference)
        while untested := next(_untested(self.tree), None):
            parent, place = untested
            old = parent.branches[place]
            task = self.task.for_part(self.tree, old, shiftable=isinstance(parent, Sum))
            values = task.trace(old, task.probe.X.T).value / task.scale
            new = self._explain(
                task, None if self.printed else small_net(values, task, self.fitter, old)
            )
            if new.is_part and new.all_columns() == old.all_columns():
                old.evidence = new.evidence
                continue
            parent.branches[place] = Affine(new, task.scale)
            parent.branches[place].evidence = new.evidence
            self.fitter.fit(self.tree, self.task, share=WHOLE_REFIT)

    def _explain(self, task: Task, reference: Fit | None) -> Node:
        """A split of the task. Failing that, a net on as few compounds as the data allow."""
        if reference is None:
            return printed_split(task, self.fitter)
        reference = large_if_poor(reference, task, self.fitter)
        tree = find_split(reference, task, self.fitter)
        while tree.evidence["verdict"] != SPLIT and len(task.columns) > 1:
            if not (found := find_compound(reference, task, self.fitter)):
                break
            task, reference = found
            self.task = replace(self.task, inputs=task.inputs)
            if len(task.columns) > 1:
                reference = large_if_poor(reference, task, self.fitter)
                tree = find_split(reference, task, self.fitter)
            else:
                tree = reference.tree
                tree.evidence = task.inputs[-1].origin.evidence | {"verdict": SPLIT}
        return tree

    def _noise(self) -> dict[str, float]:
        """The noise's root mean square, in the units of y and as a share of the RMS of y."""
        task = self.task
        fit = Fit(self.tree, residuals_of(self.tree, task.held_out))
        share = math.sqrt(max(1 - (misfit(fit, task) / max(fit.error, 1e-300)) ** 2, 0))
        unweighted = (fit.residuals / task.held_out.weight).square().mean().sqrt()
        noise = share * float(unweighted)
        relative = noise / float(task.y.square().mean().sqrt())
        return {"noise": task.scale * noise, "relative_noise": relative}

    def _unsplit(self, inputs: list[Input], verdict: str, reason: str) -> Structure:
        leaf = Structure.over("leaf", [column.origin for column in inputs])
        unused = [name for name in self.table.names if name not in leaf.variables]
        evidence = {"verdict": verdict, "reason": reason, "unused": unused}
        return replace(leaf, children=(), evidence=evidence)


def _untested(tree: Node) -> Iterator[tuple[Node, int]]:
    """The parts of several columns that have no verdict yet, as a parent and a place under it."""
    for parent in (node for node in tree.walk() if node.splits):
        for place, part in enumerate(parent.branches):
            if part.is_part and len(part.all_columns()) > 1 and not part.evidence:
                yield parent, place

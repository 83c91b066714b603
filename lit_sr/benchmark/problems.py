"""The suites' problems, and their tables as SRBench draws them (La Cava et al., 2021)."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple

import numpy as np
import sympy as sp
import yaml

from lit_sr.benchmark.challenges import Challenge
from lit_sr.benchmark.composed import HIGH, LOW, composed_laws
from lit_sr.benchmark.config import ProblemsConfig
from lit_sr.config import DataConfig
from lit_sr.data.pmlb import read_pmlb
from lit_sr.data.table import Table
from lit_sr.errors import InputError
from lit_sr.expression.formula import Array, Formula, evaluate
from lit_sr.expression.symbolic import size, to_sympy
from lit_sr.expression.text import parse

# SRBench leaves these out.
NOT_IN_116 = ("feynman_I_26_2", "feynman_I_30_5", "feynman_II_11_17", "feynman_test_10")
TRAINING_SHARE = 0.75
LEAST_TEST_ROWS = 1000  # Some laws have 20 training rows. A generated test can be denser.
COMPOSED = 60  # Random laws, of which the two thirds that have a split make a suite.
ROUNDS = 100  # Of drawing rows, for a law that is undefined on most.
FAMILIES = {
    "trigonometric": (sp.sin, sp.cos, sp.tan, sp.asin, sp.acos, sp.atan),
    "exp-log": (sp.exp, sp.log, sp.sinh, sp.cosh, sp.tanh),
}


class Variable(NamedTuple):
    name: str
    low: float
    high: float
    unit: str | None = None
    log: bool = False
    integer: bool = False
    either_sign: bool = False

    def draw(self, rows: int, random: np.random.Generator) -> Array:
        low, high, share = float(self.low), float(self.high), random.random(rows)
        values = low * (high / low) ** share if self.log else low + (high - low) * share
        values = values.round() if self.integer else values
        return values * random.choice([-1, 1], rows) if self.either_sign else values


@dataclass(frozen=True)
class Problem:
    """A law with its variables' ranges, or a PMLB data set, whose law may be unknown.

    Attributes:
        rows: The training rows, if the problem fixes them.
        single: Whether rows are redrawn until the target fits a 32-bit float, as SRSD's are.
        fetched: Whether its rows come from PMLB.
    """

    name: str
    formula: str | None = None
    variables: tuple[Variable, ...] = ()
    unit: str | None = None
    rows: int | None = None
    single: bool = False
    fetched: bool = False

    def law(self, names: Sequence[str] | None = None) -> Formula:
        return parse(str(self.formula), names or [variable.name for variable in self.variables])

    @cached_property
    def traits(self) -> dict[str, int | str]:
        """What a report groups by."""
        if self.formula is None:
            return {}
        law = to_sympy(self.law(), sp.symbols(f"x:{len(self.variables)}"))
        family = next((name for name, kinds in FAMILIES.items() if law.has(*kinds)), "algebraic")
        return {"variables": len(self.variables), "complexity": size(law), "family": family}

    def tables(self, config: ProblemsConfig, data: DataConfig, seed: int) -> tuple[Table, Table]:
        """Training rows with noise, and test rows without."""
        random = np.random.default_rng([seed, zlib.crc32(self.name.encode())])
        cut = min(self.rows or config.rows, config.rows)
        if self.fetched:
            table = read_pmlb(replace(data, pmlb=self.name)).shuffled(seed)
            start = math.floor(TRAINING_SHARE * len(table.y))
            cut = min(cut, start)
        else:
            start, tests = cut, round(cut * (1 - TRAINING_SHARE) / TRAINING_SHARE)
            table = self._draw(cut + max(tests, LEAST_TEST_ROWS), random)
        if config.units:
            units: dict[str, str | int] = {v.name: v.unit for v in self.variables if v.unit}
            table = table.with_units(DataConfig(units=units, target_unit=self.unit))
        y = table.y[:cut]
        noise = config.noise * np.sqrt(np.mean(y**2)) * random.standard_normal(cut)
        return replace(table.head(cut), y=y + noise), table.take(slice(start, None))

    def _draw(self, rows: int, random: np.random.Generator) -> Table:
        law, limits, kept = self.law(), np.finfo(np.float32), np.empty((0, len(self.variables)))
        for _ in range(ROUNDS):
            X = np.column_stack([variable.draw(rows, random) for variable in self.variables])
            y = np.abs(evaluate(law, X))
            usable = (limits.tiny < y) & (y < limits.max) if self.single else np.isfinite(y)
            if len(kept := np.vstack([kept, X[usable]])[:rows]) == rows:
                return Table(kept, evaluate(law, kept), tuple(v.name for v in self.variables))
        raise InputError(f"{self.name} is undefined on nearly all of its range.")


def choose(suite: str, config: ProblemsConfig) -> list[Problem]:
    """The suite's problems that the settings select."""
    known = _load("feynman" if suite in ("feynman116", "pmlb") else suite)
    if suite == "pmlb":
        if not config.names:
            raise InputError("Name the data sets, as in --problems.names [1027_ESL,547_no2].")
        return [
            replace(known.get(n, Problem(n)), fetched=True) for n in dict.fromkeys(config.names)
        ]
    if suite == "feynman116":
        known = {name: problem for name, problem in known.items() if name not in NOT_IN_116}
    for name in set(config.names or ()) - set(known):
        guess = get_close_matches(name, known, 1, 0)[0]
        raise InputError(f'{suite} has no problem "{name}". Did you mean "{guess}"?')

    def complexity(problem: Problem) -> int:
        return int(problem.traits["complexity"])

    chosen = [
        problem
        for problem in map(known.__getitem__, dict.fromkeys(config.names or known))
        if len(problem.variables) <= (config.max_variables or math.inf)
        and (config.min_complexity or 0) <= complexity(problem)
        and complexity(problem) <= (config.max_complexity or math.inf)
    ]
    if not chosen:
        raise InputError(f"No problem in {suite} meets the problems settings.")
    if config.count is None or config.count >= len(chosen):
        return chosen
    chosen.sort(key=lambda problem: (complexity(problem), problem.name))
    return [chosen[(2 * k + 1) * len(chosen) // (2 * config.count)] for k in range(config.count)]


@cache
def _load(suite: str) -> dict[str, Problem]:
    if suite == "composed":
        laws = (law for law in composed_laws(COMPOSED, seed=0) if law.kind != "none")
        return {f"composed_{k}": _of_challenge(f"composed_{k}", law) for k, law in enumerate(laws)}
    text = (files(__package__) / "laws" / f"{suite}.yaml").read_text(encoding="utf-8")
    problems = {}
    for name, facts in yaml.safe_load(text).items():
        variables = tuple(Variable(key, **v) for key, v in facts.pop("variables").items())
        problems[name] = Problem(name, variables=variables, single=suite == "srsd", **facts)
    return problems


def _of_challenge(name: str, law: Challenge) -> Problem:
    numbers = range(1, len(law.groups.replace("|", "").split()) + 1)
    return Problem(name, law.formula, tuple(Variable(f"x{k}", LOW, HIGH) for k in numbers))

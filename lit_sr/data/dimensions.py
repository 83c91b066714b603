"""A table's units as powers of base dimensions, and what they say of a formula."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lit_sr.data.units import read_unit, registry
from lit_sr.errors import InputError
from lit_sr.expression.formula import Apply, Array, Constant, Factor, Formula, PowerLaw, Variable
from lit_sr.expression.operators import POW

SAME_UNIT = 1e-4


@dataclass(frozen=True)
class Dimensions:
    """Each quantity's powers of the base dimensions. They are NaN if its unit was not given.

    Attributes:
        bases: The base dimensions that occur, such as length and time.
        columns: The inputs' powers, (columns, bases).
        target: The target's powers.
        readings: How each given unit was understood, in words.
        units: Their names, with the target's last. One that was not given is empty.
        strict: Whether every constant must be dimensionless.
    """

    bases: tuple[str, ...]
    columns: Array
    target: Array
    readings: tuple[str, ...]
    units: tuple[str, ...] = ()
    strict: bool = False

    @classmethod
    def of(
        cls, names: Sequence[str], units: Mapping[str, str | int], target: str | int | None
    ) -> Dimensions | None:
        """None if nothing has a dimension."""
        if strays := [name for name in units if name not in names]:
            raise InputError(
                f'There is a unit for "{strays[0]}", which is not an input column.'
                f" The inputs are: {', '.join(names[:50])}."
            )
        labels = [*(f'"{name}"' for name in names), "the target"]
        texts = [*map(units.get, names), target]
        read = {i: read_unit(text, labels[i]) for i, text in enumerate(texts) if text is not None}
        bases = sorted({base for unit in read.values() for base in unit.dimensionality})
        if not bases:
            return None
        powers = np.full((len(texts), len(bases)), np.nan)
        for i, unit in read.items():
            powers[i] = [unit.dimensionality[base] for base in bases]
        readings = tuple(
            f"{labels[i]} is {'in ' * bool(f'{unit:~}')}{unit}" for i, unit in read.items()
        )
        named = tuple(str(read.get(i, "")) for i in range(len(texts)))
        return cls(tuple(b.strip("[]") for b in bases), powers[:-1], powers[-1], readings, named)

    @property
    def powers(self) -> Array:
        """The columns', and last the target's."""
        return np.vstack([self.columns, self.target])

    def natural(self, known: int) -> Dimensions | None:
        """With the last `known` columns set to 1 and dropped, as c = 1 makes a length a time."""
        import sympy as sp

        cut = len(self.columns) - known
        given = sp.Matrix(np.nan_to_num(self.columns[cut:])).applyfunc(sp.nsimplify)
        if not (left := given.nullspace()):
            return None
        mixes = np.array([[*vector * math.lcm(*(n.q for n in vector))] for vector in left], float)
        bases = tuple(self.bases[np.flatnonzero(mix)[-1]] for mix in mixes)
        columns, target = self.columns[:cut] @ mixes.T, self.target @ mixes.T
        return replace(self, bases=bases, columns=columns, target=target)

    def product(self, exponents: Array) -> str:
        """The units to these powers, multiplied and abbreviated."""
        pairs = zip(self.units, exponents.round(6).tolist(), strict=True)
        one = registry().dimensionless
        return f"{math.prod((registry().Unit(u) ** e for u, e in pairs if e), start=one):~C}"

    def unreachable(self) -> list[str]:
        """The base dimensions in which no product of powers of the inputs matches the target."""
        if np.isnan(self.columns).any() or np.isnan(self.target).any():
            return []
        exponents = np.linalg.lstsq(self.columns.T, self.target)[0]
        wrong = ~np.isclose(exponents @ self.columns, self.target)
        absent = wrong & ~self.columns.any(axis=0)
        return [self.bases[i] for i in np.flatnonzero(absent if absent.any() else wrong)]

    def simplest_law(self) -> PowerLaw | None:
        """A power law with the target's unit, if there is one, with all its numbers free."""
        if np.isnan(self.columns).any() or np.isnan(self.target).any() or self.unreachable():
            return None
        exponents = np.linalg.lstsq(self.columns.T, self.target)[0].tolist()
        factors = (Factor(j, Constant(exponent)) for j, exponent in enumerate(exponents))
        return PowerLaw(Constant(1.0), tuple(factors))

    def mismatches(self, formula: Formula, unfitted: int = 1) -> int:
        """How many of the formula's constants must have a unit, for its own to be the target's.

        One counts as `unfitted` where there is no fitted number to take the unit.
        """
        count, (*keys, target) = 0, self._keys

        def equate(a: float, b: float, *nodes: Formula) -> float:
            nonlocal count
            if abs(a - b) > SAME_UNIT:
                count += 1 if any(map(_has_fitted_scale, nodes)) else unfitted
            return b if math.isnan(a) else a

        def unit(node: Formula) -> float:
            match node:
                case Constant(value):
                    return 0.0 if value else math.nan
                case Variable(column):
                    return keys[column]
                case PowerLaw(_, factors):
                    return sum([factor.exponent.value * keys[factor.column] for factor in factors])
                case Apply(operator, (base, Constant(power))) if operator is POW:
                    return power * unit(base)
                case Apply(operator, arguments):
                    units = [unit(argument) for argument in arguments]
                    if operator.powers == (1, 0):
                        return equate(units[0], units[1], *arguments)
                    if operator.powers:
                        return sum([p * u for p, u in zip(operator.powers, units, strict=True)])
                    for own, argument in zip(units, arguments, strict=True):
                        equate(own, 0, argument)
            return 0.0

        equate(unit(formula), target, formula)
        return count

    @cached_property
    def _keys(self) -> list[float]:
        """One random projection of each unit, the target's last, which tells units apart."""
        projection = np.random.default_rng(0).uniform(1, 2, len(self.bases))
        return (self.powers @ projection).tolist()


def _has_fitted_scale(node: Formula) -> bool:
    if isinstance(node, Apply):
        needed = all if node.operator.powers == (1, 0) else any
        return bool(node.operator.powers) and needed(map(_has_fitted_scale, node.arguments))
    number = node.coefficient if isinstance(node, PowerLaw) else node
    return isinstance(number, Constant) and number.free

"""The units that a finished formula's constants must have, in the user's own units."""

from collections.abc import Sequence

import numpy as np
import sympy as sp

from lit_sr.data.units import SAME_UNIT, Dimensions
from lit_sr.expression.formula import Array


def constant_units(
    expression: sp.Expr, names: Sequence[str], dimensions: Dimensions
) -> tuple[tuple[float, str], ...]:
    """Each constant that is not dimensionless, by its size. It may be a 1 that is not written.

    A unit is held as powers of the columns' units and of the target's, which is the last.
    """
    powers = np.vstack([dimensions.columns, dimensions.target])
    basis, none = np.eye(len(powers)), np.zeros(len(powers))
    found: list[tuple[float, str]] = []

    def own(node: sp.Expr) -> Array:
        """The unit that a node has if it is left to choose."""
        if node.is_Symbol:
            return basis[names.index(node.name)]
        if node.is_Mul or isinstance(node, sp.Abs):
            return sum(map(own, node.args), none)
        if node.is_Pow and node.exp.is_number:
            return float(node.exp) * own(node.base)
        if node.is_Add:  # A term without a fitted coefficient has no way to adapt.
            leader, *others = sorted(node.args, key=lambda term: term.as_coeff_Mul()[0].is_Float)
            unit = own(leader)
            for term in others:
                impose(term, unit)
            return unit
        for argument in () if node.is_number or isinstance(node, sp.sign) else node.args:
            impose(argument, none)
        return none

    def impose(node: sp.Expr, unit: Array) -> None:
        for term in sp.Add.make_args(node):
            number, rest = term.as_independent(*term.free_symbols, as_Add=False)
            if term.is_number:
                number, rest = term, sp.S.One
            lacking = unit - own(rest)
            involved = np.abs(lacking) > SAME_UNIT
            dimension = lacking[involved] @ powers[involved]
            if number and np.isfinite(dimension).all() and (np.abs(dimension) > SAME_UNIT).any():
                found.append((abs(float(number)), dimensions.product(lacking * involved)))

    impose(expression, basis[-1])
    return tuple(dict.fromkeys(found))

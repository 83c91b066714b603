"""The units that a finished formula's constants must have, in the user's own units."""

from collections.abc import Sequence

import numpy as np
import sympy as sp

from lit_sr.data.dimensions import SAME_UNIT, Dimensions
from lit_sr.expression.formula import Array


def constant_units(
    expression: sp.Expr, names: Sequence[str], dimensions: Dimensions
) -> dict[sp.Expr, Array]:
    """The unit of each constant that is not dimensionless, by the constant without its sign.

    A constant is a number, perhaps a 1 that is not written, or a symbol that is not in `names`.
    A unit is held as powers of the columns' units and of the target's, which is the last.
    """
    powers = dimensions.powers
    basis, none = np.eye(len(powers)), np.zeros(len(powers))
    unnamed = {symbol for symbol in expression.free_symbols if symbol.name not in names}
    found: dict[sp.Expr, Array] = {}

    def is_open(node: sp.Expr) -> bool:
        """Whether it holds a name that can still take up any unit."""
        base, power = node.as_base_exp()
        if power != 1:
            return power.is_number and is_open(base)
        if node.is_Add or node.is_Mul:
            return (all if node.is_Add else any)(map(is_open, node.args))
        return node in unnamed and node not in found

    def can_adapt(term: sp.Expr) -> bool:
        return is_open(term) or term.as_coeff_Mul()[0].is_Float

    def own(node: sp.Expr) -> Array:
        """The unit that a node has if it is left to choose."""
        if node.is_Symbol:
            return (
                found.setdefault(node, none) if node in unnamed else basis[names.index(node.name)]
            )
        if node.is_Mul or isinstance(node, sp.Abs):
            return sum(map(own, node.args), none)
        if node.is_Pow and node.exp.is_number:
            return float(node.exp) * own(node.base)
        if node.is_Add:
            leader, *others = sorted(node.args, key=can_adapt)
            unit = own(leader)
            for term in others:
                impose(term, unit)
            return unit
        for argument in () if node.is_number or isinstance(node, sp.sign) else node.args:
            impose(argument, none)
        return none

    def impose(node: sp.Expr, unit: Array) -> None:
        for term in sp.Add.make_args(node):
            if carrier := next(filter(is_open, sp.Mul.make_args(term)), None):
                base, power = carrier.as_base_exp()
                lacking = (unit - own(term / carrier)) / float(power)
                if base.is_Symbol:
                    found[base] = lacking
                else:
                    impose(base, lacking)
                continue
            number, rest = term.as_independent(*term.free_symbols, as_Add=False)
            number, rest = (term, sp.S.One) if term.is_number else (number, rest)
            if number and _has_dimension(lacking := unit - own(rest), powers):
                found[abs(number)] = lacking

    impose(expression, basis[-1])
    return {constant: unit for constant, unit in found.items() if _has_dimension(unit, powers)}


def dimension_of(unit: Array, powers: Array) -> Array:
    """A column whose unit is unknown makes it NaN only if that column is involved."""
    involved = np.abs(unit) > SAME_UNIT
    return unit[involved] @ powers[involved]


def _has_dimension(unit: Array, powers: Array) -> bool:
    dimension = dimension_of(unit, powers)
    return bool(np.isfinite(dimension).all() and (np.abs(dimension) > SAME_UNIT).any())

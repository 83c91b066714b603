"""Formulas in sympy: converting them, and writing them as text."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import sympy as sp
from sympy.printing.str import StrPrinter

from lit_sr.expression.exact import recognise
from lit_sr.expression.formula import Apply, Array, Constant, Factor, Formula, PowerLaw, Variable
from lit_sr.expression.operators import Operator

_LATEX_ESCAPES = str.maketrans(
    {character: "\\" + character for character in "#$%&_{}"}
    | {"\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}"}
)


def to_sympy(
    formula: Formula, symbols: Sequence[sp.Symbol], named: Mapping[str, sp.Symbol] | None = None
) -> sp.Expr:
    """Free constants become Floats at full precision, and fixed ones exact where they can be.

    Those whose names are in `named` become those symbols.
    """
    match formula:
        case Constant(name=str(name)) if named and name in named:
            return named[name]
        case Constant():
            return _number(formula)
        case Variable(column):
            return symbols[column]
        case PowerLaw(coefficient, factors):
            return sp.Mul(_number(coefficient), *(_power(symbols[f.column], f) for f in factors))
        case Apply(operator, arguments):
            return _function(operator)(*(to_sympy(part, symbols, named) for part in arguments))


def signed_symbols(names: Sequence[str], X: Array) -> list[sp.Symbol]:
    """Symbols that know their columns' signs, so that sympy may write sqrt(x**2) as x."""
    signs = [
        "positive" if low >= 0 else "negative" if high <= 0 else "real"
        for low, high in zip(X.min(axis=0), X.max(axis=0), strict=True)
    ]
    return [sp.Symbol(name, **{sign: True}) for name, sign in zip(names, signs, strict=True)]


def size(expression: sp.Expr) -> int:
    """The number of operations and operands. A closed number such as sqrt(2)/pi counts once."""
    if expression.is_number or not expression.args:
        return 1
    numbers = sum(argument.is_number for argument in expression.args)
    merged = max(numbers - 1, 0) if expression.is_Mul else 0
    return 1 + sum(map(size, expression.args)) - merged


def write(expression: sp.Expr, digits: int | None = None) -> str:
    """Python syntax, with decimals in full or rounded to `digits`."""
    return _Printer(digits).doprint(expression)


def to_latex(expression: sp.Expr, digits: int = 6) -> str:
    """A word is set upright. A name that is more than that and a subscript is escaped text."""
    names = {}
    for symbol in expression.free_symbols:
        if not re.fullmatch(r"[^\W_]+(_[^\W_]+)?", symbol.name):
            names[symbol] = rf"\text{{{symbol.name.translate(_LATEX_ESCAPES)}}}"
        else:
            names[symbol] = re.sub(r"^[a-zA-Z]{2,}", r"\\mathrm{\g<0>}", sp.latex(symbol))
    decimals = {number: sp.Float(number, digits) for number in expression.atoms(sp.Float)}
    return sp.latex(expression.xreplace(decimals), symbol_names=names)


def _number(constant: Constant) -> sp.Expr:
    if constant.free:
        return sp.Float(constant.value)
    if constant.value.is_integer() and abs(constant.value) < 2**53:
        return sp.Integer(int(constant.value))
    if (exact := recognise(constant.value)) is None:
        return sp.Float(constant.value)
    radicand = sp.Rational(exact.fraction) * sp.pi**exact.pi_power
    return exact.sign * radicand ** sp.Rational(1, exact.root)


def _power(x: sp.Symbol, factor: Factor) -> sp.Expr:
    exponent = _number(factor.exponent)
    if exponent.is_Integer and exponent.is_odd == factor.odd:
        return x**exponent
    return abs(x) ** exponent * (sp.sign(x) if factor.odd else 1)


def _function(operator: Operator) -> Callable[..., sp.Expr]:
    """numpy's arithmetic works on sympy's objects. For the rest, sympy uses the same names."""
    if operator.name == "abs":
        return sp.Abs
    if operator.text.startswith(operator.name):
        return getattr(sp, operator.name)
    return lambda *arguments: operator.numpy(*(np.array(a, object) for a in arguments))


class _Printer(StrPrinter):
    def __init__(self, digits: int | None) -> None:
        super().__init__()
        self.digits = digits

    def _as_ordered_terms(self, total: Any, order: Any = None) -> list[sp.Expr]:
        """1 - x, not -x + 1."""
        terms = super()._as_ordered_terms(total, order)
        first = next((term for term in terms if not term.could_extract_minus_sign()), terms[0])
        return [first, *(term for term in terms if term is not first)]

    def _print_Float(self, number: Any) -> str:
        value = float(number)
        return repr(value) if self.digits is None else f"{value:.{self.digits}g}"

    def _print_Abs(self, call: Any) -> str:
        return f"abs({self._print(call.args[0])})"

    def _print_Exp1(self, _: Any) -> str:
        return "exp(1)"

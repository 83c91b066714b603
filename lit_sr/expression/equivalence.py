"""Whether a formula is a known law: by SRBench's rule, numerically, or just by its accuracy."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from inspect import CO_GENERATOR
from itertools import count
from types import FrameType
from typing import Any, NamedTuple

import numpy as np
import sympy as sp

from lit_sr.errors import InputError
from lit_sr.expression.formula import (
    Array,
    Constant,
    Formula,
    coefficient_places,
    constants,
    decimals,
    evaluate,
    exactly,
    r_squared,
    with_coefficients,
    with_constants,
)
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import CONVERGE, Scorer
from lit_sr.expression.symbolic import signed_symbols, size, to_sympy, write
from lit_sr.expression.text import parse

NUMERIC, ACCURATE = 1e-4, 0.999  # Paper 2, section 4.
LEAST_R2, DECIMALS = 0.5, 3  # SRBench's (La Cava et al., 2021).
ROUNDING, FARTHEST = 1e-9, 0.25  # For the same form: its error, and the move of any constant.
SIMPLIFY_CALLS = 10_000_000  # sympy may take for ever. This many of its calls take a few seconds.


class Verdict(NamedTuple):
    """How a formula compares with the law.

    Attributes:
        symbolic: SRBench's rule. With decimals rounded to three places, the difference or the ratio
            simplifies to a constant, and R2 is above 0.5.
        numeric: It is within 1e-4 of the law on every row, relative to the law's size there or, if
            that is larger, its median size.
        r2: On those rows.
    """

    symbolic: bool
    numeric: bool
    r2: float

    @property
    def recovered(self) -> bool:
        return self.symbolic or self.numeric

    @property
    def accurate(self) -> bool:
        return self.r2 >= ACCURATE


@dataclass(frozen=True)
class Judge:
    """Compares formulas with `law` on the rows of X.

    With `refit`, a formula's constants are fitted to the law before the numeric check. That is for
    a formula found under noise, whose constants cannot be right to 1e-4.
    """

    law: Formula
    X: Array
    refit: bool = False

    def __call__(self, formula: Formula) -> Verdict:
        y = evaluate(self.law, self.X)
        r2 = r_squared(y, evaluate(formula, self.X))
        symbolic = r2 > LEAST_R2 and self._same_once_rounded(formula)
        if self.refit:
            scorer = Scorer(Rows.of(self.X, y))
            [formula], _ = scorer.refit([formula], CONVERGE._replace(iterations=50))
        scale = np.maximum(np.abs(y), np.median(np.abs(y)))
        numeric = (np.abs(evaluate(formula, self.X) - y) <= NUMERIC * scale).all()
        return Verdict(symbolic, bool(numeric), r2)

    def same_form(self, formula: Formula) -> bool:
        """Whether it is the law, given the right constants, and not much longer.

        Refitted, it must match to rounding error. No constant may move far, so a spare term cannot
        vanish, and an exponent may move only if the law has a fitted one.
        """
        symbols, y = sp.symbols(f"x:{self.X.shape[1]}"), evaluate(self.law, self.X)
        found, law = (size(to_sympy(f, symbols)) for f in (formula, self.law))
        if not decimals(with_coefficients(self.law, lambda number: exactly(number.value))):
            pairs = zip(constants(formula), coefficient_places(formula), strict=True)
            formula = with_constants(formula, (Constant(n.value, n.free and c) for n, c in pairs))
        weight = 1 / (np.abs(y) + np.median(np.abs(y)))
        [refitted], _ = Scorer(Rows.of(self.X, y, weight)).refit(
            [formula], CONVERGE._replace(iterations=50)
        )
        before, after = (np.array([n.value for n in constants(f)]) for f in (formula, refitted))
        errors = weight * np.abs(evaluate(refitted, self.X) - y)
        steady = (np.abs(after - before) <= FARTHEST * np.abs(before)).all()
        return bool(steady and np.quantile(errors, 0.99) < ROUNDING and found <= 2 * law + 4)

    def _same_once_rounded(self, formula: Formula) -> bool:
        names = [f"x{j}" for j in range(self.X.shape[1])]
        symbols = signed_symbols(names, self.X)
        found, law = (_rounded(to_sympy(f, symbols)) for f in (formula, self.law))
        try:
            a, b = (evaluate(parse(write(e), names), self.X) for e in (found, law))
        except InputError:  # Rounding left something like 1/0.
            return False
        # What is not constant on the rows cannot simplify to a constant, so sympy is spared it.
        with np.errstate(all="ignore"):
            forms = [(found - law, a - b, np.abs(b).mean()), (found / law, a / b, abs(a[0] / b[0]))]
            steady = [form for form, values, size in forms if np.std(values) < 1e-6 * size]
        return bool(np.ptp(a) or not np.ptp(b)) and any(map(_is_constant, steady))


def _rounded(expression: sp.Expr) -> sp.Expr:
    """Pi becomes a decimal too. The results are made fractions, on which algebra is exact."""
    decimal = expression.xreplace({sp.pi: sp.pi.evalf()})
    closed = (n for n in sp.preorder_traversal(decimal) if n.is_Mul and n.args[0].is_Float)
    decimal = decimal.xreplace({product: _one_coefficient(product) for product in closed})
    numbers = decimal.atoms(sp.Float)
    return decimal.xreplace({n: sp.Rational(f"{float(n):.{DECIMALS}f}") for n in numbers})


def _one_coefficient(product: sp.Expr) -> sp.Expr:
    """0.28*sqrt(2)*x as 0.399*x."""
    coefficient, rest = product.as_independent(*product.free_symbols, as_Add=False)
    return coefficient.evalf() * rest


def _is_constant(expression: sp.Expr) -> bool:
    return expression.is_number or _within_calls(lambda: sp.simplify(expression).is_number)


class _TooLong(BaseException):
    """Not an Exception, since sympy catches those."""


def _within_calls(work: Callable[[], bool]) -> bool:
    """False if the work is too long. Calls are counted, so that every machine agrees."""
    calls, profiler = count(), sys.getprofile()

    def watch(frame: FrameType, event: str, _: Any) -> None:
        # Raised in a finaliser, or in a generator being closed, it would be lost with the watch.
        if next(calls) > SIMPLIFY_CALLS and event == "call":
            in_sympy = frame.f_globals.get("__name__", "").startswith("sympy")
            if in_sympy and not frame.f_code.co_flags & CO_GENERATOR:
                raise _TooLong

    try:
        sys.setprofile(watch)
        return work()
    except _TooLong:
        return False
    finally:
        sys.setprofile(profiler)

"""Read the structure tree off a formula. Once a law is exact, no net could know it better."""

from collections.abc import Sequence

import sympy as sp

from lit_sr.tree import Structure

_FUNCTIONS = {sp.exp: "exp", sp.log: "log", sp.cos: "cos", sp.sin: "cos"}
_POWERS = {sp.S.NegativeOne: "inverse", sp.Integer(2): "square", sp.S.Half: "sqrt"}


def structure_of(expression: sp.Expr, names: Sequence[str]) -> Structure:
    """The splits that show in the formula as it is written, or with common factors pulled out."""
    columns = tuple(sorted(names.index(symbol.name) for symbol in expression.free_symbols))
    leaf = Structure("leaf", columns, tuple(names[column] for column in columns))
    if len(columns) < 2:
        return leaf
    for form in (
        expression,
        sp.factor_terms(expression),
        sp.expand_power_base(expression, force=True),
    ):
        if (form.is_Add or form.is_Mul) and len(groups := _disjoint(form.args)) > 1:
            op = "add" if form.is_Add else "mul"
            parts = [structure_of(form.func(*group), names) for group in groups]
            return Structure.over(
                op, [c for p in parts for c in (p.children if p.op == op else [p])]
            )

    varying = [argument for argument in expression.args if argument.free_symbols]
    if len(varying) > 1 or not (inner := structure_of(varying[0], names)).children:
        return leaf
    if expression.is_Mul or (expression.is_Add and inner.op == "add"):
        return inner
    if expression.is_Pow and varying[0] is expression.base:
        op = _POWERS.get(expression.exp, "link")
        return inner if inner.op == "mul" else Structure.over(op, [inner])
    op = "offset" if expression.is_Add else _FUNCTIONS.get(expression.func, "link")
    return Structure.over(op, [inner])


def _disjoint(terms: Sequence[sp.Expr]) -> list[list[sp.Expr]]:
    """The terms that vary, in groups that share no symbol."""
    groups: list[list[sp.Expr]] = []
    for term in filter(lambda term: term.free_symbols, terms):
        joined = [g for g in groups if any(term.free_symbols & other.free_symbols for other in g)]
        groups = [g for g in groups if g not in joined] + [[term, *(t for g in joined for t in g)]]
    return groups

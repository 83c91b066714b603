"""Read formulas written in Python syntax. The text is parsed, never executed."""

import ast
import keyword
import math
import re
import sys
import unicodedata
import warnings
from collections.abc import Mapping, Sequence

import numpy as np

from lit_sr.errors import InputError
from lit_sr.expression.formula import (
    Apply,
    Constant,
    Formula,
    Variable,
    apply,
    evaluate,
    exactly,
    walk,
)
from lit_sr.expression.operators import ADD, DIV, EXP, LOG, MUL, NEG, OPERATORS, POW, SUB

LONGEST, DEEPEST = 10_000, 100  # Characters, and operations inside one another.
LARGEST_POWER = 1e4
FUNCTIONS = {op.name: op for op in OPERATORS if op.text == op.name + "({})"}
_BINARY = {ast.Add: ADD, ast.Sub: SUB, ast.Mult: MUL, ast.Div: DIV, ast.Pow: POW}


def identifiers(names: Sequence[str]) -> list[str]:
    """What formula text calls each column: its name if that is usable, else the nearest that is."""

    def usable(text: str) -> bool:
        reserved = keyword.iskeyword(text) or text in FUNCTIONS or text == "pi"
        return text.isidentifier() and not reserved and unicodedata.is_normalized("NFKC", text)

    taken = set(filter(usable, names))
    chosen = []
    for name in names:
        if not usable(name):
            letters = unicodedata.normalize("NFKC", name)
            letters = "".join(c if f"_{c}".isidentifier() else "_" for c in letters)
            name = re.sub("_+", "_", letters).strip("_")
            name = unicodedata.normalize("NFKC", name if name.isidentifier() else f"x{name}")
            while name in taken or not usable(name):
                name += "_"
            taken.add(name)
        chosen.append(name)
    return chosen


def parse(
    text: str,
    variables: Sequence[str],
    starts: Mapping[str, float] | None = None,
    known: Mapping[str, float] | None = None,
) -> Formula:
    """Read a formula over `variables`, the columns' identifiers in order.

    Integers and pi are exact. Decimals are free constants. A name in `starts` is one free
    constant, however often it appears, and one in `known` is fixed.
    """
    names: dict[str, Formula] = {"pi": exactly(math.pi)}
    names |= {name: Constant(float(value), True, name) for name, value in (starts or {}).items()}
    names |= {name: Constant(float(value), False, name) for name, value in (known or {}).items()}
    names |= {name: Variable(column) for column, name in enumerate(variables)}

    def read(node: ast.expr) -> Formula:
        match node:
            case ast.Constant(value=int(value) | float(value)) if not isinstance(value, bool):
                if abs(value) <= sys.float_info.max:
                    return Constant(float(value), free=isinstance(value, float))
            case ast.Name(id=name) if name in names:
                return names[name]
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() as sign, operand=operand):
                return apply(NEG, read(operand)) if isinstance(sign, ast.USub) else read(operand)
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _BINARY:
                return apply(_BINARY[type(op)], read(left), read(right))
            case ast.BinOp(op=ast.BitXor()):
                raise InputError(f'Write powers in the formula "{text:.200}" with **, not ^.')
            case ast.Call(func=ast.Name(id=name), args=[inner], keywords=[]) if name in FUNCTIONS:
                return apply(FUNCTIONS[name], read(inner))
        raise InputError(
            f'"{ast.get_source_segment(text.strip(), node)!s:.80}" in the formula "{text:.200}" is'
            f" not a number, a column or a known function. Those are {', '.join(FUNCTIONS)}."
        )

    if _is_outsize(formula := read(syntax_tree(text)), 1.0):
        raise InputError(f'The formula "{text:.200}" has an infinite number or an outsize power.')
    return formula


def _is_outsize(node: Formula, power: float) -> bool:
    """sympy would work out 9**9**9 digit by digit. `power` is that to which the node is raised."""
    if not isinstance(node, Apply):
        return False
    first, last = node.arguments[0], node.arguments[-1]
    if not math.isfinite(_plain_value(node)):
        return True
    if node.operator is POW:
        power *= max(abs(_plain_value(last)), 1)
        return power > LARGEST_POWER or _is_outsize(first, power) or _is_outsize(last, 1.0)
    if node.operator is EXP:  # It turns exp(n*log(2)) into 2**n.
        logs = (part for part in walk(first) if any(map(_is_log, walk(part))))
        if any(abs(_plain_value(part)) * power > LARGEST_POWER for part in logs):
            return True
    return any(_is_outsize(argument, power) for argument in node.arguments)


def _is_log(node: Formula) -> bool:
    return isinstance(node, Apply) and node.operator is LOG


def _plain_value(node: Formula) -> float:
    """0 unless it is made of numbers alone."""
    if any(isinstance(n, Variable) or (isinstance(n, Constant) and n.name) for n in walk(node)):
        return 0.0
    return float(evaluate(node, np.zeros((1, 0)))[0])


def syntax_tree(text: str) -> ast.expr:
    if len(text) > LONGEST:
        raise InputError(f"A formula has {len(text):,} characters. The limit is {LONGEST:,}.")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        raise InputError(f'"{text:.200}" is not a formula in Python syntax: {error}') from None
    level: list[ast.AST] = [tree]
    for _ in range(DEEPEST + 2):  # A name has its context below it.
        level = [child for node in level for child in ast.iter_child_nodes(node)]
    if level:
        raise InputError(f"A formula is nested more than {DEEPEST} deep. Each + or * counts.")
    return tree

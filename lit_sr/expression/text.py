"""Read formulas written in Python syntax. The text is parsed, never executed."""

import ast
import keyword
import math
import re
import unicodedata
from collections.abc import Sequence

from lit_sr.errors import InputError
from lit_sr.expression.formula import Constant, Formula, Variable, apply, exactly
from lit_sr.expression.operators import ADD, DIV, MUL, NEG, OPERATORS, POW, SUB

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


def parse(text: str, variables: Sequence[str], starts: dict[str, float] | None = None) -> Formula:
    """Read a formula over `variables`, the columns' identifiers in order.

    Integers and pi are exact. Decimals are free constants. A name in `starts` is one free
    constant, however often it appears.
    """
    known: dict[str, Formula] = {"pi": exactly(math.pi)}
    known |= {name: Constant(float(value), name=name) for name, value in (starts or {}).items()}
    known |= {name: Variable(column) for column, name in enumerate(variables)}

    def read(node: ast.expr) -> Formula:
        match node:
            case ast.Constant(value=int(value) | float(value)) if not isinstance(value, bool):
                return Constant(float(value), free=isinstance(value, float))
            case ast.Name(id=name) if name in known:
                return known[name]
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                return apply(NEG, read(operand))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _BINARY:
                return apply(_BINARY[type(op)], read(left), read(right))
            case ast.Call(func=ast.Name(id=name), args=[inner], keywords=[]) if name in FUNCTIONS:
                return apply(FUNCTIONS[name], read(inner))
        raise InputError(
            f'"{ast.unparse(node)}" in the formula "{text}" is not a number, a column or a known'
            f" function. The functions are {', '.join(FUNCTIONS)}."
        )

    try:
        return read(ast.parse(text.strip(), mode="eval").body)
    except (SyntaxError, RecursionError, OverflowError) as error:
        raise InputError(f'"{text}" is not a formula in Python syntax: {error}') from None

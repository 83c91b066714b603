"""A formula as source code that needs nothing of lit_sr. Columns' names appear only as strings.

The formula's text must be of our own writing, never read from a file.
"""

import ast
import json
import math
from collections.abc import Sequence

from lit_sr.expression.text import FUNCTIONS, identifiers

_PYTHON = '''\
import numpy
{imports}
COLUMNS = {names!r}
TARGET = {target!r}


def law({arguments}):
    return {formula}


def predict(X):
    """X has a row for each point, with COLUMNS in order. NaN where the law is undefined."""
    X = numpy.asarray(X, float)
    with numpy.errstate(all="ignore"):
        return law(*X.T[{places}]) + numpy.zeros(len(X))
'''

_C = """\
#include <math.h>
{sign}
{names}
double predict(const double *x) {{
    return {formula};
}}
"""
_SIGN = "\nstatic double sign(double x) { return x > 0 ? 1 : x < 0 ? -1 : x; }\n"


def to_python(formula: str, names: Sequence[str], target: str) -> str:
    """A module with `law`, of the columns that the formula uses, and `predict`, of them all."""
    variables = identifiers(names)
    tree = ast.parse(formula, mode="eval")
    used = sorted({node.id for node in ast.walk(tree) if isinstance(node, ast.Name)})
    origins = {name: FUNCTIONS[name].numpy.__name__ for name in used if name in FUNCTIONS}
    imported = [name if name == own else f"{own} as {name}" for name, own in origins.items()]
    imported += ["pi"] * ("pi" in used)
    places = [j for j, variable in enumerate(variables) if variable in used]
    return _PYTHON.format(
        imports=f"from numpy import {', '.join(imported)}\n" * bool(imported),
        names=list(names),
        target=target,
        arguments=", ".join(variables[j] for j in places),
        formula=ast.unparse(tree),
        places=places,
    )


def to_c(formula: str, names: Sequence[str], target: str) -> str:
    """C99, with `predict` for one row."""
    variables = identifiers(names)
    body = ast.unparse(_AsC(variables).visit(ast.parse(formula, mode="eval")))
    labels = [*(f"x[{j}] is" for j in range(len(names))), "It returns"]
    pairs = zip(labels, [*names, target], strict=True)
    comments = "\n".join(f"// {label} {json.dumps(name)}." for label, name in pairs)
    return _C.format(
        sign=_SIGN * ("sign(" in body), names=comments, formula=body.replace("--", "- -")
    )


class _AsC(ast.NodeTransformer):
    """Apart from these, Python's arithmetic is written as C's is."""

    def __init__(self, variables: Sequence[str]) -> None:
        self.names = {name: f"x[{j}]" for j, name in enumerate(variables)}
        self.names |= {"abs": "fabs", "pi": repr(math.pi)}

    def visit_Name(self, node: ast.Name) -> ast.expr:
        return ast.Name(self.names.get(node.id, node.id))

    def visit_Constant(self, node: ast.Constant) -> ast.expr:
        assert isinstance(node.value, int | float)
        return ast.Constant(float(node.value))

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        is_power = isinstance(node.op, ast.Pow)
        return ast.Call(ast.Name("pow"), [node.left, node.right], []) if is_power else node

"""A form that the user has fixed, such as a*exp(-f(T)) + g(x): constants to fit, holes to fill."""

import ast
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from lit_sr.errors import InputError
from lit_sr.expression.formula import (
    Formula,
    columns,
    constants,
    substituted,
    with_constants,
)
from lit_sr.expression.text import FUNCTIONS, parse, syntax_tree


class Form(NamedTuple):
    """A name that means nothing else is a constant or, if it is called, a hole.

    Attributes:
        frame: The k-th hole stands in it as the variable `width + k`. Its numbers are fixed.
        holes: The arguments of each, by its name.
        names: Those of the constants to fit.
        width: The number of columns.
    """

    frame: Formula
    holes: dict[str, tuple[Formula, ...]]
    names: tuple[str, ...]
    width: int

    @classmethod
    def read(
        cls,
        text: str,
        variables: Sequence[str],
        starts: Mapping[str, float],
        known: Mapping[str, float],
    ) -> Form:
        finder = _Finder({*variables, *known, *FUNCTIONS, "pi"})
        frame = finder.visit(syntax_tree(text))
        if both := [name for name in finder.names if name in finder.holes]:
            raise InputError(f'"{both[0]}" in the form "{text}" is both a constant and a hole.')
        if strays := [name for name in starts if name not in finder.names]:
            raise InputError(f'There is a start for "{strays[0]}", but no such constant to fit.')
        values = dict.fromkeys(finder.names, 1.0) | dict(starts)

        def read(source: str, holes: Sequence[str] = ()) -> Formula:
            formula = parse(source, [*variables, *holes], values, known)
            numbers = (n if n.name else n._replace(free=False) for n in constants(formula))
            return with_constants(formula, numbers)

        holes = {name: tuple(map(read, arguments)) for name, arguments in finder.holes.items()}
        form = cls(read(ast.unparse(frame), [*holes]), holes, tuple(values), len(variables))
        if not columns(form.frame) or not all(any(map(columns, a)) for a in holes.values()):
            raise InputError(
                f'The form "{text}", or a hole in it, uses no column.'
                f" They are: {', '.join(variables[:50])}."
            )
        return form

    def filled(self, parts: Sequence[Formula]) -> Formula:
        """The variables of each part are its hole's arguments."""
        pairs = zip(parts, self.holes.values(), strict=True)
        inner = (substituted(part, dict(enumerate(arguments))) for part, arguments in pairs)
        return substituted(self.frame, dict(enumerate(inner, self.width)))


class _Finder(ast.NodeTransformer):
    """Notes the names that are not `taken`, and turns each hole into a plain name."""

    def __init__(self, taken: set[str]) -> None:
        self.taken = taken
        self.names: dict[str, None] = {}
        self.holes: dict[str, list[str]] = {}

    def visit_Name(self, node: ast.Name) -> ast.expr:
        if node.id not in self.taken:
            self.names[node.id] = None
        return node

    def visit_Call(self, node: ast.Call) -> ast.expr:
        arguments = [ast.unparse(argument) for argument in node.args]
        node.args = [self.visit(argument) for argument in node.args]
        if not isinstance(node.func, ast.Name) or node.func.id in self.taken or node.keywords:
            return node
        if arguments != [ast.unparse(argument) for argument in node.args]:
            raise InputError(f'The hole "{node.func.id}" has another inside it. Make them one.')
        if self.holes.setdefault(node.func.id, arguments) != arguments:
            raise InputError(f'The hole "{node.func.id}" must have the same arguments each time.')
        return node.func

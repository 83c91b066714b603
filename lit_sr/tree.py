"""The structure of a law, as plain data. Nothing here needs torch."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from lit_sr.errors import InputError
from lit_sr.expression.formula import Array, Formula
from lit_sr.expression.text import parse

if TYPE_CHECKING:
    import pandas as pd

# The verdicts on a function of several columns.
SPLIT, NO_STRUCTURE, CANNOT_TELL = "split", "no structure", "cannot tell"
CURVE_POINTS = 50


class Values(NamedTuple):
    """A learned function on some rows: its inputs (rows, inputs), their names, and its outputs."""

    names: tuple[str, ...]
    inputs: Array
    outputs: Array


@dataclass(frozen=True)
class Structure:
    """A node of the tree. Its value is shift + scale * op(children).

    Attributes:
        op: `leaf`; `add` or `mul`, with two or more children; or a wrapper around one child:
            `inverse`, `square`, `sqrt`, `exp`, `log`, `cos`, `offset` or `link`.
        columns: The indices of the columns below this node.
        variables: Their names.
        children: The nodes below.
        scale: The amplitude of a fixed wrapper.
        shift: The constant of an `add`, or the beta of an `offset`.
        formula: What it is, up to a factor, where that is as simple as `a - b` or `a/b**2`.
        power_law: Whether it is a constant times powers of its columns.
        compounds: For a leaf, the combinations through which some of its columns act.
        evidence: The verdict here and the numbers behind it.
        values: For a leaf or a link, what was learned.
    """

    op: str
    columns: tuple[int, ...]
    variables: tuple[str, ...]
    children: tuple[Structure, ...] = ()
    scale: float = 1.0
    shift: float = 0.0
    formula: str | None = None
    power_law: bool = False
    compounds: tuple[Structure, ...] = ()
    evidence: dict[str, Any] = field(default_factory=dict)
    values: Values | None = field(default=None, compare=False, repr=False)

    @classmethod
    def over(cls, op: str, children: Sequence[Structure], **details: Any) -> Structure:
        """A node above these children, which it orders by their columns."""
        names = {
            c: v for child in children for c, v in zip(child.columns, child.variables, strict=True)
        }
        columns = tuple(sorted(names))
        below = tuple(sorted(children, key=lambda child: child.columns))
        return cls(op, columns, tuple(names[column] for column in columns), below, **details)

    def walk(self) -> Iterator[Structure]:
        yield self
        for child in self.children:
            yield from child.walk()

    def leaves(self) -> list[Structure]:
        return [node for node in self.walk() if node.op == "leaf"]

    def known_parts(self) -> list[Formula]:
        """The compounds in the tree: the nodes of several columns whose formula is known."""
        nodes = (part for node in self.walk() for part in (node, *node.compounds))
        parts = (node.parsed() for node in nodes if len(node.columns) > 1)
        return [part for part in parts if part is not None]

    def parsed(self) -> Formula | None:
        """`formula`, over the table's columns."""
        places = dict(zip(self.variables, self.columns, strict=True))
        names = "|".join(map(re.escape, sorted(places, key=len, reverse=True)))
        if self.formula:
            text = re.sub(
                rf"(?<![\w.])({names})(?![\w(])", lambda m: f"x{places[m[0]]}", self.formula
            )
            with suppress(InputError):  # A column's name looks like a part of a formula.
                return parse(text, [f"x{j}" for j in range(max(self.columns) + 1)])
        return None

    def table(self) -> pd.DataFrame:
        """A leaf's or a link's inputs, with its learned value as the last column."""
        import pandas as pd

        if self.values is None:
            raise ValueError(f"This {self.op} node holds no values. Call table() on a fitted leaf.")
        names, inputs, outputs = self.values
        last = "value"
        while last in names:
            last += "_"
        return pd.DataFrame(np.column_stack([inputs, outputs]), columns=[*names, last])

    def curve(self) -> tuple[Array, Array] | None:
        """Points along a learned function of one input, from left to right."""
        if self.values is None or len(self.values.names) != 1:
            return None
        order = np.argsort(self.values.inputs[:, 0])
        rows = order[np.unique(np.linspace(0, len(order) - 1, CURVE_POINTS).astype(int))]
        return self.values.inputs[rows, 0], self.values.outputs[rows]

    def to_dict(self) -> dict[str, Any]:
        """Data for JSON. Keys that hold their default are left out, except the first four."""
        curve = self.curve()
        optional = {
            "scale": self.scale != 1 and self.scale,
            "shift": self.shift,
            "formula": self.formula,
            "power_law": self.power_law,
            "compounds": [compound.to_dict() for compound in self.compounds],
            "evidence": self.evidence,
            "curve": curve and {"x": curve[0].tolist(), "y": curve[1].tolist()},
        }
        return {
            "op": self.op,
            "variables": list(self.variables),
            "columns": list(self.columns),
            "children": [child.to_dict() for child in self.children],
        } | {key: value for key, value in optional.items() if value}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Structure:
        details: dict[str, Any] = {
            k: data[k] for k in ("scale", "shift", "formula", "power_law", "evidence") if k in data
        }
        if curve := data.get("curve"):
            name = data["variables"][0] if len(data["variables"]) == 1 else "u"
            details["values"] = Values((name,), np.array(curve["x"])[:, None], np.array(curve["y"]))
        children, compounds = (
            tuple(map(cls.from_dict, data.get(key, ()))) for key in ("children", "compounds")
        )
        columns, variables = tuple(data["columns"]), tuple(data["variables"])
        return cls(data["op"], columns, variables, children, compounds=compounds, **details)

    def __str__(self) -> str:
        """One line, such as `sqrt(f(a) + f(b, c))`."""
        parts = [
            f"({child})" if child.op in ("add", "offset") else str(child) for child in self.children
        ]
        match self.op:
            case "leaf":
                return f"f({', '.join(self.arguments)})"
            case "add":
                return " + ".join(map(str, self.children))
            case "mul":
                return " * ".join(parts)
            case "offset":
                return f"{self.children[0]} + const"
        return f"{'g' if self.op == 'link' else self.op}({self.children[0]})"

    @property
    def arguments(self) -> list[str]:
        """A leaf's inputs: its compounds, and the columns that are in none."""
        used = {name for compound in self.compounds for name in compound.variables}
        alone = [name for name in self.variables if name not in used]
        return [*(str(compound.formula) for compound in self.compounds), *alone]

"""The structure of a law, as plain data."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Structure:
    """A node of the tree.

    Attributes:
        op: `leaf`; `add` or `mul`, with two or more children; or a wrapper around one child.
        columns: The indices of the columns below this node.
        variables: Their names.
        children: The nodes below.
        power_law: Whether a leaf is a constant times powers of its columns.
        evidence: The numbers behind the verdict at this node.
    """

    op: str
    columns: tuple[int, ...]
    variables: tuple[str, ...]
    children: tuple[Structure, ...] = ()
    power_law: bool = False
    evidence: dict[str, Any] = field(default_factory=dict)

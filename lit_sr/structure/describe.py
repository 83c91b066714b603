"""Turn a fitted tree of nets into the plain tree that users see."""

from dataclasses import replace

import numpy as np

from lit_sr.expression.formula import Array
from lit_sr.structure.calculus import Trace
from lit_sr.structure.nodes import Affine, Leaf, Link, Node, Product, Sum, Wrapper
from lit_sr.structure.shapes import with_shapes
from lit_sr.structure.task import Task
from lit_sr.tree import CANNOT_TELL, Structure, Values

_UNTESTED = {"verdict": CANNOT_TELL, "reason": "the work set aside for structure ran out"}


def describe(tree: Node, task: Task) -> Structure:
    """Scales and offsets move down into the leaves, and a sum of sums becomes one sum."""
    return with_shapes(_describe(task.trace(tree), task, task.scale, 0.0, {}))


def _describe(at: Trace, task: Task, scale: float, shift: float, evidence: dict) -> Structure:
    """The tree for shift + scale * node."""
    node, evidence = at.node, evidence or at.node.evidence
    if isinstance(node, Affine):
        factor, *offset = node.theta.tolist()
        return _describe(
            at.branches[0], task, scale * factor, shift + scale * sum(offset), evidence
        )
    outputs = shift + scale * at.value.numpy()
    if node.is_part:
        [leaf] = (below for below in node.walk() if isinstance(below, Leaf))
        return _leaf(leaf, task, outputs, evidence)

    scales = [1.0] * len(at.branches)
    if isinstance(node, Sum | Product):
        scales = [scale] * len(scales) if isinstance(node, Sum) else [scale, *scales[1:]]
    children = [_describe(b, task, s, 0.0, {}) for b, s in zip(at.branches, scales, strict=True)]
    if isinstance(node, Link):
        values = Values(("u",), at.local.u.T.numpy(), outputs)
        return Structure.over("link", children, values=values, evidence=evidence)
    if isinstance(node, Sum):
        shift += sum(child.shift for child in children)
        terms = [t for child in children for t in _opened(child, ("add", "offset"))]
        return Structure.over("add", terms, shift=shift, evidence=evidence)

    if isinstance(node, Wrapper):
        described = Structure.over(node.name, children, scale=scale)
    else:
        described = Structure.over(
            "mul", [f for child in children for f in _opened(child, ("mul",))]
        )
    if shift:
        described = Structure.over("offset", [described], shift=shift)
    return replace(described, evidence=evidence)


def _opened(node: Structure, ops: tuple[str, ...]) -> tuple[Structure, ...]:
    """The node's children if it is one of `ops`. An offset leaves its evidence to its child."""
    if node.op not in ops:
        return (node,)
    if node.op == "offset":
        return (replace(node.children[0], evidence=node.evidence),)
    return node.children


def _leaf(leaf: Leaf, task: Task, outputs: Array, evidence: dict) -> Structure:
    """A function of one compound is a link above that compound's own tree."""
    inputs = sorted(
        (task.inputs[column] for column in leaf.columns), key=lambda i: i.origin.columns
    )
    raw = np.column_stack([column.raw for column in inputs])
    values = Values(tuple(column.name for column in inputs), raw, outputs)
    compounds = tuple(column.origin for column in inputs if column.origin.children)
    if len(inputs) == 1 and compounds:
        return Structure.over("link", compounds, values=values, evidence=evidence)
    evidence = evidence or (_UNTESTED if len(inputs) > 1 else {})
    above = Structure.over("leaf", [column.origin for column in inputs])
    return replace(above, children=(), compounds=compounds, values=values, evidence=evidence)

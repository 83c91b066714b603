"""Tell which of the six wrappers a learned link is, if any, and rebuild the tree around that."""

import copy
from collections.abc import Iterator
from itertools import groupby, islice, product
from typing import NamedTuple

import numpy as np
import torch

from lit_sr.expression.formula import (
    Constant,
    Factor,
    Formula,
    PowerLaw,
    Variable,
    apply,
    constants,
)
from lit_sr.expression.least_squares import Effort
from lit_sr.expression.operators import ADD, MUL, named
from lit_sr.expression.programs import Programs
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import Scorer
from lit_sr.structure.calculus import Trace
from lit_sr.structure.layers import leaf_like
from lit_sr.structure.nodes import WRAPPERS, Affine, Node, Product, Sum, Wrapper
from lit_sr.structure.splits import Splitter

STARTS = 16
RIVALS = 2  # Shapes of one freedom that get a refit.
EFFORT = Effort(rows=200, iterations=30, tolerance=1e-3)
POWERS = {"inverse": -1.0, "square": 2.0, "sqrt": 0.5}


class Shape(NamedTuple):
    """a * wrapper(inner) + offset, where `inner` is a sum, a product, or a shifted product."""

    wrapper: str | None
    inner: str
    offset: bool

    @property
    def freedom(self) -> float:
        """How many numbers it can fit that the leaves could not. A wrapper counts as a half."""
        amplitude = self.wrapper in ("cos", "log", "exp")
        return 0.5 * bool(self.wrapper) + amplitude + (self.inner == "shifted") + self.offset


SUM, PRODUCT = Shape(None, "sum", False), Shape(None, "product", False)
OFFSET_PRODUCT = Shape(None, "product", True)
WRAPPED = tuple(
    Shape(wrapper, inner, offset)
    for wrapper, inner, offset in product(WRAPPERS, ("sum", "product", "shifted"), (False, True))
    # The others are plain sums or products, or the same as one of these.
    if (inner == "product" if wrapper == "exp" else inner != "product" or wrapper == "cos")
    and not (wrapper == "log" and offset)
)
SHAPES = (SUM, PRODUCT, OFFSET_PRODUCT, *WRAPPED)


def named_trees(linked: Node, splitter: Splitter, within: float) -> Iterator[tuple[float, Node]]:
    """The shapes that follow the link within this error, with their freedom, stiffest first."""
    whole = at = splitter.task.trace(linked, splitter.x)
    while not isinstance(at.node, Sum | Product):
        at = at.branches[0]
    inner = _Inner(at, splitter)
    u = torch.stack([inner.terms.sum(dim=0), inner.factors.prod(dim=0)], dim=1)
    scorer = Scorer(Rows.of(u.numpy(), whole.value.numpy(), splitter.weight.numpy()))

    possible = [shape for shape in SHAPES if shape.inner != "sum" or not inner.signed]
    if splitter.task.shiftable:  # The parent has left an arbitrary constant in y.
        possible = [s for s in possible if s.offset or s == SUM or s.wrapper == "log"]
    shapes = [shape for shape in possible for _ in range(STARTS)]
    draws = splitter.fitter.normal(len(shapes), 3).tolist()
    programs = Programs.of([_template(s, *draw) for s, draw in zip(shapes, draws, strict=True)])
    errors = np.sqrt(scorer.fit(programs, EFFORT))
    best = errors.reshape(-1, STARTS).argmin(axis=1) + STARTS * np.arange(len(possible))
    close = sorted(best[errors[best] < within], key=lambda row: (shapes[row].freedom, errors[row]))
    for freedom, rows in groupby(close, lambda row: shapes[row].freedom):
        for row in islice(rows, RIVALS):
            numbers = [number.value for number in constants(programs.formula(row))]
            yield freedom, _build(shapes[row], numbers, inner)


class _Inner:
    """The function under a link, read both as a sum of terms and as a product of factors.

    A product with a `signed` factor is no sum. Otherwise each factor is exp(term / 2).
    """

    def __init__(self, at: Trace, splitter: Splitter) -> None:
        self.splitter, self.parts = splitter, [branch.node for branch in at.branches]
        values = torch.stack([branch.value for branch in at.branches])
        self.is_sum, self.signs = isinstance(at.node, Sum), values[:, 0].sign().tolist()
        self.signed = not self.is_sum and bool((values.amin(dim=1) * values.amax(dim=1) <= 0).any())
        terms = values if self.is_sum else values.abs().log()
        self.means, self.spread = terms.mean(dim=1).tolist(), float(terms.sum(dim=0).std())
        self.terms = (terms - terms.mean(dim=1, keepdim=True)) / self.spread
        self.factors = (self.terms / 2).exp()
        if self.signed:
            self.terms, self.factors = 0 * values, values / values.abs().mean(dim=1, keepdim=True)

    def sum(self, slope: float, shift: float) -> Node:
        """slope * sum(terms) + shift. The fitted parts are reused, so no accuracy is lost."""
        return Affine(Sum(*(self._term(k, 1.0) for k in range(len(self.parts)))), slope, shift)

    def product(self, power: float) -> Node:
        """The product of the factors, to this power."""
        if not self.signed:
            terms = (self._term(k, power / 2) for k in range(len(self.parts)))
            return Product(*(Wrapper("exp", term) for term in terms))
        task, fitter = self.splitter.task, self.splitter.fitter
        powers = zip(self.factors.sign() * self.factors.abs() ** power, self.parts, strict=True)
        return Product(
            *(leaf_like(v, part.all_columns(), task, fitter, part) for v, part in powers)
        )

    def _term(self, k: int, scale: float) -> Node:
        part = copy.deepcopy(self.parts[k])
        if not self.is_sum:
            part = Wrapper("log", Affine(part, self.signs[k]))
        return Affine(part, scale / self.spread, -scale * self.means[k] / self.spread)


def _template(shape: Shape, slope: float, shift: float, power: float) -> Formula:
    """A start for the shape. Its constants are, in order: a, the inner ones, and the offset."""
    inner: Formula = apply(MUL, Constant(slope), Variable(0))
    if shape.inner != "sum":
        inner = PowerLaw(Constant(slope), (Factor(1, Constant(np.sign(power) + power / 2), True),))
    if shape.wrapper in ("inverse", "sqrt", "log"):
        shift = 4 * abs(slope) + shift**2  # Away from the pole.
    shifted = shape.inner != "product"
    inner = apply(ADD, inner, Constant(shift if shifted else 0.0, free=shifted))
    inner = apply(named(shape.wrapper), inner) if shape.wrapper else inner
    return apply(ADD, apply(MUL, Constant(1.0), inner), Constant(0.0, free=shape.offset))


def _build(shape: Shape, numbers: list[float], inner: _Inner) -> Node:
    amplitude, slope, *power, shift, offset = numbers
    # Where the size of the argument is arbitrary, it is made about 1, as training expects.
    degree = POWERS.get(shape.wrapper, 0.0) if shape.wrapper else 1.0
    size = abs(slope) + abs(shift) if degree else 1.0
    amplitude, slope, shift = amplitude * size**degree, slope / size, shift / size
    if shape.inner == "sum":
        tree = inner.sum(slope, shift)
    else:
        tree = Affine(inner.product(*power), slope, shift if shape.inner == "shifted" else None)
    tree = Wrapper(shape.wrapper, tree) if shape.wrapper else tree
    return Affine(tree, amplitude, offset if shape.offset else None)

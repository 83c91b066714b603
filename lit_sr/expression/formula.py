"""A formula as an immutable tree: the form that is read, rewritten and printed."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import reduce
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lit_sr.expression.operators import ADD, DIV, MUL, POW, SUB, Operator

type Array = NDArray[np.float64]
CHUNK = 8192  # Rows whose intermediate values stay in the cache.


class Constant(NamedTuple):
    """A number. The scorer fits it if it is `free`, and keeps those with one `name` equal."""

    value: float
    free: bool = True
    name: str | None = None


class Variable(NamedTuple):
    column: int


class Factor(NamedTuple):
    """|x|**exponent, times sign(x) if `odd`: a power that is real for either sign of x."""

    column: int
    exponent: Constant
    odd: bool = False


class PowerLaw(NamedTuple):
    """The leaf c * x1**e1 * ... * xn**en, with at least one factor."""

    coefficient: Constant
    factors: tuple[Factor, ...]


class Apply(NamedTuple):
    operator: Operator
    arguments: tuple[Formula, ...]


Formula = Constant | Variable | PowerLaw | Apply
type Path = tuple[int, ...]
"""Which argument to take at each step down from the root."""


def apply(operator: Operator, *arguments: Formula) -> Apply:
    return Apply(operator, arguments)


def chained(operator: Operator, parts: Iterable[Formula]) -> Formula:
    """A sum or a product of one or more parts."""
    return reduce(lambda a, b: Apply(operator, (a, b)), parts)


def exactly(value: float) -> Constant:
    return Constant(float(value), free=False)


def walk(formula: Formula) -> Iterator[Formula]:
    """Every subformula, in prefix order."""
    yield formula
    if isinstance(formula, Apply):
        for argument in formula.arguments:
            yield from walk(argument)


def paths(formula: Formula, path: Path = ()) -> Iterator[tuple[Path, Formula]]:
    """Every subformula with its path, in prefix order."""
    yield path, formula
    if isinstance(formula, Apply):
        for i, argument in enumerate(formula.arguments):
            yield from paths(argument, (*path, i))


def replaced(formula: Formula, path: Path, new: Formula) -> Formula:
    if not path:
        return new
    assert isinstance(formula, Apply)
    arguments = list(formula.arguments)
    arguments[path[0]] = replaced(arguments[path[0]], path[1:], new)
    return Apply(formula.operator, tuple(arguments))


def substituted(formula: Formula, parts: Mapping[int, Formula]) -> Formula:
    """With these parts in place of these columns. A part under a fractional power is positive."""
    match formula:
        case Apply(operator, arguments):
            return Apply(operator, tuple(substituted(argument, parts) for argument in arguments))
        case Variable(column):
            return parts.get(column, formula)
        case PowerLaw(coefficient, factors) if any(f.column in parts for f in factors):
            product: Formula = coefficient
            for factor in factors:
                part = parts.get(factor.column, Variable(factor.column))
                if isinstance(part, Variable):
                    power: Formula = PowerLaw(exactly(1), (factor._replace(column=part.column),))
                else:
                    power = apply(POW, part, factor.exponent)
                product = apply(MUL, product, power)
            return product
    return formula


def constants(formula: Formula) -> Iterator[Constant]:
    """Every number, exponents included, in prefix order."""
    for node in walk(formula):
        if isinstance(node, Constant):
            yield node
        elif isinstance(node, PowerLaw):
            yield node.coefficient
            yield from (factor.exponent for factor in node.factors)


def decimals(formula: Formula) -> int:
    """How many of its numbers are fitted."""
    return sum(number.free for number in constants(formula))


def parameters(formula: Formula) -> list[Constant]:
    """Its fitted numbers in prefix order, with those that share a name listed once."""
    return [*{n.name or k: n for k, n in enumerate(constants(formula)) if n.free}.values()]


def renamed(formula: Formula, original: Formula) -> Formula:
    """With the names that its numbers had in `original`, which has the same shape."""
    pairs = zip(constants(formula), constants(original), strict=True)
    return with_constants(formula, (new._replace(name=old.name) for new, old in pairs))


def with_parameters(formula: Formula, values: Iterable[float]) -> Formula:
    """With other values for its `parameters`."""
    remaining, chosen = iter(values), dict[str | int, float]()

    def moved(place: int, number: Constant) -> Constant:
        if (key := number.name or place) not in chosen:
            chosen[key] = next(remaining) if number.free else number.value
        return number._replace(value=chosen[key])

    return with_constants(formula, map(moved, count(), constants(formula)))


def with_constants(formula: Formula, numbers: Iterator[Constant]) -> Formula:
    """The same formula with other numbers, given in the order of `constants`."""
    match formula:
        case Constant():
            return next(numbers)
        case PowerLaw(_, factors):
            coefficient = next(numbers)
            return PowerLaw(coefficient, tuple(f._replace(exponent=next(numbers)) for f in factors))
        case Apply(operator, arguments):
            return Apply(operator, tuple(with_constants(a, numbers) for a in arguments))
    return formula


def with_coefficients(formula: Formula, change: Callable[[Constant], Formula]) -> Formula:
    """With every number changed that is not an exponent."""
    match formula:
        case Constant():
            return change(formula)
        case PowerLaw(coefficient, factors):
            if isinstance(new := change(coefficient), Constant):
                return PowerLaw(new, factors)
            return apply(MUL, new, PowerLaw(exactly(1), factors))
        case Apply(operator, (base, Constant() as power)) if operator is POW:
            return apply(POW, with_coefficients(base, change), power)
        case Apply(operator, arguments):
            return Apply(operator, tuple(with_coefficients(a, change) for a in arguments))
    return formula


def coefficient_places(formula: Formula) -> list[bool]:
    """For each of its `constants`, whether it is not an exponent."""
    marked = with_coefficients(formula, lambda number: number._replace(name="coefficient"))
    return [number.name == "coefficient" for number in constants(marked)]


def columns(formula: Formula) -> set[int]:
    used = {node.column for node in walk(formula) if isinstance(node, Variable)}
    laws = (node for node in walk(formula) if isinstance(node, PowerLaw))
    return used | {factor.column for law in laws for factor in law.factors}


def is_made_of(formula: Formula, operators: Collection[Operator]) -> bool:
    """For a folded formula. Power laws hold products anyway, and give a sum's terms their signs."""
    allowed = {*operators, MUL, DIV, *([ADD] if SUB in operators else [])}
    return all(node.operator in allowed for node in walk(formula) if isinstance(node, Apply))


@np.errstate(all="ignore")
def evaluate(formula: Formula, X: Array) -> Array:
    """The formula's value on each row of X, by numpy. NaN where it is undefined."""
    values = np.empty(len(X))
    for start in range(0, len(X), CHUNK):
        values[start : start + CHUNK] = _value(formula, X[start : start + CHUNK])
    return values


def r_squared(y: Array, predicted: Array) -> float:
    """The share of y's variance that is explained, or minus infinity if a value is undefined."""
    unit = np.abs(y).max() or 1.0  # Squares of very large or small values would not fit a double.
    with np.errstate(all="ignore"):
        error = np.mean(((y - predicted) / unit) ** 2)
    return float(1 - error / (np.var(y / unit) if np.ptp(y) else 1)) if error < np.inf else -np.inf


def _value(formula: Formula, X: Array) -> Array | float:
    """Without `match`, which would take longer than the arithmetic on a thousand rows."""
    if isinstance(formula, Apply):
        return formula.operator.numpy(*[_value(argument, X) for argument in formula.arguments])
    if isinstance(formula, Variable):
        return X[:, formula.column]
    if isinstance(formula, Constant):
        return formula.value
    product: Array | float = formula.coefficient.value
    for column, (exponent, _, _), odd in formula.factors:
        x = X[:, column]
        power = np.abs(x) ** exponent
        product = product * (np.where(x < 0, -power, power) if odd else power)
    return product

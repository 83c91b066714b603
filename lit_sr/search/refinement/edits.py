"""The edits. Most leave a formula's value nearly as it was, so that a short refit can follow."""

from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial

import numpy as np

from lit_sr.expression.folding import fold
from lit_sr.expression.formula import (
    Apply,
    Constant,
    Factor,
    Formula,
    PowerLaw,
    Variable,
    apply,
    columns,
    evaluate,
    exactly,
    is_made_of,
    paths,
    replaced,
    substituted,
    walk,
)
from lit_sr.expression.operators import ADD, MUL, POW, SIGN, Operator
from lit_sr.expression.text import parse
from lit_sr.search.refinement.screening import Lead, Screen

# In these, u is the node that is replaced, and t a new term. Decimals are fitted.

# All are u*(1 + k*t) to first order.
NUDGES = (
    *("u*(1 + t)", "u/(1 - t)", "u*exp(t)"),
    *("u*sqrt(1 + t)", "u/sqrt(1 - t)", "u*(1 + t)**2", "u/(1 - t)**2"),
)
POWERS = {1: "u*t", -1: "u/t", 2: "u*t**2", -2: "u/t**2", 0.5: "u*sqrt(t)", -0.5: "u/sqrt(t)"}
# s is the node's size, so these start close to u.
BENDS = (
    *("u**1.0", "s*(exp(0.3*u/s) - 1.0)/0.3", "s*log(1.0 + 0.3*u/s)/0.3", "s*sin(0.3*u/s)/0.3"),
    *("s*tanh(0.3*u/s)/0.3", "s*asin(0.2*u/s)/0.2", "s*atan(0.3*u/s)/0.3", "s*sinh(0.3*u/s)/0.3"),
    *("s/(2.0 - u/s)", "abs(u)", "s*exp(1.0*u/s - 1.0)"),
    *("s*tanh(0.5*u/s + 0.3)/0.5 - 0.6*s", "4.0*s/(1 + 0.8*exp(-1.0*u/s)) - 2.2*s"),
)
# Here t is a node of the formula.
RECASTS = ("t", "1.0*t", "u*t", "u/t", "1.0*t + 1.0", "1.0*t - 1.0")

BEND, SWAP = 0.3, 0.15  # Shares of the changes of shape. The rest are recasts.
FROM_BELOW, UNDER_A_FUNCTION = 0.7, 0.75  # How often t is a part of u, and is given a function.


class Editor:
    """Makes edits with the allowed operators only."""

    def __init__(self, operators: Collection[Operator], random: np.random.Generator) -> None:
        self.random = random
        self.unary = [operator for operator in operators if operator.arity == 1]
        self.binary = [operator for operator in operators if operator.arity == 2]
        self.adds, self.shifts = ADD in operators, {ADD, POW} <= {*operators}
        usable = partial(_usable, operators=frozenset(operators))
        self.nudges, self.bends, self.recasts = map(usable, (NUDGES, BENDS, RECASTS))
        self.powers = {power: form for power, text in POWERS.items() for form in usable((text,))}

    def extend(
        self, formula: Formula, lead: Lead, tries: int, free: Callable[[Formula], Formula]
    ) -> Iterator[Formula]:
        """Put a screened term in, through the simplest link and through some others."""
        path, u, relative, _ = lead.site
        term = free(fold(apply(MUL, Constant(1.0), lead.term)))
        small = _scaled(term, lead.scale)
        if not relative:
            if self.adds:
                yield replaced(formula, path, apply(ADD, u, small))
            return
        for form in self.nudges[:1] + self._some(self.nudges[1:], tries):
            yield replaced(formula, path, _fill(form, u, small))

    def multiply(
        self, formula: Formula, lead: Lead, screen: Screen, free: Callable[[Formula], Formula]
    ) -> Iterator[Formula]:
        """Put in a power of a screened factor, over the power law that is closest to it."""
        factor, used = fold(lead.term), sorted(columns(lead.term))
        used = [column for column in used if screen.x[column].all()]
        design = np.column_stack([screen.log_x[used].T, np.ones(screen.x.shape[1])])
        values = evaluate(factor, screen.x.T)
        if not np.isfinite(logs := np.log(np.abs(values))).all():
            return
        exponents = np.linalg.lstsq(design, logs)[0][:-1]
        sign = np.sign(np.median(values))
        power = min(self.powers, key=lambda power: abs(power - lead.best))
        whole = np.round(-power * exponents)
        middle = Constant(float(np.exp(-np.mean(power * logs + design[:, :-1] @ whole))))
        law = PowerLaw(
            middle, tuple(Factor(j, exactly(e)) for j, e in zip(used, whole, strict=True))
        )
        parts = apply(MUL, law, lead.site.node), apply(MUL, exactly(sign), factor)
        yield replaced(formula, lead.site.path, free(fold(_fill(self.powers[power], *parts))))

    def reshape(self, formula: Formula, screen: Screen) -> Formula:
        """One change at a random node: bend it, shift a column, swap an operator, or rebuild it."""
        nodes, random = list(paths(formula)), self.random
        path, u = nodes[random.integers(len(nodes))]
        chance = random.random()
        if chance < BEND and self.bends and not isinstance(u, Constant):
            values = screen.values[path]
            size = Constant(float(np.sqrt(np.mean(values**2)) * np.sign(values.mean())))
            return replaced(formula, path, _fill(self._some(self.bends, 1)[0], u, u, size))
        if chance < BEND + SWAP and isinstance(u, PowerLaw) and self.shifts:
            [factor] = self._some(list(u.factors), 1)
            x, shift = Variable(factor.column), Constant(0.01 * screen.x[factor.column].std())
            rest = u._replace(factors=tuple(f for f in u.factors if f != factor))
            shifted = apply(POW, apply(ADD, x, shift), factor.exponent)
            return replaced(formula, path, fold(apply(MUL, rest, shifted)))
        if chance < BEND + SWAP and isinstance(u, Apply):
            others = self.unary if len(u.arguments) == 1 else self.binary
            [operator] = self._some(others or [u.operator], 1)
            return replaced(formula, path, Apply(operator, u.arguments))
        near = list(walk(u)) if random.random() < FROM_BELOW else [node for _, node in nodes]
        t = near[random.integers(len(near))]
        if self.unary and random.random() < UNDER_A_FUNCTION:
            t = apply(*self._some(self.unary, 1), t)
        return replaced(formula, path, _fill(self._some(self.recasts, 1)[0], u, t))

    def _some(self, options: list, count: int) -> list:
        return [options[k] for k in self.random.permutation(len(options))[:count]]


def loosened(formula: Formula, columns: Sequence[int], push: float = 0.0) -> Formula:
    """With every exponent free and raised by `push`, and every leaf given these columns."""
    factors: tuple[Factor, ...]
    match formula:
        case Apply(operator, (base, Constant() as power)) if operator is POW:
            return apply(operator, loosened(base, columns, push), power)
        case Apply(operator, arguments):
            return Apply(operator, tuple(loosened(a, columns, push) for a in arguments))
        case Variable(column):
            coefficient, factors = 1.0, (Factor(column, exactly(1), odd=True),)
        case PowerLaw(Constant(coefficient), factors):
            pass
        case Constant(coefficient, free=True) if columns:
            factors = ()
        case _:
            return formula
    every = {column: Factor(column, Constant(push)) for column in columns}
    every |= {f.column: f._replace(exponent=Constant(f.exponent.value + push)) for f in factors}
    return PowerLaw(Constant(coefficient), tuple(every.values()))


@lru_cache(maxsize=256)
def _usable(texts: tuple[str, ...], operators: frozenset[Operator]) -> list[Formula]:
    """The edits that need no other operators. A sign stands in for parts, which must not fold."""
    parts = [apply(SIGN, Variable(j)) for j in range(3)]
    forms = (parse(text, ["u", "t", "s"]) for text in texts)
    return [form for form in forms if is_made_of(fold(_fill(form, *parts)), {*operators, SIGN})]


def _scaled(term: Formula, scale: float) -> Formula:
    """A folded product's coefficient is its first number."""
    if isinstance(term, Apply):
        return Apply(term.operator, (_scaled(term.arguments[0], scale), *term.arguments[1:]))
    if isinstance(term, PowerLaw):
        return PowerLaw(Constant(scale * term.coefficient.value), term.factors)
    assert isinstance(term, Constant)
    return Constant(scale * term.value)


def _fill(form: Formula, *parts: Formula) -> Formula:
    return substituted(form, dict(enumerate(parts)))

"""Draw the terms that are screened: monomials, waves, and other functions of them."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from lit_sr.data.dimensions import Dimensions
from lit_sr.expression.formula import (
    Array,
    Constant,
    Factor,
    Formula,
    PowerLaw,
    Variable,
    apply,
    exactly,
)
from lit_sr.expression.operators import (
    ABS,
    ADD,
    COS,
    DIV,
    EXP,
    INVERSE,
    LOG,
    MUL,
    NEG,
    SIN,
    SQUARE,
    SUB,
    Operator,
    named,
)
from lit_sr.expression.programs import Indices
from lit_sr.expression.rows import Rows
from lit_sr.search.description import COLUMN, DECIMAL, DIMENSIONAL
from lit_sr.search.terms import Terms

EXPONENTS = np.array([1, -1, 2, -2, 3, -3, 4, -4, 0.5, -0.5, 5, 6])
EXPONENT_ODDS = np.array([40, 30, 11, 7, 3, 1.5, 1.5, 0.5, 2, 1, 0.6, 0.4])
WIDTH_ODDS = np.array([3, 4, 3, 2.5, 1, 0.5])  # Of a monomial's having 1, 2, ... columns.
PLAIN_FREQUENCIES = np.array([1, 1, 1, 1, 2, 2, 0.5, np.pi, 2 * np.pi])
LONGEST_WAVE = 2000.0  # Radians across the data.

TERMS = 1000  # Of each kind, for 128 rows. More rows get fewer.
PARTICULAR = 0.15  # As many again, as a share, are built around each formula's own parts.
SHAPES = 3  # Functions whose factors are screened apart from each other in a round.
KNOWN = 3.0  # The nats of a term that is at hand already.


class Dictionary(NamedTuple):
    """Terms that serve any formula. `factors` are logarithms of what it might be multiplied by."""

    lexicon: Lexicon
    monomials: Terms
    waves: Terms
    curves: Terms
    factors: Terms


class Lexicon:
    """Draws terms at random, the simple ones more often, for the leading `count` rows."""

    def __init__(
        self,
        rows: Rows,
        count: int,
        columns: Indices,
        operators: Collection[Operator],
        dimensions: Dimensions | None,
        random: np.random.Generator,
    ) -> None:
        self.x, self.log_x = rows.x[:, :count], rows.log_x[:, :count]
        self.columns, self.operators, self.random = columns, operators, random
        self.units = np.nan_to_num(dimensions.columns[columns]) if dimensions else None
        self.longest_wave = min(LONGEST_WAVE, np.pi * len(rows.y))
        self.functions = [op for op in operators if op.arity == 1 and not op.powers]
        odds = np.exp(-0.5 * np.array([3.0, *(op.cost for op in self.functions)]))
        self._shape_odds = odds / odds.sum()  # Of no function, and then of each.
        self.count = int(TERMS * (128 / max(count, 128)) ** 0.5)

    def draw(self, known: Sequence[Formula]) -> Dictionary:
        monomials = self._monomials()
        combined = Terms.all([self._of(known), *self._pairs()])
        arguments = [self._some(monomials, self.count // 2, thrift=0.6)]
        if len(combined.costs):
            scaled = self._times(self._some(combined, self.count // 4, 0.5), monomials, thrift=1.2)
            arguments += [self._some(combined, self.count // 4, 0.5), scaled]
        every = Terms.all(arguments)
        waves = self._times(self._waves(every), monomials, thrift=1.3)
        curves = self._curves(self._some(every, self.count // 2))
        curves = self._times(curves, monomials, thrift=1.3)
        plain = self._plain(Terms.all([self._singles(), self._some(combined, 8, 0.5)]))
        factors = [
            plain._replace(values=np.log(np.abs(plain.values))),
            self._factors(every, self.count, self._shape_odds),
        ]
        curves = Terms.all([plain, curves, self._bumps()])
        return Dictionary(self, monomials, waves, curves, Terms.all(factors))

    def around(
        self, terms: Dictionary, arguments: Sequence[Formula], parts: Sequence[Formula]
    ) -> tuple[Terms, list[Terms]]:
        """Addends and factors: functions of the arguments, and multiples of powers of the parts."""
        count, inner, bare = int(PARTICULAR * self.count), self._of(arguments), self._of(parts)
        powers = Terms.all([bare, *(bare.under(op) for op in self._allowed(SQUARE, INVERSE))])
        multiples = self._times(self._some(powers, count), terms.monomials, thrift=0.6)
        waves = self._waves(self._some(inner, count // 2))
        # Many shapes fit about equally to first order. Drawn one at a time, each gets its turn.
        shapes = self.random.multinomial(1, self._shape_odds, SHAPES)
        factors = [self._factors(inner, count, shape) for shape in shapes]
        return Terms.all([powers, multiples, waves]), factors

    def _monomials(self) -> Terms:
        """Distinct products of small powers of the columns. 1 is among them."""
        exponents = self._exponents(self.count)
        exponents[0] = 0
        if self.units is not None:  # Dimensionless groups, and products of two.
            many = self._exponents(10 * self.count)
            groups = many[~(np.abs(many @ self.units) > 1e-9).any(axis=1)]
            products = min(len(groups), self.count // 4)
            pairs = self.random.integers(len(groups) or 1, size=(2, products))
            exponents = np.vstack([exponents, groups[: self.count], groups[pairs].sum(axis=0)])
        keys = exponents @ self.random.random(len(self.columns))
        exponents = exponents[np.unique(keys, return_index=True)[1]]

        values = np.exp(exponents @ self.log_x[self.columns])
        if (negative := self.x[self.columns] < 0).any():
            values *= 1 - 2 * ((1.0 * (exponents % 2 == 1) @ negative).astype(np.int8) & 1)
        size = np.abs(exponents)
        costs = (COLUMN * (size > 0) + np.abs(np.log(size + (size == 0)))).sum(axis=1)
        if self.units is not None:
            costs += DIMENSIONAL * (np.abs(exponents @ self.units) > 1e-9).any(axis=1)

        def formula(k: int) -> Formula:
            pairs = zip(self.columns.tolist(), exponents[k].tolist(), strict=True)
            factors = tuple(Factor(j, exactly(e), e % 2 == 1) for j, e in pairs if e)
            return PowerLaw(exactly(1), factors) if factors else exactly(1)

        return Terms(values, costs, formula)

    def _exponents(self, count: int) -> Array:
        random, width = self.random, len(self.columns)
        odds = WIDTH_ODDS[:width]
        widths = 1 + random.choice(len(odds), count, p=odds / odds.sum())
        places = random.integers(width, size=(count, len(odds)))
        powers = random.choice(EXPONENTS, places.shape, p=EXPONENT_ODDS / EXPONENT_ODDS.sum())
        exponents = np.zeros((count, width))
        for k in range(len(odds)):
            exponents[widths > k, places[widths > k, k]] = powers[widths > k, k]
        return exponents

    def _singles(self) -> Terms:
        return self._of([Variable(j) for j in self.columns.tolist()], COLUMN)

    def _plain(self, arguments: Terms) -> Terms:
        """Every function of a sample of the arguments, and some of their squares and halves."""
        order = self.random.permutation(len(arguments.costs))
        arguments = arguments.take(order[: self.count // 50 + 4])
        halves = arguments.scaled(np.full(len(arguments.costs), 0.5), arguments.costs < 0)
        others = Terms.all([halves, *map(arguments.under, self._allowed(SQUARE))])
        functions = map(arguments.under, self.functions)
        return Terms.all([arguments, *functions, *map(others.under, self._allowed(SIN, COS, EXP))])

    def _pairs(self) -> Iterator[Terms]:
        """Differences of two columns, and the rarer sums."""
        width = len(self.columns)
        singles = self._singles()
        first, second = self.random.integers(width, size=(2, min(2 * width**2, self.count // 6)))
        first, second = first[first != second], second[first != second]
        unlike = 0 if self.units is None else (self.units[first] != self.units[second]).any(axis=1)
        for operator in self._allowed(SUB, ADD):
            terms = singles.take(first).join(operator, singles.take(second))
            yield terms._replace(costs=terms.costs + DIMENSIONAL * unlike + 3 * (operator is ADD))

    def _waves(self, arguments: Terms) -> Terms:
        """Sines and cosines, at plain frequencies and at any that the rows can resolve."""
        count, random = len(arguments.costs), self.random
        span = np.ptp(arguments.values, axis=1)
        longest = np.where(arguments.costs <= COLUMN, self.longest_wave, 100.0)
        anywhere = 2 * (longest / 2) ** random.random(count) / span
        plain = random.choice(PLAIN_FREQUENCIES, count)
        plausible = (plain * span > 0.3) & (plain * span < self.longest_wave)
        free = ~plausible | (random.random(count) < 0.5)
        return self._under(arguments.scaled(np.where(free, anywhere, plain), free), COS, SIN)

    def _curves(self, arguments: Terms) -> Terms:
        size = np.abs(arguments.values).mean(axis=1)
        scaled = arguments.scaled(self.random.normal(0, 1.5, len(size)) / size, size > 0)
        rising = self._under(self._some(scaled, len(size) // 3), EXP, named("tanh"))
        return Terms.all([rising, self._under(arguments, LOG, LOG, SQUARE, INVERSE, ABS)])

    def _bumps(self) -> Terms:
        """Peaks and steps in single columns, at any place and of any width."""
        random, count = self.random, self.count // 4
        some = self._some(self._singles(), count)
        places = some.values[np.arange(count), random.integers(self.x.shape[1], size=count)]
        scales = 2 * 20 ** random.random(count) / np.ptp(some.values, axis=1)
        shifts = Terms.of([Constant(1.0)], self.x.T, DECIMAL).take(np.zeros(count, np.intp))
        free = np.ones(count, np.bool_)
        shifted = some.scaled(scales, free).join(ADD, shifts.scaled(-places * scales, ~free))
        peaks = shifted.under(SQUARE).under(NEG)
        kinds = [self._under(shifted, named("tanh"), named("atan")), self._under(peaks, EXP)]
        return Terms.all(kinds) if {ADD, SQUARE} <= {*self.operators} else some

    def _factors(self, arguments: Terms, count: int, odds: Array) -> Terms:
        """Logarithms of an argument or a function of one, give or take 1, at times over it."""
        random, some = self.random, self._some(arguments, count)
        count, size = len(some.costs), np.abs(some.values).mean(axis=1)
        scales = random.lognormal(-0.3, 1.2, count) * random.choice([1, 1, -1], count) / size
        plain = random.choice(PLAIN_FREQUENCIES, count) * np.sign(scales)
        near = (np.abs(np.log(plain / scales)) < 2) & (random.random(count) < 0.5)
        some = some.scaled(np.where(near, plain, scales), ~near)

        ends = random.multinomial(count, odds).cumsum()
        bare, *others = map(some.take, np.split(np.arange(count), ends[:-1]))
        found = Terms.all([bare, *map(Terms.under, others, self.functions, strict=True)])
        shifts = random.choice([0.0, 1.0, -1.0], count) * (ADD in self.operators)
        over = (random.random(count) < 0.3) & (np.arange(count) >= ends[0])

        def formula(k: int) -> Formula:
            shifted = apply(ADD, found.formula(k), exactly(shifts[k]))
            return apply(DIV, shifted, some.formula(k)) if over[k] else shifted

        values = found.values + shifts[:, None]
        values[over] /= some.values[over]
        return Terms(np.log(np.abs(values)), found.costs + 2 * (shifts != 0) + 2 * over, formula)

    def _of(self, formulas: Sequence[Formula], cost: float = KNOWN) -> Terms:
        return Terms.of(formulas, self.x.T, cost)

    def _some(self, terms: Terms, count: int, thrift: float = 0.0) -> Terms:
        """Drawn with replacement. Each nat makes a term `thrift` nats less likely."""
        if not len(odds := np.exp(-thrift * terms.costs)):
            return terms
        return terms.take(self.random.choice(len(odds), count, p=odds / odds.sum()))

    def _times(self, terms: Terms, monomials: Terms, thrift: float) -> Terms:
        return terms.join(MUL, self._some(monomials, len(terms.costs), thrift))

    def _under(self, arguments: Terms, *functions: Operator) -> Terms:
        """Each argument under one of those functions that are allowed."""
        allowed, order = self._allowed(*functions), self.random.permutation(len(arguments.costs))
        parts = map(arguments.take, np.array_split(order, len(allowed) or 1))
        terms = map(Terms.under, parts, allowed, strict=False)  # There is one part even with none.
        return Terms.all([arguments.take(order[:0]), *terms])

    def _allowed(self, *operators: Operator) -> list[Operator]:
        return [operator for operator in operators if operator in self.operators]

"""Turn sampled tokens into programs, with starting values for their constants."""

import numpy as np

from lit_sr.expression.formula import Array
from lit_sr.expression.programs import (
    CONSTANT,
    FACTOR,
    PARITY,
    POWER_LAW,
    UNUSED,
    Mask,
    Programs,
)
from lit_sr.expression.rows import Rows
from lit_sr.search.guide import Guide
from lit_sr.search.samples import Samples
from lit_sr.search.vocabulary import Vocabulary

WIDEST = 10  # The most columns in a sampled power law.
ROWS_FOR_A_FACTOR = 3  # In a small table, power laws are narrower, to leave rows to test them on.
SPARSE = 0.15  # The share of power laws that take only a few of their branch's columns.
JITTER = 0.2  # Added to each starting exponent, so that no two starts are the same.
SCATTER = 3.0  # The spread of a constant's starting value in a restart.


class Starts:
    """Draws a power law's columns, exponents and coefficient. Each draw is one more restart."""

    def __init__(self, vocabulary: Vocabulary, rows: Rows) -> None:
        self.vocabulary, self.centre = vocabulary, rows.centre
        self.signed = (rows.x.min(axis=1) < 0) & (rows.x.max(axis=1) > 0)
        self.has_zero = (rows.x == 0).any(axis=1)
        self.widest = min(WIDEST, max(1, len(rows.y) // ROWS_FOR_A_FACTOR))

    def programs(
        self, samples: Samples, guide: Guide, random: np.random.Generator, scattered: Mask
    ) -> Programs:
        """Free constants start at 1, except in the samples that are `scattered`."""
        written = samples.written
        sample, tokens = np.nonzero(written)[0], samples.tokens[written]
        kind = self.vocabulary.kind[tokens]
        laws = np.flatnonzero(kind == POWER_LAW)
        law, column = np.nonzero(
            self._choose(guide.columns[samples.branches[written][laws]], random)
        )
        exponents = self._exponents(law, column, random)

        # Lay the nodes out: each token, and after a power law its factors and their parities.
        part_size = 1 + self.signed[column]
        arity = self.vocabulary.arity[tokens]
        arity[laws] = np.bincount(law, part_size, len(laws))
        kind[laws[arity[laws] == 0]] = CONSTANT
        size = np.ones(len(tokens), np.intp)
        size[laws] += arity[laws]
        lengths = np.bincount(sample, size, len(samples.lengths)).astype(np.intp)
        programs = Programs.empty(len(lengths), int(lengths.max(initial=1)))
        programs.lengths[:] = lengths
        place = _offsets(size, sample)

        values = self.vocabulary.value[tokens]
        values[laws] = self._coefficients(exponents, law, column, len(laws), random)
        fitted = self.vocabulary.is_fitted[tokens]
        drawn = fitted & scattered[sample] & (kind == CONSTANT)
        values[drawn] = random.normal(0, SCATTER, drawn.sum())
        _put(programs, sample, place, kind, arity, self.vocabulary.column[tokens], values, fitted)
        tied = self.vocabulary.is_tied[tokens]
        programs.tie(sample[tied], place[tied], tokens[tied])
        owner, place = sample[laws][law], place[laws][law] + 1 + _offsets(part_size, law)
        _put(programs, owner, place, FACTOR, 0, column, exponents, True)
        signed = self.signed[column]
        parities = random.choice(np.array([-0.5, 0.5]), signed.sum())
        _put(programs, owner[signed], place[signed] + 1, PARITY, 0, column[signed], parities, True)
        return programs

    def _choose(self, allowed: Mask, random: np.random.Generator) -> Mask:
        """Each power law's columns. 0**e jumps at e = 0, so a column with zeros is in or out."""
        keys = random.random(allowed.shape)
        keys[~allowed | (self.has_zero & (random.random(allowed.shape) < 0.5))] = np.inf
        few = random.random(len(allowed)) < SPARSE
        width = np.minimum(np.where(few, random.integers(1, 4, len(allowed)), WIDEST), self.widest)
        last = np.minimum(width, allowed.shape[1])[:, None] - 1
        return (keys <= np.take_along_axis(np.sort(keys), last, axis=1)) & (keys < np.inf)

    def _exponents(self, law: np.ndarray, column: np.ndarray, random: np.random.Generator) -> Array:
        """Near 1 or -1 for one or two of a power law's columns, and near 0 for the rest."""
        width = np.bincount(law)[law]
        unit = random.choice([1.0, 1.0, -1.0], len(law)) * (random.random(len(law)) * width < 1.5)
        exponents = unit + random.normal(0, JITTER, len(law))
        return np.where(self.has_zero[column], np.maximum(np.abs(exponents), 0.5), exponents)

    def _coefficients(
        self,
        exponents: Array,
        law: np.ndarray,
        column: np.ndarray,
        laws: int,
        random: np.random.Generator,
    ) -> Array:
        """Such that each power law is of order 1 in the middle of the data."""
        log_middle = np.bincount(law, exponents * self.centre[column], laws)
        with np.errstate(over="ignore"):
            size = np.exp(random.normal(-0.3, 0.8, laws) - log_middle)
        return size * random.choice([1.0, 1.0, -1.0], laws)


def _offsets(sizes: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """Where each item starts within its group, for groups that are sorted."""
    before = np.cumsum(sizes) - sizes
    first = np.diff(groups, prepend=-1) > 0
    return before - np.maximum.accumulate(np.where(first, before, 0))


def _put(
    programs: Programs,
    row: np.ndarray,
    place: np.ndarray,
    code: np.ndarray | int,
    arity: np.ndarray | int,
    column: np.ndarray,
    value: Array,
    fitted: Mask | bool,
) -> None:
    """Write nodes. Each constant takes the slot with its node's index."""
    at = row * programs.nodes.shape[1] + place
    nodes = programs.nodes.reshape(-1)
    nodes["code"][at], nodes["arity"][at], nodes["column"][at] = code, arity, column
    nodes["slot"][at] = np.where(np.logical_or(fitted, code == CONSTANT), place, UNUSED)
    programs.constants.reshape(-1)[at], programs.free.reshape(-1)[at] = value, fitted

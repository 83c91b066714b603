"""Priors: small parts whose logits add up. Minus infinity forbids a token."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lit_sr.expression.operators import (
    ADD,
    CODES,
    COS,
    DIV,
    EXP,
    INVERSE,
    LOG,
    MUL,
    NEG,
    SIN,
    SQRT,
    SQUARE,
    SUB,
    Operator,
    named,
)
from lit_sr.expression.programs import CONSTANT, POWER_LAW, VARIABLE, Mask
from lit_sr.search.drafts import Drafts
from lit_sr.search.vocabulary import NOTHING, Vocabulary

Logits = NDArray[np.float32]
Prior = Callable[[Drafts], Logits]
"""Gives logits for the next token, of shape (tokens,) or (drafts, tokens)."""

REDUNDANT = -40.0  # As good as forbidden, unless the length limit leaves nothing else.
TRIGONOMETRIC = (SIN, COS, named("tan"))
CANCELLING = ((EXP, LOG), (LOG, EXP), (SQUARE, SQRT), (NEG, NEG), (INVERSE, INVERSE))


def forbid(mask: Mask) -> Logits:
    return np.where(mask, np.float32(-np.inf), np.float32(0))


@dataclass(frozen=True)
class MaxLength:
    """Forbids an operator whose arguments would not fit in `tokens` tokens."""

    tokens: int

    def __call__(self, drafts: Drafts) -> Logits:
        room = self.tokens - drafts.length - drafts.dangling
        return forbid(drafts.vocabulary.arity > np.arange(3)[:, None])[np.minimum(room, 2)]


@dataclass(frozen=True)
class Nesting:
    """Lets members of `family` stand at most `depth` deep inside each other."""

    family: tuple[Operator, ...]
    depth: int = 1

    def __call__(self, drafts: Drafts) -> Logits:
        members, logits = _nesting_tables(drafts.vocabulary, self.family)
        full = drafts.ancestors[:, members].sum(axis=1) >= self.depth
        return logits[full.astype(np.intp)]


@dataclass(frozen=True)
class Frequencies:
    """Makes the untrained policy write what physicists write: mostly sums and products.

    Attributes:
        shrink: Logits lost by operators for each token written, so that formulas come to an end.
    """

    constant: float = 0.15
    power_law: float = 0.5
    variables: float = 0.08
    binary: float = 0.35
    unary: float = 0.2
    shrink: float = 0.3

    def __call__(self, drafts: Drafts) -> Logits:
        is_operator = drafts.vocabulary.arity > 0
        growth = np.float32(self.shrink * (4 - drafts.length) + 2 * (drafts.length == 0))
        return _frequency_logits(drafts.vocabulary, self) + np.where(is_operator, growth, 0)


def no_redundancy(drafts: Drafts) -> Logits:
    """Forbids what a shorter formula says as well: exp(log u), sin(2.5), a product of leaves."""
    kind, table = _redundancy_tables(drafts.vocabulary)
    return table[kind[drafts.parent], kind[drafts.sibling]]


def structural(drafts: Drafts) -> Logits:
    """Favours the operators and columns of the structure tree (paper 1, section 2.3)."""
    return drafts.guide.logits[drafts.branch]


def default_priors(max_tokens: int) -> list[Prior]:
    families = (TRIGONOMETRIC, (EXP, named("tanh")), (LOG,), (named("asin"), named("acos")))
    nesting = [Nesting(family) for family in families]
    return [MaxLength(max_tokens), Frequencies(), no_redundancy, structural, *nesting]


@lru_cache(maxsize=32)
def _nesting_tables(vocabulary: Vocabulary, family: tuple[Operator, ...]) -> tuple[Mask, Logits]:
    members = vocabulary.among(*family)
    return members[: len(vocabulary.operators)], forbid(np.outer([False, True], members))


@lru_cache(maxsize=8)
def _frequency_logits(vocabulary: Vocabulary, shares: Frequencies) -> Logits:
    """Each class of token gets its share. Within a class of operators, the cheap ones get more."""
    weight = np.ones(len(vocabulary))
    weight[: len(vocabulary.operators)] = [np.exp(-op.cost / 2) for op in vocabulary.operators]
    weight[vocabulary.among(ADD)] *= 2  # With signed coefficients, it stands for differences too.
    for members, share in (
        (vocabulary.kind == CONSTANT, shares.constant),
        (vocabulary.kind == POWER_LAW, shares.power_law),
        (vocabulary.is_variable, shares.variables),
        (vocabulary.arity == 2, shares.binary),
        (vocabulary.arity == 1, shares.unary),
    ):
        weight[members] *= share / (weight[members].sum() or 1)
    return np.log(weight).astype(np.float32)


@lru_cache(maxsize=8)
def _redundancy_tables(vocabulary: Vocabulary) -> tuple[NDArray[np.intp], Logits]:
    """Each token's kind, and logits by the kinds of the parent and the sibling."""
    forbidden = np.zeros((NOTHING + 1, NOTHING + 1, NOTHING), np.bool_)
    leaves = [CONSTANT, POWER_LAW, VARIABLE]
    for operator, code in CODES.items():
        forbidden[code, CONSTANT if operator.arity == 2 else NOTHING, CONSTANT] = True
    for outer, inner in CANCELLING:
        forbidden[CODES[outer], NOTHING, CODES[inner]] = True
    # A power law swallows whatever multiplies it, and has a sign of its own.
    for operator in (MUL, DIV):
        forbidden[CODES[operator], POWER_LAW, leaves] = True
        forbidden[CODES[operator], leaves, POWER_LAW] = True
    for operator in (SQRT, SQUARE, INVERSE, NEG):
        forbidden[CODES[operator], NOTHING, POWER_LAW] = True
    forbidden[CODES[DIV], :, [CONSTANT, POWER_LAW]] = True
    forbidden[CODES[SUB], :, [CONSTANT, POWER_LAW]] = True
    return np.append(vocabulary.kind, NOTHING), np.float32(REDUNDANT) * forbidden[
        :, :, vocabulary.kind
    ]

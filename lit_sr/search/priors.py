"""Priors: small parts whose logits add up. Minus infinity forbids a token."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from lit_sr.config import require
from lit_sr.expression.formula import Array
from lit_sr.expression.operators import (
    ADD,
    BY_NAME,
    CODES,
    DIV,
    EXP,
    INVERSE,
    LOG,
    MUL,
    NEG,
    SQRT,
    SQUARE,
    SUB,
    named,
)
from lit_sr.expression.programs import CONSTANT, POWER_LAW, VARIABLE, Indices, Mask
from lit_sr.search.bookkeeping import REQUIRED
from lit_sr.search.drafts import Drafts
from lit_sr.search.vocabulary import NOTHING, Vocabulary

type Logits = NDArray[np.float32]
type Prior = Callable[[Drafts], Logits]
"""Gives logits for the next token, of shape (tokens,) or (drafts, tokens)."""

REDUNDANT = -40.0  # As good as forbidden, unless the length limit leaves nothing else.
CANCELLING = (
    (EXP, LOG),
    (LOG, EXP),
    (SQUARE, SQRT),
    (SQRT, SQUARE),
    (NEG, NEG),
    (INVERSE, INVERSE),
)
LEAVES = [CONSTANT, POWER_LAW, VARIABLE]


def forbid(mask: Mask) -> Logits:
    return np.where(mask, np.float32(-np.inf), np.float32(0))


def structural(drafts: Drafts) -> Logits:
    """Favours the operators and columns of the structure tree (paper 1, section 2.3)."""
    return drafts.guide.logits.take(drafts.branch, axis=0)


def max_length(drafts: Drafts) -> Logits:
    """Forbids an operator whose arguments would not fit in the limit."""
    room = np.minimum(drafts.limit - drafts.length - drafts.dangling, 2)
    return forbid(drafts.vocabulary.arity > np.arange(3)[:, None]).take(room, axis=0)


def soft_length(
    drafts: Drafts, mean: float = 12.0, variance: float = 5.0, look_ahead: float = 1.5
) -> Logits:
    """A Gaussian on the formula's length (paper 1, appendix C).

    Each token that a draft still needs, if its units are to come out right, counts as `look_ahead`
    tokens: a sampler seldom takes the shortest way. At 0, only its open arguments count, once each.
    """
    ahead = np.float32(look_ahead)
    needed = ahead * drafts.tokens_needed() if ahead else _open_after(drafts, drafts.dangling)
    return _gaussian(np.float32(drafts.length + 1 - mean), needed, variance)


def branch_length(drafts: Drafts, per_variable: float = 2.0, scale: float = 1.5) -> Logits:
    """A Gaussian on the length of each leaf of the tree, by its columns (paper 1, section 2.3)."""
    guide, branch = drafts.guide, drafts.branch
    if not guide.is_leaf.any():
        return np.zeros(len(drafts.vocabulary), np.float32)
    excess = drafts.branch_length + 1 - per_variable * guide.columns.sum(axis=1)[branch]
    needed = _open_after(drafts, drafts.branch_dangling)
    logits = _gaussian(excess.astype(np.float32)[:, None], needed, scale**2)
    return logits * guide.is_leaf[branch, None]


def uniform_arity(drafts: Drafts) -> Logits:
    """Leaves, unary and binary operators are equally likely, however many there are of each."""
    arity = drafts.vocabulary.arity
    return -np.log(np.bincount(arity)[arity], dtype=np.float32)


def dimensional(drafts: Drafts) -> Logits:
    """Forbids a leaf, or a function such as exp, whose unit is not the one that is required."""
    if not drafts.units.size:
        return np.zeros(len(drafts.vocabulary), np.float32)
    projection, keys, logits = _unit_tables(drafts.vocabulary)
    required = drafts.units[:, REQUIRED] @ projection
    row = np.searchsorted(keys, required - 1e-9)
    row[~(keys[row] < required + 1e-9)] = -2
    row[np.isnan(required)] = -1
    return logits.take(row, axis=0)


def no_inverse_pairs(drafts: Drafts) -> Logits:
    """Forbids an operator right under the one that undoes it."""
    return _by_relatives(drafts, _inverse_pairs, -np.inf)


def no_constant_arguments(drafts: Drafts) -> Logits:
    """Forbids an operator whose arguments are all constants (paper 2, section 3)."""
    return _by_relatives(drafts, _constant_arguments, -np.inf)


def no_redundancy(drafts: Drafts) -> Logits:
    """Avoids what a shorter formula says as well: exp(log u), sin(2.5), a product of leaves."""
    return _by_relatives(drafts, _redundant, REDUNDANT)


@dataclass(frozen=True)
class Nesting:
    """Lets these operators stand at most `depth` deep inside each other."""

    operators: Sequence[str]
    depth: int = 1

    def __post_init__(self) -> None:
        require(set(self.operators) <= set(BY_NAME), "operators", self.operators, "known operators")
        require(self.depth >= 1, "depth", self.depth, "at least 1")

    def __call__(self, drafts: Drafts) -> Logits:
        members, logits = _nesting_tables(drafts.vocabulary, tuple(self.operators))
        depth = sum((drafts.ancestors[:, token] for token in members), np.int8(0))
        return logits.take(depth >= self.depth, axis=0)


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


def _open_after(drafts: Drafts, dangling: Indices) -> Logits:
    return (dangling[:, None] - 1).astype(np.float32) + drafts.vocabulary.arity.astype(np.float32)


def _gaussian(excess: Logits | np.float32, needed: Logits, variance: float) -> Logits:
    """The log density at the likeliest length that is still possible after each token.

    `excess` is the length with that token, less the mean. With no more `needed`, it ends there.
    """
    shortest = excess + needed
    shortest *= (shortest > 0) | (needed == 0)
    return shortest * shortest * np.float32(-0.5 / variance)


@lru_cache(maxsize=8)
def _unit_tables(vocabulary: Vocabulary) -> tuple[Array, Array, Logits]:
    """Units are compared by one random projection, their key.

    Returns the projection, the tokens' keys in order, and logits for when each is required. The
    last two rows are for a unit that no token has, and for one that is still open.
    """
    projection = np.random.default_rng(0).random(vocabulary.units.shape[1])
    own = vocabulary.units @ projection
    own[: len(vocabulary.operators)] = [np.nan if op.powers else 0 for op in vocabulary.operators]
    keys = np.append(np.unique(own[~np.isnan(own)]), [np.inf, np.nan])
    return projection, keys, forbid(np.abs(own - keys[:, None]) > 1e-9)


@lru_cache(maxsize=32)
def _nesting_tables(vocabulary: Vocabulary, family: tuple[str, ...]) -> tuple[list[int], Logits]:
    members = vocabulary.among(*map(named, family))
    return np.flatnonzero(members).tolist(), forbid(np.outer([False, True], members))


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


def _by_relatives(drafts: Drafts, rule: Callable[[], Mask], logit: float) -> Logits:
    """`logit` where the rule, by the kinds of parent, sibling and token, holds."""
    kind, table = _relatives_table(drafts.vocabulary, rule, logit)
    return table.take(kind[drafts.parent] * (NOTHING + 1) + kind[drafts.sibling], axis=0)


@lru_cache(maxsize=8)
def _relatives_table(
    vocabulary: Vocabulary, rule: Callable[[], Mask], logit: float
) -> tuple[NDArray[np.intp], Logits]:
    holds = rule()[:, :, vocabulary.kind].reshape(-1, len(vocabulary))
    return np.append(vocabulary.kind, NOTHING), np.where(holds, np.float32(logit), np.float32(0))


def _inverse_pairs() -> Mask:
    holds = np.zeros((NOTHING + 1, NOTHING + 1, NOTHING), np.bool_)
    for outer, inner in CANCELLING:
        holds[CODES[outer], NOTHING, CODES[inner]] = True
    return holds


def _constant_arguments() -> Mask:
    holds = np.zeros((NOTHING + 1, NOTHING + 1, NOTHING), np.bool_)
    for operator, code in CODES.items():
        holds[code, CONSTANT if operator.arity == 2 else NOTHING, CONSTANT] = True
    return holds


def _redundant() -> Mask:
    holds = _inverse_pairs() | _constant_arguments()
    holds[CODES[SQRT], NOTHING, CODES[SQUARE]] = False  # For a signed argument, that is abs.
    # A power law swallows whatever multiplies it, and has a sign of its own.
    for operator in (MUL, DIV):
        holds[CODES[operator], POWER_LAW, LEAVES] = True
        holds[CODES[operator], LEAVES, POWER_LAW] = True
    for operator in (SQRT, SQUARE, INVERSE, NEG):
        holds[CODES[operator], NOTHING, POWER_LAW] = True
    holds[CODES[DIV], :, [CONSTANT, POWER_LAW]] = True
    holds[CODES[SUB], :, [CONSTANT, POWER_LAW]] = True
    return holds

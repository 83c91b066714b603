"""How many more tokens a draft needs before its units can come out right.

Without this, the required unit drifts like a random walk, and most drafts never end. Units are
hashed to numbers, their keys, by a linear map, so that sums and multiples carry over.
"""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lit_sr.expression.formula import Array
from lit_sr.expression.jit import entry, inline, kernel
from lit_sr.expression.programs import Indices
from lit_sr.search.bookkeeping import PARENT, REQUIRED, SIBLING, Ledger, Rules, Stack
from lit_sr.search.vocabulary import Vocabulary

BUCKETS = 1_000_003
KNOWN_UNITS = 30_000  # The search stops once it has this many, so that few share a bucket.
FARTHEST = 20  # Tokens, for a unit that is not in the table.


class _Costs(NamedTuple):
    """The map to keys, and each token's key.

    By a unit's bucket, `table` has the fewest tokens that make it: in any way, and as a product.
    """

    projection: Array
    keys: Array
    table: NDArray[np.int8]


def tokens_needed(
    ledger: Ledger, vocabulary: Vocabulary, rows: Indices, dangling: Indices
) -> NDArray[np.float32]:
    """After each possible next token, (drafts, tokens). An estimate, and usually a low one."""
    needed = np.add.outer(dangling.astype(np.float32), vocabulary.arity.astype(np.float32) - 1)
    if ledger.units.size:
        _add_shortfall(ledger.stack, ledger.rules, _costs(vocabulary), rows, dangling, needed)
    return needed


@lru_cache(maxsize=4)
def _costs(vocabulary: Vocabulary) -> _Costs:
    """A breadth-first search from the leaves, by raising to a power or joining a small factor."""
    # Multiples of 12 * 64 stay whole through cube roots and several square roots.
    projection = 768 * np.random.default_rng(0).integers(2**24, size=vocabulary.units.shape[1])
    keys = (vocabulary.units @ projection).round()
    rules = [operator.powers for operator in vocabulary.operators]
    powers = np.array([rule[0] for rule in rules if len(rule) == 1])
    signs = np.array([rule[1] for rule in rules if len(rule) == 2 and rule[1]])
    leaves = np.unique(keys[(vocabulary.arity == 0) & ~np.isnan(keys)])
    factors = [np.unique(np.outer(signs, f)) for f in (leaves, np.outer(powers, leaves))]

    table, levels = np.full((BUCKETS, 2), FARTHEST, np.int8), [np.zeros(0)] * 3
    for tokens in range(1, FARTHEST):
        products = np.append(*(np.add.outer(levels[-2 - k], factors[k]) for k in range(2)))
        found = np.unique(np.concatenate([leaves, np.outer(powers, levels[-1]).ravel(), products]))
        found = found[(found == found.round()) & (table[_buckets(found), 0] == FARTHEST)]
        np.minimum.at(table[:, 1], _buckets(products), np.int8(tokens))
        table[_buckets(found), 0] = tokens
        levels.append(found)
        if sum(map(len, levels)) > KNOWN_UNITS:
            break
    if np.isnan(keys).any():  # Some leaf can take any unit.
        table[:] = 1
    return _Costs(projection.astype(np.float64), keys, table)


def _buckets(keys: Array) -> Indices:
    return keys.astype(np.int64) % BUCKETS


@entry
def _add_shortfall(
    stack: Stack, rules: Rules, costs: _Costs, rows: Indices, dangling: Indices, needed: Array
) -> None:
    """`needed` allows one token for each open argument. Add what their units take beyond that."""
    for i in range(len(rows)):
        row, top, out = rows[i], dangling[i] - 1, needed[i]
        gap, share, helpers, nearest, farthest = _equation(stack, costs, row, top)
        if math.isnan(gap):
            continue
        # A token with a unit of its own leaves the rest to the helpers. The best of those tokens
        # stands in for whatever will come under an operator.
        waiting, after_leaf = _second_terms(stack, costs, row, top), FARTHEST
        after_product = _extra(costs, gap / share, 2)
        for token in range(len(out)):
            out[token] += waiting
            if helpers and rules.powers[token, 0] == 0:
                rest, extra = gap - share * costs.keys[token], FARTHEST
                for power in (nearest, farthest):
                    extra = min(extra, _extra(costs, rest / power, helpers))
                    after_product = min(after_product, _extra(costs, rest / power, helpers + 1))
                out[token] += extra
                after_leaf = min(after_leaf, extra)
        for token in range(len(out)):
            first, second = rules.powers[token, 0], rules.powers[token, 1]
            if second != 0:
                out[token] += after_product
            elif first != 0 and helpers:
                out[token] += after_leaf
            elif first != 0:
                out[token] += rules.arity[token] * _extra(costs, gap / share / first, 1)


@kernel
def _second_terms(stack: Stack, costs: _Costs, row: int, top: int) -> int:
    """What the open arguments of sums take, since each must repeat the unit of its sibling."""
    total = 0
    for depth in range(top):
        if stack.power[depth, row] == 0:
            total += _extra(costs, _key(costs, stack.units[depth, row, SIBLING]), 1)
    return total


@kernel
def _equation(
    stack: Stack, costs: _Costs, row: int, top: int
) -> tuple[float, float, int, float, float]:
    """Follow the next argument up to the nearest node whose unit is fixed.

    Returns the key that the open arguments below that node still owe it, and the next one's power
    in it. Then how many others there are, which can help, and the powers of the first and the last.
    """
    gap = _key(costs, stack.units[top, row, REQUIRED])
    paid, share, helpers, nearest, farthest = 0.0, 1.0, 0, 1.0, 1.0
    while math.isnan(gap) and stack.share[top, row] != 0:
        power, top = stack.share[top, row], stack.creditor[top, row]
        paid = power * paid + _key(costs, stack.units[top, row, SIBLING])
        share, nearest, farthest = power * share, power * nearest, power * farthest
        if stack.power[top, row] != 0:
            farthest = stack.power[top, row]
            nearest = nearest if helpers else farthest
            helpers += 1
        gap = _key(costs, stack.units[top, row, PARENT])
    return gap - paid, share, helpers, nearest, farthest


@inline
def _extra(costs: _Costs, key: float, factors: int) -> int:
    """The tokens that a unit takes as a product of this many factors, beyond a leaf for each."""
    tokens = (
        1 if math.isnan(key) else costs.table[np.int64(np.rint(key)) % BUCKETS, int(factors > 1)]
    )
    return FARTHEST if tokens == FARTHEST else max(tokens - (2 * factors - 1), 0)


@inline
def _key(costs: _Costs, unit: Array) -> float:
    total = 0.0
    for d in range(len(unit)):
        total += costs.projection[d] * unit[d]
    return total

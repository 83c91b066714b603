"""Other ways to write a formula's top node, which move a leaf in or out of it.

The fit cannot tell 3*(1 - 0.1*x) from -0.3*(x - 10), but only the second shows the exact number.
"""

import math
from collections.abc import Iterator

from lit_sr.expression.folding import chain_factors, chain_terms, rechained
from lit_sr.expression.formula import Apply, Constant, Formula, PowerLaw, apply, chained, exactly
from lit_sr.expression.operators import ADD, DIV, LOG, MUL, POW, SQRT, SQUARE


def regrouped(node: Formula) -> Iterator[Formula]:
    """For a folded formula. A root or a logarithm may be left undefined."""
    match node:
        case Apply(operator, _) if operator is ADD:
            yield from (apply(MUL, *pair) for pair in _factorings(node))
        case Apply(operator, (Apply() | PowerLaw() as inner,)) if operator is LOG:
            for leaf, rest in _factorings(inner):
                number = leaf.coefficient if isinstance(leaf, PowerLaw) else leaf
                yield apply(ADD, apply(LOG, number), apply(LOG, apply(MUL, _bare(leaf), rest)))
        case Apply(operator, (inner, *power)) if operator in (SQUARE, SQRT, POW):
            for leaf, rest in _factorings(inner):
                yield apply(MUL, apply(operator, leaf, *power), apply(operator, rest, *power))
        case Apply(operator, (leaf, Apply(inner) as total)) if operator is MUL and inner is ADD:
            yield chained(ADD, (apply(MUL, leaf, term) for term, _ in chain_terms(total)))


def _factorings(formula: Formula) -> Iterator[tuple[Constant | PowerLaw, Formula]]:
    """A leaf and what it multiplies, for the leaf of each term, and for its coefficient alone."""
    terms = [_split(term) for term, _ in chain_terms(formula)]
    for i, (leaf, rest) in enumerate(terms):
        number = leaf.coefficient if isinstance(leaf, PowerLaw) else leaf
        sign = exactly(math.copysign(1, number.value))
        size = number._replace(value=abs(number.value))
        whole = leaf._replace(coefficient=size) if isinstance(leaf, PowerLaw) else size
        ways: dict[Constant | PowerLaw, Formula] = {
            size: apply(MUL, sign, _bare(leaf)),
            whole: sign,
        }
        for outside, left in ways.items():
            others = (apply(DIV, apply(MUL, *t), outside) for k, t in enumerate(terms) if k != i)
            yield outside, chained(ADD, [apply(MUL, left, rest), *others])


def _split(term: Formula) -> tuple[Constant | PowerLaw, Formula]:
    """A product's leaf, which folding has put first, and the rest of it."""
    (leaf, _), *others = chain_factors(term)
    if not isinstance(leaf, Constant | PowerLaw):
        return exactly(1), term
    return leaf, rechained(exactly(1), others, MUL, DIV)


def _bare(leaf: Constant | PowerLaw) -> Formula:
    return leaf._replace(coefficient=exactly(1)) if isinstance(leaf, PowerLaw) else exactly(1)

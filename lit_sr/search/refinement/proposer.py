"""The edits that one round tries on one elite."""

from collections.abc import Collection, Iterator, Sequence

import numpy as np

from lit_sr.data.dimensions import Dimensions
from lit_sr.expression.formula import Apply, Constant, Formula, walk
from lit_sr.expression.operators import COS, Operator
from lit_sr.expression.rows import Rows
from lit_sr.search.refinement.edits import Editor, loosened
from lit_sr.search.refinement.frequencies import waves
from lit_sr.search.refinement.lexicon import Dictionary, Lexicon
from lit_sr.search.refinement.screening import Screen
from lit_sr.search.terms import Terms

# The shares of rounds that free every exponent and give each leaf every column, and that free every
# exponent or more. The rest leave snapped numbers alone, which favours laws over approximations.
WIDE, LOOSE = 0.35, 0.55
UNBALANCED, PUSH = 0.3, 1e-3  # With units, the share of those in which a constant may gain one.
LISTENS = 0.2  # The share of rounds that take periodograms.
WIDEST = 10  # The most columns that a power law is given.
REUSES = 8  # Rounds that share one draw of terms.
TRUST = 0.8  # The share of those draws that leave out the columns that the tree has no use for.
RESHAPES = 24
ARITHMETIC = {"add", "sub", "mul", "div", "square", "inverse"}
KINDS: list[set[str]] = [set(), {"sqrt"}, {"exp"}, {"exp"}, {"sin", "cos"}, {"log"}]
# How many screened terms of each kind are fitted.
MONOMIALS, WAVES, CURVES, PARTICULAR, FACTORS = 6, 4, 3, 4, 3


class Proposer:
    """Screens terms for a formula, and edits it.

    Attributes:
        known: Formulas that are likely to be parts of the law.
        relevant: The columns that it is likely to use.
    """

    def __init__(
        self,
        rows: Rows,
        dimensions: Dimensions | None,
        operators: Collection[Operator],
        power_laws: bool,
        random: np.random.Generator,
    ) -> None:
        self.dimensions, self.operators, self.random = dimensions, operators, random
        self.power_laws = power_laws
        self.relevant = self._columns = rows.varying
        self.known: list[Formula] = []
        self._editor = Editor(self.operators, random)
        self._dictionaries: dict[int, tuple[int, Dictionary]] = {}

    def narrowed(self, rows: Rows) -> Proposer:
        """With one kind of function, and most often with no fitted exponents."""
        kinds = [kind for kind in KINDS if kind <= {op.name for op in self.operators}]
        kind = kinds[self.random.integers(len(kinds))]
        operators = [op for op in self.operators if op.name in kind | ARITHMETIC]
        power_laws = self.power_laws and self.random.random() < WIDE
        narrow = Proposer(rows, self.dimensions, operators, power_laws, self.random)
        narrow.known, narrow.relevant = self.known, self.relevant
        return narrow

    def __call__(
        self, elite: Formula, data: Rows, rows: int, borrowed: Sequence[Formula]
    ) -> Iterator[Formula]:
        """Edits, screened on that many rows. Terms are also built from the `borrowed` formulas."""
        rows = min(rows, len(data.y))
        editor, terms = self._editor, self._dictionary(data, rows)
        chance = self.random.random() if self.power_laws else 1.0
        nonzero = [j for j in terms.lexicon.columns if data.x[j].all()]
        # A power law whose unit is whole keeps it in a fit. A slight push sets it free.
        push = PUSH * bool(self.dimensions and self.random.random() < UNBALANCED)
        wide = self.random.permutation(nonzero)[:WIDEST].tolist() if chance < WIDE else []

        def free(formula: Formula) -> Formula:
            return loosened(formula, wide, push) if chance < LOOSE else formula

        yield (parent := free(elite))
        # From ranking terms mostly by their size to ranking them by their gain alone.
        screen = Screen(parent, data, rows, evidence=10 * max(rows / 5, 25) ** self.random.random())
        leads = screen.leads(terms.monomials, MONOMIALS)
        for lead in leads:
            yield from editor.extend(parent, lead, 2, free)

        parts = [*(node for node in walk(elite) if not isinstance(node, Constant)), *borrowed]
        arguments = [*parts, *(lead.term for lead in leads[:3])]
        repeated = [*(part for part in parts if isinstance(part, Apply)), *self.known]
        addends, factors = terms.lexicon.around(terms, arguments, repeated)
        for family, count in ((terms.waves, WAVES), (terms.curves, CURVES), (addends, PARTICULAR)):
            for lead in screen.leads(family, count):
                yield from editor.extend(parent, lead, 1, free)
        for family in (terms.factors, *factors):
            for lead in screen.leads(family, FACTORS, [*editor.powers]):
                yield from editor.multiply(parent, lead, screen, free)
        if self.random.random() < LISTENS and COS in self.operators:
            tones = Terms.of(
                waves(screen.x, terms.lexicon.columns[:WIDEST], screen.residuals), screen.x.T
            )
            for lead in screen.leads(tones, WAVES):
                yield from editor.extend(parent, lead, 0, free)
        for _ in range(RESHAPES):
            yield editor.reshape(parent, screen)

    def _dictionary(self, data: Rows, rows: int) -> Dictionary:
        uses, terms = self._dictionaries.get(rows, (0, None))
        if terms is None or uses >= REUSES or not np.may_share_memory(terms.lexicon.x, data.x):
            columns = self.relevant if self.random.random() < TRUST else self._columns
            lexicon = Lexicon(data, rows, columns, self.operators, self.dimensions, self.random)
            uses, terms = 0, lexicon.draw(self.known)
        self._dictionaries[rows] = uses + 1, terms
        return terms

"""Whether a formula leaves only noise: no term that could be added explains its residuals."""

from itertools import batched

import numpy as np

from lit_sr.expression.formula import Formula
from lit_sr.expression.operators import OPERATORS
from lit_sr.expression.rows import Rows
from lit_sr.search.refinement.edits import loosened
from lit_sr.search.refinement.lexicon import Lexicon
from lit_sr.search.refinement.screening import Screen

MOST_ROWS = 4000
SITES_AT_ONCE = 16  # A long approximation takes seconds to screen, and fails at its first few.
CHANCE = 32.0  # Twice the nats that the best of 100,000 useless terms gains, with a margin.


def is_noise(formula: Formula, rows: Rows) -> bool:
    count, columns = min(len(rows.y), MOST_ROWS), rows.varying
    if not len(columns):
        return True
    with np.errstate(all="ignore"):
        screen = Screen(loosened(formula, []), rows, count, evidence=1e9)
        terms = Lexicon(rows, count, columns, OPERATORS, None, np.random.default_rng(0)).draw([])
        return all(
            -(count - len(screen.basis)) * np.log1p(-lead.gain) < CHANCE
            for sites in batched(screen.sites, SITES_AT_ONCE, strict=False)
            for family in terms[1:]
            for lead in screen.leads(family, 1, sites=sites)
        )

"""Compile the kernels before the clock starts."""

import numpy as np

from lit_sr.config import SearchConfig
from lit_sr.data.dimensions import Dimensions
from lit_sr.expression import scorer
from lit_sr.expression.formula import Variable
from lit_sr.expression.operators import SIN
from lit_sr.expression.rows import Rows
from lit_sr.search.drafts import Drafts
from lit_sr.search.guide import Guide
from lit_sr.search.refinement.screening import Screen
from lit_sr.search.relations import pairs
from lit_sr.search.terms import Terms
from lit_sr.search.vocabulary import Vocabulary

LOADING = "Loading the scorer (its first use compiles it, in up to 30 s)"


def warm_up() -> None:
    """Load all of the search's compiled kernels, or on the first ever use compile them."""
    scorer.warm_up()
    pairs.warm_up()
    rows = Rows.of(np.ones((2, 1)), np.ones(2))
    unit = Dimensions(("",), np.ones((1, 1)), np.ones(1), ())
    with np.errstate(all="ignore"):
        terms = Terms.of([Variable(0)], rows.x.T).under(SIN)
        Screen(Variable(0), rows, count=2, evidence=1).leads(terms, 1)
    vocabulary, zero = Vocabulary(SearchConfig(), rows, unit), np.zeros(1, np.intp)
    drafts = Drafts(vocabulary, Guide(vocabulary), zero, limit=3)
    drafts.tokens_needed()
    drafts.append(zero, zero == 0)

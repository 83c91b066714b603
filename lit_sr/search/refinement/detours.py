"""Short greedy searches from scratch, each with one kind of function.

The population fills with whatever approximates best. A sum of peaks or of decays starts out worse
than a sum of waves, and gets its turn only where there are no waves.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from lit_sr.expression.formula import Constant, Formula, evaluate, is_made_of
from lit_sr.expression.rows import Rows
from lit_sr.search.refinement.population import Elite
from lit_sr.search.refinement.proposer import Proposer
from lit_sr.search.relations.holes import Hole

ROWS = 256
EVIDENCE = 60  # The rows that a step's gain counts for. More would favour long steps.
TRIES, LONGEST = 3, 110.0  # A detour ends after so many rounds in vain, or at this many nats.


def detours(
    founder: Elite, propose: Proposer, rows: Rows, attempt: Callable[[list[Formula]], list[Elite]]
) -> Iterator[None]:
    """Endless. Each `next` is one round, whose edits go to `attempt`.

    A detour starts from the `founder`, a constant, which may be written as sqrt(c) or 1/c.
    """
    mean = Hole.whole(rows.x.T[:1], evaluate(founder.formula, rows.x.T[:1]))
    linked = [hole.filled(Constant(float(hole.values[0]))) for hole in mean.linked()]
    while True:
        narrow, failures = propose.narrowed(rows), 0
        links = [start for start in linked if is_made_of(start, narrow.operators)]
        starts = [founder.formula, *links]
        elite = replace(founder, formula=starts[narrow.random.integers(len(starts))])
        while failures < TRIES and elite.form < LONGEST:
            children = attempt([*narrow(elite.formula, rows, ROWS, [])])
            child = min(children, key=_nats, default=elite)
            elite, failures = (
                (child, 0) if _nats(child) < _nats(elite) - 1 else (elite, failures + 1)
            )
            yield


def _nats(elite: Elite) -> float:
    return elite.form + EVIDENCE / 2 * math.log(elite.loss + 1e-300)

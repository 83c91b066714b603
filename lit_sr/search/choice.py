"""Which of the contenders is the answer."""

import math
from collections.abc import Sequence

import numpy as np

from lit_sr.expression.formula import Array, Formula, decimals, evaluate
from lit_sr.expression.rows import Rows
from lit_sr.search.description import Describer

FEW_ROWS = 500
SIGNIFICANT = 1.645  # One-sided, at 5%.


def ranked(
    formulas: Sequence[Formula], losses: Array, rows: Rows, describer: Describer
) -> list[Formula]:
    """The answer, and then the others that are defined, by their description lengths.

    On few rows, a handful of them can decide which description is shortest. There a formula gives
    way to the best one with fewer fitted constants, unless its lead passes Vuong's test (1989).
    """
    count, loss = len(rows.y), dict(zip(formulas, losses.tolist(), strict=True))
    length = {formula: describer.length(formula, loss[formula], count) for formula in loss}
    order = sorted((f for f in length if length[f] < math.inf), key=length.__getitem__)

    def nats(formula: Formula) -> Array:
        return (rows.weight * (rows.y - evaluate(formula, rows.x.T))) ** 2 / (2 * loss[formula])

    answer = order[0]
    while count <= FEW_ROWS and loss[answer] > describer.floor:
        rival = next((f for f in order if decimals(f) < decimals(answer)), None)
        if rival is None:
            break
        doubt = np.sqrt(count) * np.std(nats(rival) - nats(order[0]))
        if length[rival] - length[order[0]] > SIGNIFICANT * doubt:
            break
        answer = rival
    return [answer, *(formula for formula in order if formula != answer)]

"""Laws are simple in absolute temperature, and tables come in Celsius or Fahrenheit."""

from dataclasses import replace

import numpy as np

from lit_sr.data.table import Table
from lit_sr.data.units import absolute_zero
from lit_sr.expression.formula import Formula, Variable, apply, exactly, substituted
from lit_sr.expression.operators import ADD
from lit_sr.knowledge.scout import Scout

STEPS = 6


def from_absolute_zero(table: Table, scout: Scout) -> list[Formula]:
    """Guesses from a short search with such columns shifted. They may be differences, after all."""
    units = map(table.units.get, (*table.names, table.target))
    *zeros, target = (absolute_zero(unit) if unit else 0.0 for unit in units)
    if not (any(zeros) or target):
        return []
    found = scout(replace(table, X=table.X - np.array(zeros), y=table.y - target), STEPS)
    shifts = {j: apply(ADD, Variable(j), exactly(-zero)) for j, zero in enumerate(zeros) if zero}
    return [apply(ADD, substituted(formula, shifts), exactly(target)) for formula in found]

"""What can be refused before a run starts: before torch is imported, or a folder claimed."""

import numpy as np

from lit_sr.config import Config
from lit_sr.data.table import Table
from lit_sr.errors import InputError
from lit_sr.expression.equivalence import Judge
from lit_sr.expression.form import Form
from lit_sr.expression.formula import Formula, evaluate
from lit_sr.expression.text import identifiers, parse
from lit_sr.search import priors
from lit_sr.search.parts import Parts, callbacks


def check(config: Config, table: Table | None = None) -> None:
    """Raise InputError if these settings cannot run, or not on this table."""
    parts = Parts.of(config.search)
    callbacks(config.trainer.callbacks)
    if table is None:
        return
    guesses_for(config, table)
    form_for(config, table)
    if config.tracking.truth:
        judge_for(config.tracking.truth, table)
    exact_units = any(getattr(prior, "func", None) is priors.dimensional for prior in parts.priors)
    units = table.natural
    if units and (exact_units or units.strict) and (missing := units.unreachable()):
        raise InputError(
            f"No formula in these columns can have the target's unit: its {' and '.join(missing)}"
            " cannot be matched, and constants are dimensionless here. Check the units, or add the"
            " missing quantity as a column or a known constant."
        )


def guesses_for(config: Config, table: Table) -> list[Formula]:
    names = identifiers(table.names)
    return [parse(guess, names, known=table.known_values) for guess in config.search.guesses]


def form_for(config: Config, table: Table) -> Form | None:
    if config.search.form is None:
        return None
    starts = config.search.starts or {}
    form = Form.read(config.search.form, identifiers(table.names), starts, table.known_values)
    if len(table.y) < len(form.names) + 2:
        raise InputError(f"{len(table.y)} rows are too few to fit {len(form.names)} constants.")
    return form


def judge_for(truth: str, table: Table) -> Judge:
    """One that holds formulas against this text. It refits them if the table is noisy."""
    law = parse(truth, identifiers(table.names))
    values = evaluate(law, table.X)
    if not np.isfinite(values).all():
        raise InputError(f"tracking.truth, {truth}, is undefined on some rows.")
    return Judge(law, table.X, refit=not np.allclose(values, table.y, rtol=1e-6, atol=0))

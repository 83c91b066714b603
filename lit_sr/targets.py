"""A fit of several targets is a run for each, with an equal share of the budget."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from lit_sr.checks import check, form_for
from lit_sr.config import Config, listed
from lit_sr.data.table import Table
from lit_sr.errors import InputError
from lit_sr.expression.text import identifiers
from lit_sr.result import Result
from lit_sr.stored import CONFIG_FILE, RESULT_FILE, load
from lit_sr.tracking.folder import new_folder


class Task(NamedTuple):
    """One target's run. `place` is its folder within the fit's, and empty if it is the only one."""

    table: Table
    config: Config
    place: str

    def claim(self, folder: Path) -> Path:
        own = folder / self.place
        return (
            own if (own / CONFIG_FILE).exists() else new_folder(replace(self.config, out=str(own)))
        )

    def earlier(self, folder: Path) -> Result | None:
        """Its result so far. A run that was killed before its first answer has none."""
        if not (folder / self.place / RESULT_FILE).exists():
            return None
        result, table = load(folder / self.place), self.table
        if (result.columns, result.target) != (table.names, table.target):
            raise InputError(f"The run in {folder} had other columns: {', '.join(result.columns)}.")
        names = form.names if (form := form_for(self.config, table)) else ()
        if result.known != table.known_values or {*names} != {*dict(result.best.named)}:
            raise InputError(f"The run in {folder} had another form or other known constants.")
        return result


def tasks(config: Config, tables: Sequence[Table]) -> list[Task]:
    """Checked, and with their units. Each one's settings would repeat it alone."""
    targets, found = [table.target for table in tables], []
    for k, (table, place) in enumerate(zip(tables, identifiers(targets), strict=True)):
        own = _share(config, table, k, targets) if len(tables) > 1 else config
        check(own, table := table.with_units(own.data))
        found.append(Task(table, own, place * (len(tables) > 1)))
    return found


def _share(config: Config, table: Table, index: int, targets: list[str]) -> Config:
    data, others = config.data, {*targets} - {table.target}
    data = replace(
        data,
        target=table.target,
        columns=[*table.names],
        sigma=listed(data.sigma)[index] if data.sigma else None,
        units={name: unit for name, unit in (data.units or {}).items() if name not in others},
    )
    seconds, evaluations = config.max_seconds, config.max_evaluations
    return replace(
        config,
        data=data,
        max_seconds=seconds and max(seconds / len(targets), 1e-3),
        max_evaluations=evaluations and max(evaluations // len(targets), 1),
    )

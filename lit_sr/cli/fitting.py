"""The commands that make one run: fit and structure."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from lit_sr.cli import SIGNALLED
from lit_sr.config import Config, DataConfig, listed, require
from lit_sr.data.files import read_tables
from lit_sr.data.pmlb import read_pmlb
from lit_sr.data.table import Table
from lit_sr.errors import InputError
from lit_sr.settings import resolve

if TYPE_CHECKING:
    from lit_sr.targets import Task


def fit(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--resume", type=Path)
    known, flags = parser.parse_known_args(arguments)
    resumed = known.resume and known.resume.expanduser()
    command = "fit [--resume FOLDER]"
    config = (
        _stored_settings(resumed, flags) if resumed else resolve(Config, flags, command=command)
    )
    planned = _plan(config)

    from lit_sr.tracking.folder import new_folder
    from lit_sr.tracking.printing import format_result

    folder = resumed or new_folder(config)
    earlier = [task.earlier(folder) for task in planned]

    from lit_sr.pipeline import Run

    for task, stored in zip(planned, earlier, strict=True):
        run = Run(task.table, task.config, task.claim(folder), progress=True, earlier=stored)
        print(format_result(run()), end="\n" if task is planned[-1] else "\n\n", flush=True)
        if not run.record.unsaved and (task is planned[-1] or run.budget.signal):
            print(f"Saved in {folder}", file=sys.stderr)
        if run.budget.signal:
            return SIGNALLED + run.budget.signal
        run.raise_any_fault()
    return 0


def structure(arguments: Sequence[str]) -> int:
    config = resolve(Config, arguments, command="structure")
    require(len(listed(config.data.target)) < 2, "data.target", config.data.target, "one column")
    [task] = _plan(config)

    from lit_sr.tracking.folder import new_folder
    from lit_sr.tracking.printing import format_structure

    folder = new_folder(config)

    from lit_sr.survey import run_structure

    tree, signal = run_structure(task.table, config, folder)
    print(format_structure(tree))
    print(f"Saved in {folder}", file=sys.stderr)
    return SIGNALLED + signal if signal else 0


def tables(config: DataConfig) -> list[Table]:
    """And say what was left out of them."""
    found, notes = ([read_pmlb(config)], []) if config.pmlb else read_tables(config)
    for note in notes:
        print(note, file=sys.stderr)
    return found


def _plan(config: Config) -> list[Task]:
    """And say what was understood."""
    found = tables(config.data)

    from lit_sr.checks import form_for
    from lit_sr.targets import tasks
    from lit_sr.tracking.printing import format_table

    planned = tasks(config, found)
    for table, own, _ in planned:
        print(format_table(table, form_for(own, table)), file=sys.stderr)
    return planned


def _stored_settings(folder: Path, flags: Sequence[str]) -> Config:
    from lit_sr.stored import CONFIG_FILE

    if not (folder / CONFIG_FILE).is_file():
        raise InputError(f"{folder} is not a run folder: it has no {CONFIG_FILE}.")
    config = resolve(Config, [f"--config={folder / CONFIG_FILE}"], flags)
    require(config.out is None, "out", config.out, "left out beside --resume")
    require(not config.tracking.samples, "tracking.samples", True, "false, to keep those stored")
    return config

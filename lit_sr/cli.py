"""The `lit-sr` command. It checks all input before it imports torch."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

from lit_sr.benchmark.config import SeparabilityConfig, StudyConfig, Suite
from lit_sr.checks import check
from lit_sr.config import Config, ExportConfig, PredictConfig, require
from lit_sr.data.files import read_columns, read_table
from lit_sr.data.pmlb import read_pmlb
from lit_sr.data.table import Table
from lit_sr.errors import InputError
from lit_sr.expression.formula import columns
from lit_sr.result import RESULT_FILE, Result, load
from lit_sr.settings import Settings, resolve
from lit_sr.tracking.folder import CONFIG_FILE, new_folder, write_csv

BAD_INPUT, SIGNALLED, INTERRUPTED = 2, 128, 130


def fit(arguments: Sequence[str]) -> int:
    """Find the law behind a table. With --resume FOLDER, go on with a run."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--resume", type=Path)
    known, flags = parser.parse_known_args(arguments)
    if known.resume:
        folder = known.resume.expanduser()
        config, table, earlier = _resumed(folder, flags)
    else:
        config = resolve(Config, flags)
        table, folder, earlier = _read(config), new_folder(config), None

    from lit_sr.pipeline import Run
    from lit_sr.tracking.printing import format_result

    run = Run(table, config, folder, progress=True, earlier=earlier)
    print(format_result(run()))
    print(f"Saved in {folder}", file=sys.stderr)
    return SIGNALLED + run.budget.signal if run.budget.signal else 0


def structure(arguments: Sequence[str]) -> int:
    """Find how a table's law splits into sums, products and wrappers."""
    config = resolve(Config, arguments, command="structure")
    table, folder = _read(config), new_folder(config)

    from lit_sr.pipeline import run_structure
    from lit_sr.tracking.printing import format_structure

    tree, signal = run_structure(table, config, folder)
    print(format_structure(tree))
    print(f"Saved in {folder}", file=sys.stderr)
    return SIGNALLED + signal if signal else 0


def predict(arguments: Sequence[str]) -> int:
    """Write a saved law's value for each row of a file."""
    config, result = _saved(PredictConfig, arguments, "predict")
    names = [result.columns[j] for j in sorted(columns(result.formula(config.index)))]
    values, notes = read_columns(config.data, names, result.units)

    import pandas as pd

    table = pd.DataFrame(values, columns=names)
    rows = table.reindex(columns=result.columns).to_numpy()
    bounds = () if config.interval is None else result.interval(rows, config.index, config.interval)
    added = [
        *zip(("low", "high"), bounds, strict=False),
        (result.target, result.predict(rows, config.index)),
    ]
    for name, numbers in added:
        table.insert(table.shape[1], name, numbers, allow_duplicates=True)
    for note in notes:
        print(note, file=sys.stderr)
    table.columns = [f"{n} ({result.units[n]})" if n in result.units else n for n in table.columns]
    write_csv(sys.stdout, table)
    return 0


def export(arguments: Sequence[str]) -> int:
    """Write a saved law as LaTeX, Python or C."""
    config, result = _saved(ExportConfig, arguments, "export")
    print(getattr(result, config.to)(config.index).rstrip())
    return 0


def benchmark(arguments: Sequence[str]) -> int:
    """Score a method on problems whose answers are known."""
    suites = (*get_args(Suite), "separability", "study")
    if not arguments or arguments[0] not in suites:
        usage = f"lit-sr benchmark {{{','.join(suites)}}} [settings]"
        if {"-h", "--help"} & set(arguments):
            print(f"usage: {usage}\n\n{benchmark.__doc__} Each suite has its own --help.")
            return 0
        raise InputError(f"Name the benchmark to run: {usage}")
    suite, flags, command = arguments[0], arguments[1:], f"benchmark {arguments[0]}"
    if suite == "separability":
        config = resolve(SeparabilityConfig, flags, command=command)
        from lit_sr.benchmark.separability import run_separability

        reports = run_separability(config)
    else:
        from lit_sr.benchmark.recovery import Benchmark, run_study

        if suite == "study":
            reports = run_study(resolve(StudyConfig, flags, command=command))
        else:
            reports = iter([Benchmark(suite, [flags]).run()])
    failures = 0
    for report in reports:
        print(report.text, end="\n\n", flush=True)
        failures += report.failures
    return int(failures > 0)


def main(arguments: Sequence[str] | None = None) -> int:
    commands = {
        command.__name__: command for command in (fit, structure, predict, export, benchmark)
    }
    listing = "\n".join(f"  {name:10} {command.__doc__}" for name, command in commands.items())
    parser = argparse.ArgumentParser(
        "lit-sr",
        description=f"commands:\n{listing}\n\nEach has its own --help.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=commands)
    arguments = sys.argv[1:] if arguments is None else arguments
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.append(here)  # A class path may name a file here, as it may under `python -m`.
    try:
        return commands[parser.parse_args(arguments[:1]).command](arguments[1:])
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


def _resumed(folder: Path, flags: Sequence[str]) -> tuple[Config, Table, Result | None]:
    """A run that was killed before its first answer has no result yet."""
    if not (folder / CONFIG_FILE).is_file():
        raise InputError(f"{folder} is not a run folder: it has no {CONFIG_FILE}.")
    config = resolve(Config, [f"--config={folder / CONFIG_FILE}"], flags)
    require(config.out is None, "out", config.out, "left out beside --resume")
    require(not config.tracking.samples, "tracking.samples", True, "false, to keep those stored")
    table, earlier = _read(config), load(folder) if (folder / RESULT_FILE).exists() else None
    if earlier and (earlier.columns, earlier.target) != (table.names, table.target):
        raise InputError(f"The run in {folder} had other columns: {', '.join(earlier.columns)}.")
    return config, table, earlier


def _saved(
    schema: type[Settings], arguments: Sequence[str], command: str
) -> tuple[Settings, Result]:
    """The first argument is a run folder, and the rest are settings."""
    has_folder = bool(arguments) and not arguments[0].startswith("-")
    config = resolve(schema, arguments[has_folder:], command=f"{command} FOLDER")
    if not has_folder:
        raise InputError(f"Name the run first: lit-sr {command} FOLDER [settings]")
    return config, load(arguments[0])


def _read(config: Config) -> Table:
    table, notes = (read_pmlb(config.data), []) if config.data.pmlb else read_table(config.data)
    check(config, table := table.with_units(config.data))
    if table.dimensions:
        notes.append(f"Units: {'; '.join(table.dimensions.readings)}.")
    inputs = ", ".join(table.names[:20]) + ", ..." * (len(table.names) > 20)
    print(f"Read {len(table.y):,} rows. Target: {table.target}. Inputs: {inputs}.", file=sys.stderr)
    for note in notes:
        print(note, file=sys.stderr)
    return table

"""The `lit-sr` command. It checks all input before it imports torch."""

import argparse
import signal
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import numpy as np

from lit_sr.benchmark.config import SeparabilityConfig, StudyConfig, Suite
from lit_sr.checks import form_for
from lit_sr.config import Config, DataConfig, ExportConfig, PredictConfig, listed, require
from lit_sr.data.files import read_columns, read_tables
from lit_sr.data.pmlb import read_pmlb
from lit_sr.data.table import Table
from lit_sr.errors import InputError
from lit_sr.expression.formula import columns
from lit_sr.result import CONFIG_FILE, RESULT_FILE, Result, load, run_folders
from lit_sr.settings import Settings, resolve
from lit_sr.sweep.config import SweepConfig
from lit_sr.targets import Task, tasks
from lit_sr.tracking.folder import as_csv, new_folder
from lit_sr.tracking.printing import format_result, format_structure, format_table

BAD_INPUT, SIGNALLED = 2, 128


def fit(arguments: Sequence[str]) -> int:
    """Find the law behind a table. With --resume FOLDER, go on with a run."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--resume", type=Path)
    known, flags = parser.parse_known_args(arguments)
    if known.resume:
        folder = known.resume.expanduser()
        planned = _read(_resumed(folder, flags))
        earlier = [_earlier(task, folder) for task in planned]
    else:
        planned = _read(config := resolve(Config, flags))
        folder, earlier = new_folder(config), [None] * len(planned)

    from lit_sr.pipeline import Run

    for task, stored in zip(planned, earlier, strict=True):
        run = Run(task.table, task.config, task.claim(folder), progress=True, earlier=stored)
        print(format_result(run()), end="\n\n" if task is not planned[-1] else "\n", flush=True)
        if run.budget.signal:
            break
    print(f"Saved in {folder}", file=sys.stderr)
    return SIGNALLED + run.budget.signal if run.budget.signal else 0


def structure(arguments: Sequence[str]) -> int:
    """Find how a table's law splits into sums, products and wrappers."""
    config = resolve(Config, arguments, command="structure")
    require(len(listed(config.data.target)) < 2, "data.target", config.data.target, "one column")
    table, folder = _read(config)[0].table, new_folder(config)

    from lit_sr.pipeline import run_structure

    tree, ended = run_structure(table, config, folder)
    print(format_structure(tree))
    print(f"Saved in {folder}", file=sys.stderr)
    return SIGNALLED + ended if ended else 0


def predict(arguments: Sequence[str]) -> int:
    """Write a saved law's value for each row of a file."""
    config, folder = _saved(PredictConfig, arguments, "predict")
    results = [*map(load, run_folders(folder))]
    used = {j for result in results for j in columns(result.formula(config.index))}
    inputs, units = results[0].columns, {k: v for r in results for k, v in r.units.items()}
    names = [inputs[j] for j in sorted(used)]
    values, notes = read_columns(config.data, names, units)
    rows = np.zeros((len(values), len(inputs)), order="F")
    rows[:, sorted(used)] = values

    written = [*zip(names, values.T, strict=True)]
    for result in results:
        if config.interval is not None:
            ends = (f"{result.target} " * (len(results) > 1) + end for end in ("low", "high"))
            written += zip(ends, result.interval(rows, config.index, config.interval), strict=True)
        written.append((result.target, result.predict(rows, config.index)))
    for note in notes:
        print(note, file=sys.stderr)
    sys.stdout.write(as_csv((f"{n} ({units[n]})" if n in units else n, v) for n, v in written))
    return 0


def export(arguments: Sequence[str]) -> int:
    """Write a saved law as LaTeX, Python or C."""
    config, folder = _saved(ExportConfig, arguments, "export")
    print(getattr(load(folder), config.to)(config.index).rstrip())
    return 0


def sweep(arguments: Sequence[str]) -> int:
    """Fit with many seeds and settings, and see what the runs agree on."""
    resolve(SweepConfig, arguments, command="sweep")  # For --help, before the slower imports.

    from lit_sr.sweep.sweep import Sweep

    plan = Sweep([arguments], _tables)
    print(format_table(plan.cells[0][1].table, None), file=sys.stderr)
    print((report := plan.run()).text)
    return int(report.failures > 0)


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
        command.__name__: command for command in (fit, structure, predict, export, sweep, benchmark)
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
    terminate = signal.signal(signal.SIGTERM, lambda *_: sys.exit(SIGNALLED + signal.SIGTERM))
    try:
        return commands[parser.parse_args(arguments[:1]).command](arguments[1:])
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return SIGNALLED + signal.SIGINT
    finally:
        signal.signal(signal.SIGTERM, terminate)


def _resumed(folder: Path, flags: Sequence[str]) -> Config:
    if not (folder / CONFIG_FILE).is_file():
        raise InputError(f"{folder} is not a run folder: it has no {CONFIG_FILE}.")
    config = resolve(Config, [f"--config={folder / CONFIG_FILE}"], flags)
    require(config.out is None, "out", config.out, "left out beside --resume")
    require(not config.tracking.samples, "tracking.samples", True, "false, to keep those stored")
    return config


def _earlier(task: Task, folder: Path) -> Result | None:
    """A run that was killed before its first answer has no result yet."""
    if not (folder / task.place / RESULT_FILE).exists():
        return None
    earlier = load(folder / task.place)
    if (earlier.columns, earlier.target) != (task.table.names, task.table.target):
        raise InputError(f"The run in {folder} had other columns: {', '.join(earlier.columns)}.")
    if earlier.known != task.table.known_values:
        raise InputError(f"The run in {folder} had other known constants. Start a new one.")
    return earlier


def _saved(schema: type[Settings], arguments: Sequence[str], command: str) -> tuple[Settings, Path]:
    """The first argument is a run folder, and the rest are settings."""
    has_folder = bool(arguments) and not arguments[0].startswith("-")
    config = resolve(schema, arguments[has_folder:], command=f"{command} FOLDER")
    if not has_folder:
        raise InputError(f"Name the run first: lit-sr {command} FOLDER [settings]")
    return config, Path(arguments[0])


def _read(config: Config) -> list[Task]:
    """And say what was understood."""
    planned = tasks(config, _tables(config.data))
    for table, own, _ in planned:
        print(format_table(table, form_for(own, table)), file=sys.stderr)
    return planned


def _tables(config: DataConfig) -> list[Table]:
    tables, notes = ([read_pmlb(config)], []) if config.pmlb else read_tables(config)
    for note in notes:
        print(note, file=sys.stderr)
    return tables

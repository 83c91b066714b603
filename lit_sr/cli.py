"""The `lit-sr` command. It checks all input before it imports torch."""

import argparse
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from jsonargparse import ArgumentParser

from lit_sr.config import Config, SeparabilityConfig
from lit_sr.data.files import read_table
from lit_sr.data.table import Table
from lit_sr.errors import InputError
from lit_sr.tracking.folder import new_folder

BAD_INPUT, SIGNALLED, INTERRUPTED = 2, 128, 130


def fit(arguments: Sequence[str]) -> int:
    """Find the law behind a table."""
    config = _settings(fit, Config, arguments)
    table, folder = _read(config), new_folder(config)

    from lit_sr.pipeline import Run
    from lit_sr.tracking.printing import format_result

    run = Run(table, config, folder, progress=True)
    print(format_result(run()))
    print(f"Saved in {folder}", file=sys.stderr)
    return SIGNALLED + run.budget.signal if run.budget.signal else 0


def structure(arguments: Sequence[str]) -> int:
    """Find how a table's law splits into sums, products and wrappers."""
    config = _settings(structure, Config, arguments)
    table, folder = _read(config), new_folder(config)

    from lit_sr.pipeline import run_structure
    from lit_sr.tracking.printing import format_structure

    tree, signal = run_structure(table, config, folder)
    print(format_structure(tree))
    print(f"Saved in {folder}", file=sys.stderr)
    return SIGNALLED + signal if signal else 0


def benchmark(arguments: Sequence[str]) -> int:
    """Score structure discovery on laws whose structure is known."""
    if list(arguments[:1]) not in (["separability"], ["--help"], ["-h"]):
        raise InputError("Name the benchmark to run: lit-sr benchmark separability")
    flags = [argument for argument in arguments if argument != "separability"]
    config = _settings(benchmark, SeparabilityConfig, flags, "benchmark separability")

    from lit_sr.benchmark.separability import run_benchmark

    for report in run_benchmark(config):
        print(report, end="\n\n", flush=True)
    return 0


def main(arguments: Sequence[str] | None = None) -> int:
    commands = {command.__name__: command for command in (fit, structure, benchmark)}
    listing = "\n".join(f"  {name:10} {command.__doc__}" for name, command in commands.items())
    parser = argparse.ArgumentParser(
        "lit-sr",
        description=f"commands:\n{listing}\n\nEach has its own --help.",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("command", choices=commands)
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        return commands[parser.parse_args(arguments[:1]).command](arguments[1:])
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED


class _Parser(ArgumentParser):
    def error(self, message: str, ex: Exception | None = None) -> NoReturn:
        raise InputError(f"{' '.join(message.split()).rstrip('.')}. See --help for the settings.")


def _settings(
    command: Callable[..., int], schema: type, arguments: Sequence[str], name: str | None = None
) -> Any:
    """The dataclass `schema`, filled from a YAML file and then from flags, whatever their order."""
    first = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    first.add_argument("--config", action="append", default=[])
    files, flags = first.parse_known_args(arguments)

    prog = f"lit-sr {name or command.__name__}"
    parser = _Parser(
        prog=prog, usage=f"{prog} [settings]", description=command.__doc__, parser_mode="yaml"
    )
    parser.add_argument("--config", action="config", help="A YAML file of these settings.")
    parser.add_class_arguments(schema, as_group=False)
    for file in files.config:
        if not Path(file).is_file():
            raise InputError(f"{file}: No such file. Check --config.")
        try:
            parser.parse_args([f"--config={file}"])
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
    parsed = parser.parse_args([*(f"--config={file}" for file in files.config), *flags])
    parsed.pop("config", None)
    try:
        return schema(**parser.instantiate(parsed))
    except ValueError as error:
        raise InputError(str(error.__cause__ or error)) from None


def _read(config: Config) -> Table:
    table, notes = read_table(config.data)
    inputs = ", ".join(table.names[:20]) + ", ..." * (len(table.names) > 20)
    print(f"Read {len(table.y):,} rows. Target: {table.target}. Inputs: {inputs}.", file=sys.stderr)
    for note in notes:
        print(note, file=sys.stderr)
    return table

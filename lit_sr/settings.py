"""Fill a settings dataclass from its preset, YAML files, flags and dictionaries."""

import argparse
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path
from typing import Any, NoReturn, cast

import yaml
from jsonargparse import ArgumentParser, Namespace

from lit_sr.config import require
from lit_sr.errors import InputError
from lit_sr.presets import preset

MOST_BYTES, DEEPEST = 1_000_000, 24  # Of a YAML file.

type Layer = Mapping[str, Any] | Sequence[str]
"""Nested settings, or a command line. On a command line, flags override files in any order."""


def resolve[Settings](schema: type[Settings], *layers: Layer, command: str = "fit") -> Settings:
    """Each layer overrides those before it, and all override the preset that they name."""
    parser = _parser(cast(type, schema), command)
    parsed = _apply(parser, layers)
    if (name := parsed.get("preset", "default")) != "default":
        parsed = _apply(parser, [asdict(preset(name)), *layers])
    parsed.pop("config", None)
    try:
        return schema(**parser.instantiate(parsed))
    except ValueError as error:
        raise InputError(str(error.__cause__ or error)) from None


class _Parser(ArgumentParser):
    def error(self, message: str, ex: Exception | None = None) -> NoReturn:
        raise InputError(f"{' '.join(message.split()).rstrip('.')}. See --help for the settings.")


@cache
def _parser(schema: type, command: str) -> ArgumentParser:
    prog, summary = f"lit-sr {command}", str(schema.__doc__).splitlines()[0]
    parser = _Parser(prog=prog, usage=f"{prog} [settings]", description=summary, parser_mode="yaml")
    parser.add_argument("--config", action="config", help="A YAML file of these settings.")
    parser.add_class_arguments(schema, as_group=False)
    return parser


def _refuse_outsize(path: Path) -> None:
    """A few nested aliases can stand for billions of values, and deep nesting can crash."""
    if path.stat().st_size > MOST_BYTES:
        raise InputError(f"It is larger than {MOST_BYTES:,} bytes. Is it the data?")
    depth = aliases = 0
    try:
        for event in yaml.parse(path.read_bytes()):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            aliases += isinstance(event, yaml.AliasEvent)
            if max(depth, aliases) > DEEPEST:
                raise InputError(f"It has more than {DEEPEST} levels or aliases.")
    except yaml.YAMLError as error:
        raise InputError(f"It is not YAML: {' '.join(str(error).split())}") from None


def _apply(parser: ArgumentParser, layers: Sequence[Layer]) -> Namespace:
    parsed = parser.get_defaults()
    for layer in layers:
        if isinstance(layer, Mapping):
            parsed = _over(parsed, parser.parse_object, dict(layer))
            continue
        first = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
        first.add_argument("--config", action="append", default=[])
        files, flags = first.parse_known_args(layer)
        for file in files.config:
            if not Path(file).is_file():
                raise InputError(f"{file}: No such file. Check --config.")
            try:
                _refuse_outsize(Path(file))
                parsed = _over(parsed, parser.parse_args, [f"--config={file}"])
            except InputError as error:
                raise InputError(f"{file}: {error}") from None
        parsed = _over(parsed, parser.parse_args, flags)
    return parsed


def _over(below: Namespace, parse: Callable[[Any, Namespace], Namespace], layer: Any) -> Namespace:
    """A section with nothing in it, which YAML reads as null, changes nothing."""
    parsed = parse(layer, below)
    for name, section in vars(below).items():
        if isinstance(section, Namespace):
            parsed[name] = section if parsed[name] is None else parsed[name]
            require(
                isinstance(parsed[name], Namespace), name, parsed[name], "a section of settings"
            )
    return parsed

"""Build the parts that settings name by class path: ours, or a researcher's own."""

import inspect
import pkgutil
from collections.abc import Sequence
from functools import partial
from numbers import Real
from types import ModuleType
from typing import Any, NamedTuple

from lit_sr.config import Part, SearchConfig
from lit_sr.errors import InputError
from lit_sr.search import objectives, priors, rewards


class Parts(NamedTuple):
    priors: list[priors.Prior]
    reward: rewards.Reward
    objective: objectives.Objective

    @classmethod
    def of(cls, settings: SearchConfig) -> Parts:
        objective = build(
            settings.objective, "search.objective", objectives, 0, ("advantages", "loss")
        )
        built = [build(prior, "search.priors", priors, inputs=1) for prior in settings.priors]
        return cls(built, build(settings.reward, "search.reward", rewards, inputs=2), objective)


def callbacks(parts: Sequence[Part]) -> list[Any]:
    """Lightning callbacks."""
    return [build(part, "trainer.callbacks", methods=["on_train_batch_end"]) for part in parts]


def build(
    part: Part,
    setting: str,
    home: ModuleType | None = None,
    inputs: int = 0,
    methods: Sequence[str] = ("__call__",),
) -> Any:
    """An instance of a class, or a function with its arguments bound.

    Args:
        part: Its path, which for one in `home` is just its name, and its arguments. Those may also
            stand under `init_args`, as in Lightning's own files.
        setting: Where it was named.
        home: The module of our own parts of this kind.
        inputs: How many arguments the result is called with, if it is called.
        methods: Those that it must have.
    """
    arguments: dict[str, Any] = {"class_path": part} if isinstance(part, str) else dict(part)
    path = str(arguments.pop("class_path", "(no class_path)"))
    try:
        arguments |= arguments.pop("init_args", {})
        found = pkgutil.resolve_name(path if "." in path or not home else f"{home.__name__}.{path}")
        if missing := [
            name for name in methods if not any(name in vars(c) for c in _lineage(found))
        ]:
            raise TypeError(f"it has no method {missing[0]}")  # Before any of its code has run.
        _check_numbers(found, arguments)
        built: Any = found(**arguments) if inspect.isclass(found) else partial(found, **arguments)
        if inputs:
            inspect.signature(built).bind(*range(inputs))
    except (ImportError, AttributeError, TypeError, ValueError) as error:
        raise InputError(f"{setting}: cannot use {path}: {str(error).rstrip('.')}.") from None
    return built


def _lineage(target: Any) -> tuple[type, ...]:
    return (target if inspect.isclass(target) else type(target)).__mro__


def _check_numbers(target: Any, arguments: dict[str, Any]) -> None:
    """Otherwise a mistyped number would only show in the middle of the run."""
    for name, parameter in inspect.signature(target).parameters.items():
        if isinstance(parameter.default, float) and not isinstance(arguments.get(name, 0), Real):
            raise TypeError(f"{name} is {arguments[name]!r}, which is not a number")
    inspect.signature(target).bind_partial(**arguments)

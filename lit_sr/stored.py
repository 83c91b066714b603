"""Read a run folder. It is plain data, and nothing in it is executed."""

import json
from pathlib import Path
from typing import Any

from lit_sr.errors import InputError
from lit_sr.expression.formula import parameters
from lit_sr.expression.uncertainty import Uncertainty
from lit_sr.result import FORMAT_VERSION, Equation, Result
from lit_sr.tree import Structure

CONFIG_FILE, RESULT_FILE = "config.yaml", "result.json"


def run_folders(folder: Path) -> list[Path]:
    """The folder itself or, after a fit of several targets, each one's inside it."""
    inner = sorted(path.parent for path in folder.glob(f"*/{RESULT_FILE}"))
    is_one_fit = (folder / CONFIG_FILE).exists() and not (folder / RESULT_FILE).exists()
    return inner if inner and is_one_fit else [folder]


def load(folder: str | Path) -> Result:
    """Read a run folder."""
    path = Path(folder).expanduser() / RESULT_FILE
    if (inner := run_folders(path.parent)) != [path.parent]:
        raise InputError(f"{folder} has a law for each target. Choose one, such as {inner[0]}.")
    try:
        data = json.loads(path.read_text(encoding="utf-8"))
        if (version := data["format_version"]) != FORMAT_VERSION:
            raise ValueError(f"its format is {version}, so it needs a newer lit_sr")
        result = _result(data)
        for index in (None, *range(len(result.front))):
            fitted, known = parameters(result.formula(index)), result.equation(index).uncertainty
            if known and {len(known.covariance), *map(len, known.covariance)} != {len(fitted)}:
                raise ValueError("a covariance does not match its formula")
        return result
    except (
        OSError,
        ValueError,
        LookupError,
        TypeError,
        AttributeError,
        ArithmeticError,
        RecursionError,
    ) as error:
        raise InputError(f"{path} cannot be read as a run's result: {error}") from None


def _result(data: dict[str, Any]) -> Result:
    """Each value is converted, so that an edited file fails here and not at some later use."""
    return Result(
        data["status"],
        tuple(map(str, data["columns"])),
        str(data["target"]),
        _equation(data["best"]),
        data["verdict"],
        tuple(map(_equation, data["front"])),
        Structure.from_dict(data["structure"]) if data["structure"] else None,
        int(data["evaluations"]),
        float(data["seconds"]),
        {name: str(unit) for name, unit in data["units"].items()},
        {name: float(value) for name, value in data["known"].items()},
        None if data["chi_squared"] is None else float(data["chi_squared"]),
        int(data["unseen"]),
        tuple(map(int, data["outliers"])),
    )


def _equation(data: dict[str, Any]) -> Equation:
    uncertainty = None
    if known := data["uncertainty"]:
        covariance = tuple(tuple(map(float, row)) for row in known["covariance"])
        absolute, relative = map(float, known["noise"])
        uncertainty = Uncertainty(covariance, int(known["freedom"]), (absolute, relative))
    return Equation(
        str(data["formula"]),
        int(data["complexity"]),
        float(data["loss"]),
        float(data["r2"]),
        tuple((float(size), str(unit)) for size, unit in data["units"]),
        tuple((str(name), float(value)) for name, value in data["named"]),
        tuple(map(float, data["fixed"])),
        uncertainty,
        None if data["held_out"] is None else float(data["held_out"]),
        tuple(map(str, data["undefined"])),
    )

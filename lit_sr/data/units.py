"""Units as people write them, read and converted by pint."""

import re
from contextlib import suppress
from functools import cache
from typing import Any

from lit_sr.errors import InputError
from lit_sr.expression.formula import Array

BRACKETED = re.compile(r"(.*\S) ?(?:\[([^\[\]]+)\]|\(((?:[^()]|\([^()]*\))+)\))")
FULL_WIDTH = str.maketrans("\uff08\uff09\uff3b\uff3d", "()[]")
# pint works arithmetic out, and 9**9**9**9 would never end. No unit has such powers.
LONGEST, TOWER = 100, re.compile(r"\d[\s.]*(\*\*|\^)|(\*\*|\^)[\s(+-]*\d{3}|[⁰¹²³⁴-⁹]{3}")


def split_unit(header: str) -> tuple[str, str | None]:
    """`mass (kg)` and `T [K]` as a name and a unit. Any other bracket is part of the name."""
    if match := BRACKETED.fullmatch(header.translate(FULL_WIDTH)):
        with suppress(InputError):
            read_unit(unit := (match[2] or match[3]).strip(), "")
            return match[1], unit
    return header, None


def absolute_zero(unit: str) -> float:
    """-273.15 for degC, and 0 for a unit whose zero is the true one."""
    zero = registry().Quantity(0.0, read_unit(unit, "")).to_base_units()
    is_temperature = zero.dimensionality == {"[temperature]": 1}
    return round((0 * zero).m_as(read_unit(unit, "")), 9) if is_temperature else 0.0


def converted(values: Array, unit: str, wanted: str, name: str) -> Array:
    given, needed = read_unit(unit, f'"{name}"'), read_unit(wanted, f'"{name}"')
    if given.dimensionality != needed.dimensionality:
        raise InputError(f'"{name}" is in {unit}, but the formula needs it in {wanted}.')
    return registry().Quantity(values, given).m_as(needed)


def read_unit(text: str | int, owner: str) -> Any:
    try:
        if not str(text).strip() or len(str(text)) > LONGEST or TOWER.search(str(text)):
            raise ValueError
        return registry().parse_units(str(text))
    except Exception:  # pint's parser raises whatever its tokenizer or evaluator meets.
        raise InputError(
            f'The unit of {owner}, "{text}", is not one that is known. Write it like kg*m/s**2,'
            " or as 1 if it is dimensionless."
        ) from None


@cache
def registry() -> Any:
    import pint  # It takes a quarter of a second, which a run without units is spared.

    return pint.UnitRegistry()

"""Constants whose values the user knows, converted to the units of the table."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from lit_sr.data.units import read_unit, registry
from lit_sr.errors import InputError
from lit_sr.expression.text import identifiers

MOST = 8
# What pint calls each. By itself, it would read G as gauss.
PHYSICAL = {
    "c": "speed_of_light",
    "G": "newtonian_constant_of_gravitation",
    "h": "planck_constant",
    "hbar": "dirac_constant",
    "k_B": "boltzmann_constant",
    "e": "elementary_charge",
    "m_e": "electron_mass",
    "m_p": "proton_mass",
    "N_A": "avogadro_constant",
    "R": "molar_gas_constant",
    "epsilon_0": "vacuum_permittivity",
    "mu_0": "vacuum_permeability",
    "sigma": "stefan_boltzmann_constant",
    "g": "standard_gravity",
}
SI = ("kg", "m", "s", "K", "A", "mol", "cd")


class Known(NamedTuple):
    """A constant's value and its unit, which is None if it was not given."""

    value: float
    unit: str | None


def known_constants(
    given: Sequence[str] | Mapping[str, str | float | None],
    columns: Sequence[str],
    units: Sequence[str],
) -> dict[str, Known]:
    """Each in a product of the first of these units that can express it, or else of SI's."""
    given = given if isinstance(given, Mapping) else dict.fromkeys(given)
    if len(given) > MOST:
        raise InputError(f"There are {len(given)} known constants. Choose at most {MOST}.")
    for name in given:
        if name in identifiers(columns) or identifiers([name]) != [name]:
            raise InputError(
                f'A known constant cannot be called "{name}": it is a column, a function or not a'
                " plain word. Give it another name, as in {c0: c}."
            )
    return {name: _known(name, name if v is None else v, units) for name, v in given.items()}


def _known(name: str, given: str | float, units: Sequence[str]) -> Known:
    number, _, unit = str(given).strip().partition(" ")
    number, unit = ("1", PHYSICAL[number]) if number in PHYSICAL else (number, unit)
    try:
        if not 0 < abs(value := float(number)) < np.inf:
            raise ValueError
    except ValueError:
        raise InputError(
            f'The constant "{name}" needs a value other than 0, as in {{{name}: 9.81 m/s**2}}.'
            f" Those that need none are {', '.join(PHYSICAL)}."
        ) from None
    if not unit:
        return Known(value, None)
    quantity = registry().Quantity(value, read_unit(unit, f'the constant "{name}"'))
    wanted = _product_like(quantity, [read_unit(text, "") for text in (*units, *SI)])
    return Known(float(quantity.m_as(wanted)), f"{wanted:~C}" or "1")


def _product_like(quantity: Any, units: list[Any]) -> Any:
    """Of the units with a true zero that are independent of those before them."""
    bases = sorted({base for unit in (quantity, *units) for base in unit.dimensionality})
    chosen, powers = list[Any](), np.zeros((0, len(bases)))
    for unit in (*units, quantity.units):
        more = np.vstack([powers, [unit.dimensionality[base] for base in bases]])
        has_zero = registry().Quantity(0.0, unit).to_base_units().magnitude == 0
        if has_zero and np.linalg.matrix_rank(more) > len(chosen):
            chosen, powers = [*chosen, unit], more
    exponents = np.linalg.lstsq(powers.T, [quantity.dimensionality[base] for base in bases])[0]
    pairs = zip(chosen, exponents.round(9).tolist(), strict=True)
    return np.prod([registry().dimensionless, *(unit**power for unit, power in pairs if power)])

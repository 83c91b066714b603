import pint
import pytest
import sympy as sp

from lit_sr.data.constant_units import constant_units
from lit_sr.data.dimensions import Dimensions

NAMES = ["L", "g", "v", "z"]
DIMENSIONS = Dimensions.of(NAMES, {"L": "km", "g": "m/s**2", "v": "km/h"}, "h")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2*pi*sqrt(L/g)", {}),
        ("0.2*L**(3/2)", {0.2: "h/km**1.5"}),
        ("L/(v + 3.5) + 7.0", {3.5: "km/h", 7.0: "h"}),
        ("L/v*exp(-0.5*L)", {0.5: "1/km"}),
        ("L/v*log(L)", {1.0: "1/km"}),
        ("L/sqrt(v**2 + 4.0*L)", {4.0: "km/h**2"}),
        ("2.0*z*L", {}),  # z may have any unit.
    ],
)
def test_constants_get_the_units_that_balance_the_formula(text, expected):
    found = constant_units(sp.parse_expr(text, {n: sp.Symbol(n) for n in NAMES}), NAMES, DIMENSIONS)
    read = pint.get_application_registry().parse_units
    assert {float(c): read(DIMENSIONS.product(unit)) for c, unit in found.items()} == {
        k: read(u) for k, u in expected.items()
    }

"""Every operator, described once. None is protected: outside its domain it gives NaN."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from lit_sr.expression.elementary import cos, cosh, exp, log, sin, tanh


@dataclass(frozen=True, eq=False, repr=False)
class Operator:
    """A function of one or two numbers.

    Attributes:
        name: What settings call it. With `text` of the form `name({})`, also sympy's name for it.
        text: Its Python syntax.
        cost: The nats that one use adds to a formula's description length.
        numpy: Its value on arrays.
        value: Its value on scalars, for the compiled scorer.
        slope: Its derivative on scalars, given the arguments and then the value `v`. A binary
            operator returns both partial derivatives.
        powers: Its unit is the product of its arguments' units to these powers. A second power of 0
            means that both must have the same unit. Without any, all are dimensionless.
    """

    name: str
    text: str
    cost: float
    numpy: Callable[..., Any]
    value: Callable[..., float]
    slope: Callable[..., Any]
    powers: tuple[float, ...] = ()

    @property
    def arity(self) -> int:
        return self.text.count("{}")

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Callable[[str], Operator], tuple[str]]:
        return named, (self.name,)


# fmt: off
OPERATORS = (
    ADD := Operator("add", "{} + {}", 2, np.add, lambda a, b: a + b,
                    lambda a, b, v: (1.0, 1.0), (1, 0)),
    SUB := Operator("sub", "{} - {}", 2, np.subtract, lambda a, b: a - b,
                    lambda a, b, v: (1.0, -1.0), (1, 0)),
    MUL := Operator("mul", "{}*{}", 1, np.multiply, lambda a, b: a * b,
                    lambda a, b, v: (b, a), (1, 1)),
    DIV := Operator("div", "{}/{}", 1.5, np.divide, lambda a, b: a / b,
                    lambda a, b, v: (1 / b, -v / b), (1, -1)),
    POW := Operator("pow", "{}**{}", 4, np.power, lambda a, b: a**b,
                    lambda a, b, v: (b * a ** (b - 1), v * log(a) if a != 0 else 0.0)),
    NEG := Operator("neg", "-{}", 0.5, np.negative, lambda a: -a, lambda a, v: -1.0, (1,)),
    INVERSE := Operator("inverse", "1/{}", 2, np.reciprocal, lambda a: 1 / a,
                        lambda a, v: -v * v, (-1,)),
    SQUARE := Operator("square", "{}**2", 2, np.square, lambda a: a * a, lambda a, v: 2 * a, (2,)),
    SQRT := Operator("sqrt", "sqrt({})", 2.5, np.sqrt, lambda a: math.sqrt(a),
                     lambda a, v: 0.5 / v if v != 0 else 0.0, (0.5,)),
    EXP := Operator("exp", "exp({})", 4, np.exp, lambda a: exp(a), lambda a, v: v),
    LOG := Operator("log", "log({})", 4, np.log, lambda a: log(a), lambda a, v: 1 / a),
    SIN := Operator("sin", "sin({})", 4, np.sin, lambda a: sin(a), lambda a, v: cos(a)),
    COS := Operator("cos", "cos({})", 4, np.cos, lambda a: cos(a), lambda a, v: -sin(a)),
    Operator("tan", "tan({})", 6, np.tan, lambda a: sin(a) / cos(a), lambda a, v: 1 + v * v),
    Operator("sinh", "sinh({})", 7, np.sinh, lambda a: tanh(a) * cosh(a), lambda a, v: cosh(a)),
    Operator("cosh", "cosh({})", 7, np.cosh, lambda a: cosh(a), lambda a, v: tanh(a) * v),
    Operator("tanh", "tanh({})", 6, np.tanh, lambda a: tanh(a), lambda a, v: 1 - v * v),
    Operator("asin", "asin({})", 7, np.arcsin, lambda a: math.asin(a),
             lambda a, v: 1 / math.sqrt(1 - a * a)),
    Operator("acos", "acos({})", 7, np.arccos, lambda a: math.acos(a),
             lambda a, v: -1 / math.sqrt(1 - a * a)),
    Operator("atan", "atan({})", 7, np.arctan, lambda a: math.atan(a),
             lambda a, v: 1 / (1 + a * a)),
    ABS := Operator("abs", "abs({})", 5, np.abs, lambda a: abs(a),
                    lambda a, v: math.copysign(1.0, a), (1,)),
    SIGN := Operator("sign", "sign({})", 7, np.sign, lambda a: np.sign(a), lambda a, v: 0.0),
)
# fmt: on

BY_NAME = {operator.name: operator for operator in OPERATORS}
CODES = {operator: code for code, operator in enumerate(OPERATORS)}


def named(name: str) -> Operator:
    return BY_NAME[name]

"""exp, log, sin, cos, tanh and cosh as branch-free polynomials.

numba calls libm one value at a time. These vectorise, and are five to twenty times faster. Each
reduces its argument to a short interval, where the Taylor series converges to rounding error.
"""

import math

import numpy as np

from lit_sr.expression.jit import inline

# ln 2 and pi in parts with trailing zero bits, so that an integer times a leading part is exact.
_LN2_HIGH = float.fromhex("0x1.62e42feep-1")
_LN2_LOW = float.fromhex("0x1.a39ef35793c76p-33")
_PI_HIGH = float.fromhex("0x1.921fb544p+1")
_PI_MIDDLE = float.fromhex("0x1.0b4611a6p-33")
_PI_LOW = float.fromhex("0x1.3198a2e037073p-68")

# Highest power first.
_EXPM1 = tuple(1 / math.factorial(k) for k in range(13, 0, -1))
_SIN = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(10, -1, -1))
_ATANH = tuple(1 / (2 * k + 1) for k in range(10, -1, -1))

_ROUNDER = 1.5 * 2.0**52  # Adding it rounds to an integer, and leaves that in the low bits.
_MANTISSA_BITS = 52
_EXPONENT_BIAS = 1023
LARGEST_ANGLE = 2.0**40  # Here one rounding error is 1e-4 rad. Beyond it, sin and cos are NaN.


@inline
def _bits(x: float) -> np.int64:
    return np.float64(x).view(np.int64)


@inline
def _power_of_two(k: np.int64) -> float:
    return np.int64((k + _EXPONENT_BIAS) << _MANTISSA_BITS).view(np.float64)


@inline
def _polynomial(coefficients: tuple[float, ...], x: float) -> float:
    total = coefficients[0]
    for i in range(1, len(coefficients)):
        total = total * x + coefficients[i]
    return total


@inline
def _split_exp(x: float) -> tuple[np.int64, float]:
    """k and m such that exp(x) = 2**k * (1 + m)."""
    shifted = x * (1 / math.log(2)) + _ROUNDER
    k = shifted - _ROUNDER
    r = x - k * _LN2_HIGH - k * _LN2_LOW
    return _bits(shifted) - _bits(_ROUNDER), r * _polynomial(_EXPM1, r)


@inline
def exp(x: float) -> float:
    x = -750.0 if x < -750.0 else 710.0 if x > 710.0 else x
    k, m = _split_exp(x)
    # Two factors, so that overflow and gradual underflow come out right by themselves.
    return (1 + m) * _power_of_two(k >> 1) * _power_of_two(k - (k >> 1))


@inline
def tanh(x: float) -> float:
    k, m = _split_exp(2 * (-20.0 if x < -20.0 else 20.0 if x > 20.0 else x))
    expm1 = _power_of_two(k) * m + (_power_of_two(k) - 1)
    return expm1 / (expm1 + 2)


@inline
def cosh(x: float) -> float:
    root = exp(abs(x) / 2)  # The square of this overflows before cosh does.
    return 0.5 * root * root + 0.5 / root / root


@inline
def log(x: float) -> float:
    subnormal = x < 2.0**-1022
    bits = _bits(x * 2.0**54 if subnormal else x)
    k = (bits - _bits(math.sqrt(0.5))) >> _MANTISSA_BITS
    m = np.int64(bits - (k << _MANTISSA_BITS)).view(np.float64)  # In [sqrt(1/2), sqrt(2)).
    s = (m - 1) / (m + 1)
    power = float(k - 54 if subnormal else k)
    value = power * _LN2_HIGH + (2 * s * _polynomial(_ATANH, s * s) + power * _LN2_LOW)
    special = -math.inf if x == 0 else x if x > 0 else math.nan
    return value if (x > 0) & (x < math.inf) else special


@inline
def _sine(x: float, half_turns: float) -> float:
    """sin(x + pi * half_turns)."""
    shifted = (x * (1 / math.pi) + half_turns) + _ROUNDER
    k = (shifted - _ROUNDER) - half_turns
    r = x - k * _PI_HIGH - k * _PI_MIDDLE - k * _PI_LOW
    value = r * _polynomial(_SIN, r * r)
    value = -value if _bits(shifted) & 1 else value
    return value if abs(x) < LARGEST_ANGLE else math.nan


@inline
def sin(x: float) -> float:
    return _sine(x, 0.0)


@inline
def cos(x: float) -> float:
    return _sine(x, 0.5)

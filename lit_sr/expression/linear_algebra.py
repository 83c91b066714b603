"""Kernels for small normal equations, where a BLAS call would cost more than the arithmetic."""

import math

from lit_sr.expression.formula import Array
from lit_sr.expression.jit import reduction
from lit_sr.expression.workspace import TILE


@reduction
def add_gram(vectors: Array, size: int, count: int, gram: Array) -> None:
    """Add the dot products of the first `size` vectors to the lower triangle of `gram`.

    Sixteen named sums, so that each load feeds four multiplications. The last tiles run past
    `size`, into entries that nothing reads.
    """
    for i in range(0, size, TILE):
        a, b, c, d = vectors[i], vectors[i + 1], vectors[i + 2], vectors[i + 3]
        for j in range(0, i + 1, TILE):
            p, q, s, t = vectors[j], vectors[j + 1], vectors[j + 2], vectors[j + 3]
            ap = aq = as_ = at = bp = bq = bs = bt = cp = cq = cs = ct = dp = dq = ds = dt = 0.0
            for r in range(count):
                ap, aq = ap + a[r] * p[r], aq + a[r] * q[r]
                as_, at = as_ + a[r] * s[r], at + a[r] * t[r]
                bp, bq = bp + b[r] * p[r], bq + b[r] * q[r]
                bs, bt = bs + b[r] * s[r], bt + b[r] * t[r]
                cp, cq = cp + c[r] * p[r], cq + c[r] * q[r]
                cs, ct = cs + c[r] * s[r], ct + c[r] * t[r]
                dp, dq = dp + d[r] * p[r], dq + d[r] * q[r]
                ds, dt = ds + d[r] * s[r], dt + d[r] * t[r]
            _add_four(gram[i, j:], ap, aq, as_, at)
            _add_four(gram[i + 1, j:], bp, bq, bs, bt)
            _add_four(gram[i + 2, j:], cp, cq, cs, ct)
            _add_four(gram[i + 3, j:], dp, dq, ds, dt)


@reduction
def _add_four(out: Array, first: float, second: float, third: float, fourth: float) -> None:
    out[0] += first
    out[1] += second
    out[2] += third
    out[3] += fourth


@reduction
def solve_damped(
    gram: Array, size: int, damping: float, scale: Array, lower: Array, step: Array
) -> bool:
    """Solve (J'J + damping * diag(scale)) step = J'r by Cholesky. False if it breaks down.

    J'r is row `size` of `gram`, so factorising one row further does the forward substitution.
    """
    for j in range(size):
        pivot = gram[j, j] + damping * scale[j] - _dot(lower[j], lower[j], j)
        if not pivot > 0:
            return False
        lower[j, j] = inverse = 1 / math.sqrt(pivot)
        for i in range(j + 1, size + 1):
            lower[i, j] = (gram[i, j] - _dot(lower[i], lower[j], j)) * inverse
    for j in range(size):
        step[j] = lower[size, j]
    for j in range(size - 1, -1, -1):
        step[j] = solved = step[j] * lower[j, j]
        for k in range(j):
            step[k] -= solved * lower[j, k]
    return True


@reduction
def _dot(a: Array, b: Array, count: int) -> float:
    total = 0.0
    for k in range(count):
        total += a[k] * b[k]
    return total


@reduction
def residuals(y: Array, predicted: Array, weight: Array, count: int, out: Array) -> float:
    """Write the weighted residuals, and return their sum of squares."""
    total = 0.0
    for r in range(count):
        out[r] = residual = weight[r] * (y[r] - predicted[r])
        total += residual * residual
    return total

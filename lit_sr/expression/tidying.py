"""Rewrite a sympy expression as a textbook would have it."""

from collections.abc import Iterator
from itertools import permutations

import sympy as sp
from sympy.simplify.fu import TR8, TR10i

from lit_sr.expression.symbolic import size

# Expanding and factoring can take time exponential in the size, so they stop here.
LARGEST_FACTORED = 60


def tidy(expression: sp.Expr) -> sp.Expr:
    """The shortest of a few rewritings, tried from the leaves up, with the assumptions dropped."""
    shortest = _shorten(expression)
    plain = shortest.xreplace({symbol: sp.Symbol(symbol.name) for symbol in shortest.free_symbols})
    positive = {sp.Symbol(symbol.name) for symbol in shortest.free_symbols if symbol.is_positive}
    return plain.replace(lambda node: node.is_Mul, lambda node: _gather_roots(node, positive))


def _shorten(expression: sp.Expr) -> sp.Expr:
    if expression.is_number or not expression.args:
        return expression
    expression = expression.func(*map(_shorten, expression.args))
    if isinstance(expression, sp.log) and expression.args[0].is_Pow:
        return sp.expand_log(expression, deep=False)
    if expression.is_Pow and _is_long_decimal(expression.base):
        return sp.exp(sp.log(expression.base) * expression.exp)
    if expression.is_Pow and expression.exp.is_even and expression.base.is_Add:
        leading = expression.base.as_ordered_terms()[0]
        sign = -1 if leading.could_extract_minus_sign() else 1
        return (sign * expression.base) ** expression.exp
    if expression.is_Pow and abs(expression.exp) == sp.S.Half:
        if squares := [form for form in _by_half_angles(expression.base) if not form.is_Add]:
            return sp.sqrt(squares[0]) ** (2 * expression.exp)
        above, below = sp.fraction(expression.base)
        if below.is_Add and (above.is_positive or above.is_negative):
            sign = 1 if above.is_positive else -1
            return (sign * above) ** expression.exp / (sign * below) ** expression.exp
    if not (expression.is_Add or expression.is_Mul) or not expression.has(sp.Add, sp.sin):
        return expression
    if expression.is_Add and len(expression.free_symbols) == 1 and expression.is_polynomial():
        opened = sp.expand_mul(expression)  # 3*x**2 - 2*x + 1, though x*(3*x - 2) + 1 is shorter.
        expression = opened if _decimals(opened) <= _decimals(expression) else expression
    expression = _unnested(expression)
    forms = [*_as_one_fraction(expression), expression, sp.factor_terms(expression)]
    if size(expression) <= LARGEST_FACTORED:
        forms += [sp.together(expression), sp.expand_mul(expression, deep=False)]
        forms += map(sp.factor_terms, _by_identities(expression))
        if not expression.has(sp.Float):
            forms += [_factor(expression), _complete_squares(expression)]
    # Rewriting may not multiply the decimals: each stands for one fitted constant.
    decimals = _decimals(expression)
    return min((_sign_inside(form) for form in forms if _decimals(form) <= decimals), key=size)


def _is_long_decimal(number: sp.Expr) -> bool:
    """A base such as 1.05 may be the law's own. 0.496585 stands for exp(-0.7)."""
    return number.is_Float and number > 0 and abs(float(f"{number:.4g}") / number - 1) > 1e-9


def _as_one_fraction(total: sp.Expr) -> Iterator[sp.Expr]:
    """x - 2 + 4/(x + 2) + y as x**2/(x + 2) + y."""
    for term in total.args if total.is_Add and size(total) <= LARGEST_FACTORED else ():
        if sp.denom(term).is_Add and len(symbols := term.free_symbols) == 1:
            own = (t for t in total.args if t.free_symbols <= symbols and t.is_rational_function())
            if not (part := sp.Add(*own)).has(sp.Float):
                fraction = _factor(part)
                yield from () if sp.numer(fraction).has(sp.Add) else [total - part + fraction]


def _unnested(product: sp.Expr) -> sp.Expr:
    """x/(1 + c/x) as x**2/(x + c)."""
    for factor in product.args if product.is_Mul else ():
        total, power = factor.as_base_exp()
        if power == -1 and total.is_Add and len(total.free_symbols) == 1:
            [x] = total.free_symbols
            if x in product.args and total.has(1 / x):
                return product / factor * x / sp.expand_mul(x * total)
    return product


def _sign_inside(product: sp.Expr) -> sp.Expr:
    """-a*(b - c) as a*(c - b)."""
    if product.is_Mul and product.could_extract_minus_sign():
        for factor in product.args:
            total, power = factor.as_base_exp()
            if (
                total.is_Add
                and power.is_odd
                and any(t.could_extract_minus_sign() for t in total.args)
            ):
                return sp.Mul(-1, *(f for f in product.args if f != factor), (-total) ** power)
    return product


def _by_identities(expression: sp.Expr) -> Iterator[sp.Expr]:
    """With sums of angles opened up, with half angles, and with exp for sinh and cosh."""
    waves = sorted(expression.atoms(sp.sin, sp.cos), key=sp.default_sort_key)
    if expression.is_Add and 2 <= len(waves) <= 4 and not any(w.has(sp.Float) for w in waves):
        opened = {wave: wave.func(sp.expand_mul(wave.args[0])) for wave in waves}
        if all(abs(n) <= 3 for wave in opened.values() for n in wave.atoms(sp.Rational)):
            yield sp.expand_mul(sp.expand_trig(expression.xreplace(opened)))
        yield TR10i(expression)
    if expression.is_Mul and 2 <= len(waves) <= 3:
        yield TR8(expression)
        for a, b in permutations(waves, 2):
            if isinstance(a, sp.sin) and sp.expand_mul(a.args[0] - 2 * b.args[0]) == 0:
                yield expression.xreplace({a: 2 * sp.sin(*b.args) * sp.cos(*b.args)})
    yield from _by_half_angles(expression)
    if expression.has(sp.sinh, sp.cosh):
        yield sp.powsimp(sp.expand_mul(expression.rewrite([sp.sinh, sp.cosh], sp.exp)))


def _by_half_angles(total: sp.Expr) -> Iterator[sp.Expr]:
    """A sum whose one wave is a cosine, with the square of a sine or a cosine in its place."""
    waves = [*total.atoms(sp.sin, sp.cos)]
    if total.is_Add and len(waves) == 1 and isinstance(wave := waves[0], sp.cos):
        half = wave.args[0] / 2
        for square in (1 - 2 * sp.sin(half) ** 2, 2 * sp.cos(half) ** 2 - 1):
            yield sp.expand_mul(total.xreplace({wave: square}), deep=False)


def _complete_squares(total: sp.Expr) -> sp.Expr:
    """a**2 - 2*a*b + b**2 + c as (a - b)**2 + c, for as long as such terms are left."""
    terms = sp.Add.make_args(total)
    has_number = any(term.is_number for term in terms)
    for square, cross in permutations([term for term in terms if not term.is_number], 2):
        other = cross**2 / (4 * square)
        if other in terms or (other.is_number and has_number):
            whole = square + cross + other
            return _factor(whole) + _complete_squares(total - whole)
    return total


def _factor(expression: sp.Expr) -> sp.Expr:
    """Factor as a rational function, with everything but sums, products and low powers masked."""
    masks: dict[sp.Expr, sp.Dummy] = {}

    def mask(node: sp.Expr) -> sp.Expr:
        if node.is_Add or node.is_Mul or (node.is_Pow and node.exp in range(-6, 7)):
            return node.func(*map(mask, node.args))
        return node if node.is_Atom else masks.setdefault(node, sp.Dummy())

    return sp.factor(mask(expression)).xreplace({dummy: node for node, dummy in masks.items()})


def _decimals(expression: sp.Expr) -> int:
    return sum(node.is_Float for node in sp.preorder_traversal(expression))


def _gather_roots(product: sp.Expr, positive: set[sp.Symbol]) -> sp.Expr:
    """sqrt(L)/sqrt(g) as sqrt(L/g), where all but at most one of the roots are of columns."""
    roots = [f for f in product.args if f.is_Pow and abs(f.exp) == sp.S.Half and not f.is_number]
    if (
        len(roots) < 2
        or sum(not (r.base in positive or isinstance(r.base, sp.Abs)) for r in roots) > 1
    ):
        return product
    above = any(root.exp > 0 for root in roots)
    power = sp.S.Half if above else -sp.S.Half
    radicand = sp.Mul(*(root.base ** (root.exp / power) for root in roots))
    return sp.Mul(*(factor for factor in product.args if factor not in roots), radicand**power)

"""Random laws, composed so that their top-level split is known."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from lit_sr.benchmark.challenges import Challenge
from lit_sr.expression.formula import Array, evaluate
from lit_sr.expression.text import parse

LOW, HIGH, WIDEST = 0.5, 2.5, 8

# Positive on the whole range, with {k} from 0.6 to 1.4.
CURVES = (
    *("{x}", "{x}**2", "1/{x}", "sqrt({x})", "exp(-{k}*{x})", "log(1 + {k}*{x})"),
    *("(1.5 + sin(2*{k}*{x}))", "({x}**2/({k} + {x}))", "(0.3 + ({x} - {k})**2)"),
)
# No function of a sum of one-variable terms: for each, d2/dadb of log(f_a / f_b) is far from 0.
TANGLES = (
    *("{a}*sin({k}*{a} + {b})", "(cos({k}*{a}*{b}) + {a}/2)", "{b}*exp(-{k}*({a} - {b})**2)"),
    *("({a} - {b})**2*log({k}*{a} + 0.2)", "sin(2*{k}*{a}/{b})*{b}"),
)
# Each with the range that its argument is mapped to. tanh is not one of the six wrappers.
AROUND_SUM = (
    ("sqrt({})", 0.1, 3.0),
    ("({})**2", 0.2, 3.0),
    ("1/({})", 0.5, 3.0),
    ("log({})", 0.3, 3.0),
    ("cos({})", 0.0, 4.5),
    ("tanh({})", -2.0, 2.0),
)
AROUND_PRODUCT = ("cos(4*{})", "exp(-4*{})", "1/(1 + 6*{})", "tanh(3*{})")


def composed_laws(count: int, seed: int) -> list[Challenge]:
    """Laws of 2 to 8 variables. Every third one is inseparable."""
    composer = _Composer(np.random.default_rng(seed))
    kinds = ("add", "mul", "none", "nested add", "nested mul", "none")
    return [composer.law(kinds[i % 6], 2 + i % (WIDEST - 1)) for i in range(count)]


def wide_laws(count: int, seed: int) -> list[Challenge]:
    """Laws of 4 variables, in tables of 30 columns."""
    composer = _Composer(np.random.default_rng(seed))
    kinds = ("add", "mul", "nested add", "nested mul", "none")
    return [replace(composer.law(kinds[i % 5], 4), idle=26) for i in range(count)]


class _Composer:
    def __init__(self, random: np.random.Generator) -> None:
        self.random = random
        self.X = random.uniform(LOW, HIGH, (4000, WIDEST))

    def law(self, kind: str, width: int) -> Challenge:
        variables = (self.random.permutation(width) + 1).tolist()
        groups = [variables] if kind == "none" else self._partition(variables)
        formula = self._tangle(variables) if kind == "none" else self._split(kind, groups)
        described = " | ".join(" ".join(map(str, group)) for group in groups)
        return Challenge(formula, kind, described, LOW, HIGH)

    def _split(self, kind: str, groups: list[list[int]]) -> str:
        if kind.endswith("add"):
            terms = (self._part(group, "add") for group in groups)
            inner = " + ".join(f"{self._weight(term):.3g}*{term}" for term in terms)
        else:
            inner = "*".join(self._part(group, "mul") for group in groups)
        if kind == "nested add":
            wrapper, low, high = AROUND_SUM[self.random.integers(len(AROUND_SUM))]
            return wrapper.format(self._mapped(inner, low, high))
        if kind == "nested mul":
            top = np.quantile(self._values(inner), 0.98)
            return self._pick(AROUND_PRODUCT).format(f"{1 / top:.3g}*{inner}")
        return inner

    def _part(self, variables: list[int], under: str) -> str:
        """A positive function of the variables that does not split by the operator `under`."""
        if len(variables) == 1:
            return self._pick(CURVES).format(x=f"x{variables[0]}", k=self._k())
        style = self.random.random()
        if style < 0.2:
            return f"({self._mapped(self._tangle(variables), 0.3, 2.0)})"
        if style < 0.35:
            inner = self._split("add", [[variable] for variable in variables])
            return f"(1.3 + cos({self._mapped(inner, 0.0, 4.5)}))"
        inner = self._split("mul" if under == "add" else "add", self._partition(variables))
        return f"({inner})" if under == "add" else f"({self._mapped(inner, 0.2, 2.0)})"

    def _tangle(self, variables: list[int]) -> str:
        """A sum of tangled pairs that join all the variables into one tree."""
        terms = []
        for i in range(1, len(variables)):
            a, b = self.random.permutation([variables[i], variables[self.random.integers(i)]])
            term = self._pick(TANGLES).format(a=f"x{a}", b=f"x{b}", k=self._k())
            terms.append(f"{self._weight(term):.3g}*{term}")
        return " + ".join(terms)

    def _partition(self, variables: list[int]) -> list[list[int]]:
        count = self.random.integers(2, min(len(variables), 4) + 1)
        cuts = np.sort(self.random.choice(len(variables) - 1, count - 1, replace=False)) + 1
        return [part.tolist() for part in np.split(np.array(variables), cuts)]

    def _mapped(self, formula: str, low: float, high: float) -> str:
        """Shifted and scaled so that a sample of it runs from about `low` to `high`."""
        least, most = np.quantile(self._values(formula), [0, 0.995])
        least -= 0.05 * (most - least)
        slope = (high - low) / (most - least)
        return f"{slope:.4g}*({formula}) + {low - slope * least:.4g}"

    def _weight(self, term: str) -> float:
        return self.random.uniform(0.6, 1.4) / self._values(term).std()

    def _values(self, formula: str) -> Array:
        return evaluate(parse(formula, [f"x{i + 1}" for i in range(WIDEST)]), self.X)

    def _pick(self, options: Sequence[str]) -> str:
        return str(self.random.choice(options))

    def _k(self) -> str:
        return f"{self.random.uniform(0.6, 1.4):.2f}"

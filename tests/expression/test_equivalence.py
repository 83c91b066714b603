import numpy as np
import pytest

from lit_sr.expression import equivalence
from lit_sr.expression.equivalence import Judge
from lit_sr.expression.text import parse

X = np.random.default_rng(0).uniform(1, 3, (200, 2))


def judge(law, found, **options):
    return Judge(parse(law, ["a", "b"]), X, **options)(parse(found, ["a", "b"]))


@pytest.mark.parametrize(
    ("law", "found", "symbolic", "numeric", "accurate"),
    [
        ("a*b/(a + b)", "1/(1/a + 1/b)", True, True, True),
        ("2*sin(a)*cos(a)*b", "b*sin(2.0000001*a)", True, True, True),
        ("exp(-a**2/2)/sqrt(2*pi)", "0.39894228*exp(-0.5*a**2)", True, True, True),
        ("sin(a*b/(2*pi))", "sin(0.15915494*a*b)", True, True, True),
        ("a*b", "a*b + 0.00001*a", True, True, True),
        ("a*b", "1.1*a*b", True, False, False),  # SRBench forgives a factor,
        ("a*b", "a*b + 0.5", True, False, False),  # and an offset,
        ("a*b", "3*a*b", False, False, False),  # as long as R2 is above 0.5.
        ("a*b", "a*b + 0.01*sin(a)", False, False, True),
        ("a/10000000", "0.0000001*a", False, True, True),  # Its rounding erases small constants.
        ("a*b", "log(a - 2)", False, False, False),
    ],
)
def test_the_three_kinds_of_recovery(law, found, symbolic, numeric, accurate):
    verdict = judge(law, found)
    assert (verdict.symbolic, verdict.numeric, verdict.accurate) == (symbolic, numeric, accurate)


def test_constants_found_under_noise_are_refitted():
    assert not judge("2*a + b", "2.01*a + b").numeric
    assert judge("2*a + b", "2.01*a + b", refit=True).numeric
    assert not judge("2*a + b", "2.01*a + b*b/2", refit=True).numeric


def test_sympy_is_given_up_on(monkeypatch):
    monkeypatch.setattr(equivalence, "SIMPLIFY_CALLS", 100)
    assert judge("sin(3*a)", "3*sin(a) - 4*sin(a)**3")[:2] == (False, True)


@pytest.mark.parametrize(
    ("found", "same"),
    [
        ("0.52*a*exp(-2.1*b)", True),
        ("0.5*a**1.003*exp(-2.0*b)", False),
        ("0.5*a*exp(-2.0*b) + 0.001*b", False),
        ("a*exp(-2*b)/3", False),
        ("0.5*a/(1 + 0.002*b)**1000", False),
    ],
)
def test_the_same_form_has_only_its_constants_wrong(found, same):
    rows = np.random.default_rng(0).uniform(1, 2, (100, 2))
    assert Judge(parse("a*exp(-2*b)/2", "ab"), rows).same_form(parse(found, "ab")) is same

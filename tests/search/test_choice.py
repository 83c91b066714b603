import numpy as np
import pytest

from lit_sr.expression.formula import evaluate
from lit_sr.expression.rows import Rows
from lit_sr.expression.scorer import Scorer
from lit_sr.expression.text import parse
from lit_sr.search.choice import ranked
from lit_sr.search.description import Describer

X = np.linspace(1, 2, 40)[:, None]


@pytest.mark.parametrize(("term", "winner"), [("0.4*exp(100*(x - 2))", 0), ("0.4*x**2", 1)])
def test_one_row_does_not_earn_a_term_but_a_trend_does(term, winner, random):
    line, bent = parse("3.3*x", "x"), parse(f"3.3*x + {term}", "x")
    rows = Rows.of(X, evaluate(bent, X) + random.normal(0, 0.02, 40))
    (formulas, losses), describer = Scorer(rows).refit([line, bent]), Describer.of(rows)
    lengths = [describer.length(*pair, 40) for pair in zip(formulas, losses, strict=True)]
    assert lengths[1] < lengths[0]
    assert ranked(formulas, losses, rows, describer)[0] == formulas[winner]

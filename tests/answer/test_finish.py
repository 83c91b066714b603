import pytest

from lit_sr.answer import finish
from lit_sr.answer.finish import Finisher
from lit_sr.answer.writing import Writer
from lit_sr.budget import Budget
from lit_sr.config import Config
from lit_sr.data.table import Table
from lit_sr.expression.formula import Constant
from lit_sr.expression.text import parse


@pytest.mark.parametrize(
    ("seconds", "ample", "sizes"), [(None, 100, [1, 3]), (0, 1000, [1, 3]), (0, 100, [3])]
)
def test_only_a_long_table_that_is_out_of_time_does_without_brief_runners_up(
    seconds, ample, sizes, random, monkeypatch
):
    monkeypatch.setattr(finish, "AMPLE_ROWS", ample)
    X = random.uniform(1, 3, (200, 1))
    table, law = Table.of(X, 1.7 * X[:, 0] + random.normal(0, 0.01, 200)), parse("1.5*x0", ["x0"])
    answer = Finisher(Writer(table, []), law, Budget(seconds), Config())([Constant(1.0), law])
    assert [entry.complexity for entry in answer.front] == sizes

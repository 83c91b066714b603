from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lit_sr import SymbolicRegressor, load

NAME, TARGET = "<img src=http://a.invalid/x> $\\frac$", "</title><script>alert(1)</script>"


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.links, self.text = set(), [], ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.links += [value for key, value in attributes if key.endswith(("href", "src"))]

    def handle_data(self, data):
        self.text += data


def fit(random):
    X = pd.DataFrame({NAME: random.uniform(1, 5, 50)})
    y = pd.Series(2.7 * X[NAME] ** 2 + random.normal(0, 0.1, 50), name=TARGET)
    return SymbolicRegressor(max_seconds=None, max_evaluations=1000, out="run").fit(X, y)


def test_the_report_shows_the_fit_keeps_names_as_text_and_loads_nothing(random):
    [(value, error, *_)] = fit(random).result_.constants()
    page = Page(Path("run/report.html").read_text())
    assert {"math", "svg", "table"} <= page.tags and not {"img", "script"} & page.tags
    assert all(link.startswith("#") for link in page.links)
    assert f"{value:.10g}" in page.text and f"{error:.2g}" in page.text and TARGET in page.text


def test_a_report_that_fails_costs_no_result(random, monkeypatch):
    monkeypatch.setattr("lit_sr.tracking.report.Figure", None)
    with pytest.warns(UserWarning, match="report.html was not written"):
        model = fit(random)
    np.testing.assert_equal(load("run").predict([[2.0]]), model.result_.predict([[2.0]]))

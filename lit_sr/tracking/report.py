"""report.html: one file with the law and the evidence for it, which loads nothing else."""

import io
from dataclasses import asdict
from importlib.resources import files
from typing import Any

import jinja2
import numpy as np
import sympy as sp
import yaml
from markupsafe import Markup, escape
from matplotlib.figure import Figure
from sympy.printing.mathml import MathMLPresentationPrinter

from lit_sr.config import Config
from lit_sr.data.table import Table
from lit_sr.expression.formula import Array
from lit_sr.result import Result
from lit_sr.tracking.printing import format_legend, format_structure, format_verdict

THIN = '<mspace width="0.17em"></mspace>'  # Between factors, whose names may be words.
POINTS = 600  # The most rows that are plotted.
INK, ACCENT = "#31506f", "#c2452d"


def render_report(result: Result, table: Table, config: Config) -> str:
    """`table`'s rows are in random order."""
    law = sp.Eq(sp.Symbol(result.target), result.sympy(named=True), evaluate=False)
    text = (files(__package__) / "report.html").read_text(encoding="utf-8")
    return jinja2.Template(text, autoescape=True, trim_blocks=True).render(
        result=result,
        law=Markup(_MathML().doprint(law).replace("<mo>&InvisibleTimes;</mo>", THIN)),
        verdict=[*format_verdict(result)],
        legend=[*format_legend(result, 10, fitted=False)],
        rows=len(table.y),
        plots=_plots(result, table.head(POINTS)),
        structure=result.structure and format_structure(result.structure),
        settings=yaml.safe_dump(asdict(config), sort_keys=False, allow_unicode=True),
    )


class _MathML(MathMLPresentationPrinter):
    """sympy writes text into the markup as it is, so a name that is not plain must be escaped."""

    def _print_Symbol(self, symbol: Any, style: str = "plain") -> Any:
        if symbol.name.isidentifier():
            return super()._print_Symbol(symbol, style)
        return self._leaf("mtext", escape(symbol.name))

    def _print_Float(self, number: Any) -> Any:
        return self._leaf("mn", f"{float(number):.6g}")

    def _leaf(self, tag: str, markup: str) -> Any:
        node = self.dom.createElement(tag)
        node.appendChild(self.dom.createTextNode(str(markup)))
        return node


def _plots(result: Result, table: Table) -> Markup:
    figure = Figure(figsize=(10.5, 3.2), layout="constrained")
    fit, residuals, front = figure.subplots(1, 3)
    predicted, dots = result.predict(table.X), {"s": 9, "color": INK, "alpha": 0.6, "lw": 0}
    if len(table.names) == 1:
        x, name = table.X[:, 0], _with_unit(table.names[0], table)
        grid = (np.geomspace if _is_wide(x) else np.linspace)(x.min(), x.max(), 300)
        fit.plot(grid, result.predict(grid[:, None]), color=ACCENT, lw=1)
        if result.best.uncertainty and not result.exact:
            fit.fill_between(grid, *result.interval(grid[:, None]), color=ACCENT, alpha=0.2, lw=0)
    else:
        x, name = predicted, "the formula's value"
        fit.plot(*2 * [[x.min(), x.max()]], color=ACCENT, lw=1)
    fit.scatter(x, table.y, **dots)
    fit.set(yscale="log" if _is_wide(table.y) else "linear")
    residuals.axhline(0, color=ACCENT, lw=1)
    residuals.scatter(x, table.y - predicted, **dots)
    if table.sigma and table.weight is not None:
        bars = table.sigma / table.weight
        residuals.errorbar(x, table.y - predicted, bars, fmt="none", color=INK, alpha=0.4, lw=0.7)
    for axes, label in ((fit, _with_unit(result.target, table)), (residuals, "residual")):
        axes.set(xscale="log" if _is_wide(x) else "linear")
        axes.set_xlabel(name, parse_math=False)
        axes.set_ylabel(label, parse_math=False)

    sizes, errors = np.array([(entry.complexity, entry.loss**0.5) for entry in result.front]).T
    front.step(sizes, errors, "o-", where="post", color=INK, ms=4, lw=1)
    front.plot(result.best.complexity, result.best.loss**0.5, "o", color=ACCENT)
    front.set(xlabel="size", ylabel="RMSE", yscale="log" if errors.all() else "linear")
    for axes in figure.axes:
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(svg := io.StringIO(), format="svg", metadata={"Date": None})
    return Markup(svg.getvalue()[svg.getvalue().index("<svg") :])


def _with_unit(name: str, table: Table) -> str:
    return f"{name} ({table.units[name]})" if name in table.units else name


def _is_wide(values: Array) -> bool:
    return bool(0 < 300 * values.min() < values.max())

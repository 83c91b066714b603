"""A table, a result and a structure tree as text."""

import math
from collections.abc import Iterator, Sequence

from lit_sr.data.table import Table
from lit_sr.expression.form import Form
from lit_sr.expression.formula import columns
from lit_sr.expression.text import identifiers
from lit_sr.result import Result
from lit_sr.tree import NO_STRUCTURE, SPLIT, Structure


def format_table(table: Table, form: Form | None) -> str:
    """What was understood of the user's input."""
    lines = [f"Read {len(table.y):,} rows. Target: {table.target}. Inputs: {_some(table.names)}."]
    if table.dimensions:
        lines.append(f"Units: {'; '.join(table.dimensions.readings)}.")
    if form:
        holes = f" Holes to search: {_some([*form.holes])}." if form.holes else ""
        lines.append(f"Constants to fit: {_some(form.names) or 'none'}.{holes}")
    return "\n".join(lines)


def format_result(result: Result) -> str:
    """The front, the structure, and last the law with what it is worth."""
    tested = not result.exact and result.best.held_out is not None
    lines = [f"  {'size':>4}  {'RMSE':>9}{'   held out' * tested}  {'R2':>9}  formula"]
    for i, entry in enumerate(result.front):
        mark = "*" if entry == result.best else " "
        held_out = math.nan if entry.held_out is None else entry.held_out
        errors = f"{entry.loss**0.5:9.3g}" + f"  {held_out**0.5:9.3g}" * tested
        numbers = f"{entry.complexity:4}  {errors}  {entry.r2:z9.6f}"
        lines.append(f"{mark} {numbers}  {result.rounded(i, digits=4)}")
    if result.structure and result.structure.children:
        lines += ["", f"Structure: {result.structure}"]
    digits = 10 if result.exact else 6
    lines += ["", f"{result.target} = {result.rounded(digits=digits)}"]
    lines += (f"  {line}" for line in format_legend(result, digits))
    return "\n".join([*lines, *format_verdict(result)])


def format_legend(result: Result, digits: int, fitted: bool = True) -> Iterator[str]:
    """What the answer's names and numbers stand for, with or without the `fitted` ones."""
    used, units = {symbol.name for symbol in result.sympy(named=True).free_symbols}, result.units
    shown = [c for c in result.constants() if c.name or not result.exact]
    for value, error, unit, name in shown if fitted else ():
        number = f"{value:.{digits}g}" + f" +- {error:.2g}" * (error > 0 and not result.exact)
        if name:
            yield f"where {name} = {number} {unit}".rstrip()
        elif error > 0 or unit:
            yield f"where {number} is {f'in {unit}' if unit else 'fitted'}"
    for size, unit in result.best.units:
        if size not in (abs(constant.value) for constant in shown):
            yield f"where {'a factor of 1' if size == 1 else f'{size:.{digits}g}'} is in {unit}"
    for name in filter(used.__contains__, result.known):
        unit = units.get(name, "1")
        yield f"where {name} = {result.known[name]:.10g}{f' {unit}' * (unit != '1')}, as given"
    for name, identifier in zip(result.columns, identifiers(result.columns), strict=True):
        if name != identifier and name in used:
            yield f'where {identifier} is the column "{name}"'
    names = [*filter(used.__contains__, result.columns), result.target]
    if expected := [f"{name} in {units[name]}" for name in names if units.get(name, "1") != "1"]:
        yield f"with {', '.join(expected)}"


def format_verdict(result: Result) -> Iterator[str]:
    """What the answer is worth. The first line says what kind of answer it is."""
    best, used = result.best, bool(columns(result.formula()))
    if result.exact:
        verdict = f"Exact on every row{' but the outliers' * bool(result.outliers)}."
    elif used and result.verdict == "noise":
        verdict = "Consistent with noise: no pattern was found in what it leaves unexplained."
    elif used:
        verdict = "Only an approximation: what it leaves unexplained is more than noise."
    else:
        verdict = "No law was found: nothing described the data better than a constant."
    effort = (
        f"{result.evaluations:,} formula{'s' * (result.evaluations != 1)} in {result.seconds:.1f} s"
    )
    yield f"{verdict} ({effort}{', interrupted' * (result.status != 'finished')})"
    if result.outliers:
        yield f"{len(result.outliers):,} outlier(s) were left out: row(s) {_some(result.outliers)}."
    if best.held_out is not None and not result.exact:
        how = f"on {result.unseen} rows that the search never saw"
        how = how if result.unseen else "by cross-validating its constants, but not its form"
        yield f"Its RMSE is {best.held_out**0.5:.3g} {how}."
    if result.chi_squared is not None and not result.exact:
        yield f"Against the error bars, its reduced chi-squared is {result.chi_squared:.3g}."
    if best.uncertainty is None and any(constant.name for constant in result.constants()):
        yield "The data do not fix all of its constants: other values fit as well."
    if best.undefined:
        yield f"Within the data's ranges, it is undefined where {' or '.join(best.undefined)}."


def format_structure(structure: Structure) -> str:
    """The tree, a node a line, with its evidence."""
    evidence = structure.evidence
    lines = [str(structure), "", *_branches(structure, "", "")]
    if evidence.get("unused"):
        lines.append(f"Columns without effect: {', '.join(evidence['unused'])}")
    if "noise" in evidence:
        share = f"{100 * evidence['relative_noise']:.2g}% of the target's RMS"
        lines.append(f"Noise: at most about {evidence['noise']:.2g}, which is {share}")
    return "\n".join(lines)


def label(node: Structure) -> str:
    if node.op == "leaf":
        return str(node)
    detail = node.formula or (f"{node.shift:.4g}" if node.op == "offset" else None)
    return f"{node.op}: {detail}" if detail else node.op


def _branches(node: Structure, first: str, rest: str) -> Iterator[str]:
    yield f"{first}{label(node)}  {_evidence(node)}".rstrip()
    for i, child in enumerate(node.children, 1):
        last = i == len(node.children)
        yield from _branches(
            child, rest + ("`- " if last else "|- "), rest + ("   " if last else "|  ")
        )


def _evidence(node: Structure) -> str:
    evidence = node.evidence
    parts = [evidence["verdict"]] if "verdict" in evidence else []
    if "reason" in evidence:
        parts.append(evidence["reason"])
    elif "z" in evidence:
        errors = "error {error:.2g}, unsplit {unsplit_error:.2g}, z = {z:.1f}".format(**evidence)
        parts.append("the closest split has " * (evidence.get("verdict") == NO_STRUCTURE) + errors)
    elif evidence.get("verdict") == SPLIT and "rmse" in evidence:
        parts.append(f"within the thresholds for an RMSE of {evidence['rmse']:.2g}")
    return f"[{': '.join(parts)}]" if parts else ""


def _some(things: Sequence[object]) -> str:
    return ", ".join(map(str, things[:20])) + ", ..." * (len(things) > 20)

"""A result and a structure tree as text."""

from collections.abc import Iterator

from lit_sr.expression.formula import columns
from lit_sr.expression.text import identifiers
from lit_sr.result import Result
from lit_sr.tree import NO_STRUCTURE, SPLIT, Structure


def format_result(result: Result) -> str:
    """The front, the structure, and last the law with what it is worth."""
    lines = [f"  {'size':>4}  {'RMSE':>9}  {'R2':>9}  formula"]
    for i, entry in enumerate(result.front):
        mark = "*" if entry == result.best else " "
        numbers = f"{entry.complexity:4}  {entry.loss**0.5:9.3g}  {entry.r2:z9.6f}"
        lines.append(f"{mark} {numbers}  {result.rounded(i, digits=4)}")
    if result.structure and result.structure.children:
        lines += ["", f"Structure: {result.structure}"]
    used = {symbol.name for symbol in result.sympy().free_symbols}
    digits = 10 if result.exact else 6
    lines += ["", f"{result.target} = {result.rounded(digits=digits)}"]
    fitted = [] if result.exact else [c for c in result.constants() if c.error > 0]
    lines += [
        f"  where {v:.6g} +- {error:.2g}{f' is in {unit}' if unit else ' is fitted'}"
        for v, error, unit in fitted
    ]
    for size, unit in result.best.units:
        if size not in (constant.value for constant in fitted):
            number = "a factor of 1" if size == 1 else f"{size:.{digits}g}"
            lines.append(f"  where {number} is in {unit}")
    for name, identifier in zip(result.columns, identifiers(result.columns), strict=True):
        if name != identifier and name in used:
            lines.append(f'  where {identifier} is the column "{name}"')
    units = [
        f"{name} in {unit}"
        for name, unit in result.units.items()
        if name in {*used, result.target} and unit != "1"
    ]
    lines += [f"  with {', '.join(units)}"] * bool(units)
    return "\n".join([*lines, format_verdict(result)])


def format_verdict(result: Result) -> str:
    used = bool(columns(result.formula()))
    if result.exact:
        verdict = "Exact on every row."
    elif used and result.verdict == "noise":
        verdict = "Consistent with noise: no pattern was found in what it leaves unexplained."
    elif used:
        verdict = "Only an approximation: what it leaves unexplained still has a pattern."
    else:
        verdict = "No law was found: nothing described the data better than a constant."
    effort = f"{result.evaluations:,} formulas in {result.seconds:.1f} s"
    return f"{verdict} ({effort}{', interrupted' * (result.status != 'finished')})"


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

"""One run of a benchmark, and the verdict on it."""

from dataclasses import replace
from pathlib import Path

from lit_sr.benchmark.config import ProblemsConfig
from lit_sr.benchmark.problems import Problem
from lit_sr.checks import check
from lit_sr.config import Config
from lit_sr.expression.equivalence import ACCURATE, Judge
from lit_sr.expression.formula import r_squared
from lit_sr.expression.text import identifiers, parse
from lit_sr.runner.job import Record
from lit_sr.tracking.folder import new_folder


def attempt(
    problem: Problem, drawn: ProblemsConfig, config: Config, kept: bool, place: Path
) -> Record:
    """The law and the test rows reach only the judge. A run that is `kept` has a folder."""
    from lit_sr.pipeline import Run  # Only workers need torch.
    from lit_sr.tracking.measuring import Recovery, SearchMetrics

    training, test = problem.tables(drawn, config.data, config.seed)
    check(config, training)
    names, metrics = identifiers(training.names), SearchMetrics(whole_run=True)
    judge = Judge(problem.law(names), test.X, drawn.noise > 0) if problem.formula else None
    watchers = [Recovery(judge)] if judge else []
    folder = new_folder(replace(config, out=str(place))) if kept else None
    result = (run := Run(training, config, folder, callbacks=[metrics, *watchers]))()
    run.raise_any_fault()

    r2 = r_squared(test.y, result.predict(test.X))
    outcome = metrics.compute() | {
        "formula": result.best.formula,
        "size": result.best.complexity,
        "structure": result.structure and str(result.structure),
        "r2": r2,
        "accurate": r2 >= ACCURATE,
        "evaluations": result.evaluations,
        "seconds": result.seconds,
        "summary": f"R2 {r2:.4f} in {result.seconds:.1f} s",
    }
    if not judge:
        return outcome
    verdicts = {entry: judge(parse(entry.formula, names)) for entry in result.front}
    verdict, first = verdicts[result.best], watchers[0].recovered_at
    return outcome | {
        "same_form": judge.same_form(parse(result.best.formula, names)),
        "symbolic": verdict.symbolic,
        "numeric": verdict.numeric,
        "recovered": verdict.recovered,
        "any_on_front": any(other.symbolic for other in verdicts.values()),
        "recovered_at": (first or result.evaluations) if verdict.recovered else None,
        "summary": f"{'recovered' if verdict.recovered else 'missed'}, {outcome['summary']}",
    }

"""The commands that make many runs: sweep and benchmark."""

import sys
from collections.abc import Sequence
from typing import get_args

from lit_sr.benchmark.config import SeparabilityConfig, StudyConfig, Suite
from lit_sr.cli import COMMANDS
from lit_sr.cli.fitting import tables
from lit_sr.errors import InputError
from lit_sr.settings import resolve
from lit_sr.sweep.config import SweepConfig


def sweep(arguments: Sequence[str]) -> int:
    resolve(SweepConfig, arguments, command="sweep")  # For --help, before the slower imports.

    from lit_sr.sweep.sweep import Sweep
    from lit_sr.tracking.printing import format_table

    plan = Sweep([arguments], tables)
    print(format_table(plan.cells[0][1].table, None), file=sys.stderr)
    print((report := plan.run()).text)
    return int(report.failures > 0)


def benchmark(arguments: Sequence[str]) -> int:
    suites = (*get_args(Suite), "separability", "study")
    if not arguments or arguments[0] not in suites:
        usage = f"lit-sr benchmark {{{','.join(suites)}}} [settings]"
        if {"-h", "--help"} & set(arguments):
            print(f"usage: {usage}\n\n{COMMANDS['benchmark'][1]} Each suite has its own --help.")
            return 0
        raise InputError(f"Name the benchmark to run: {usage}")
    suite, flags, command = arguments[0], arguments[1:], f"benchmark {arguments[0]}"
    if suite == "separability":
        config = resolve(SeparabilityConfig, flags, command=command)
        from lit_sr.benchmark.separability import run_separability

        reports = run_separability(config)
    else:
        from lit_sr.benchmark.recovery import Benchmark, run_study

        if suite == "study":
            reports = run_study(resolve(StudyConfig, flags, command=command))
        else:
            reports = iter([Benchmark(suite, [flags]).run()])
    failures = 0
    for report in reports:
        print(report.text, end="\n\n", flush=True)
        failures += report.failures
    return int(failures > 0)

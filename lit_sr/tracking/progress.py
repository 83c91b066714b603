"""Live progress, on standard error."""

from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console, Group
from rich.live import Live
from rich.text import Text

from lit_sr.budget import Budget


class Progress:
    """In a terminal, two lines that update in place. In a log, a line for each change."""

    def __init__(self, shown: bool) -> None:
        self.console = Console(stderr=True, quiet=not shown, markup=False, highlight=False)
        self.budget: Budget | None = None
        self._stage = self._best = ""

    @contextmanager
    def live(self) -> Iterator[None]:
        if self.console.quiet or not self.console.is_terminal:
            yield
            return
        with Live(console=self.console, get_renderable=self._render, transient=True):
            yield

    def stage(self, name: str) -> None:
        self._stage = name
        if not self.console.is_terminal:
            self.note(name)

    def best(self, formula: str, r2: float) -> None:
        self._best = f"best so far (R2 {r2:.6f}): {formula}"
        if not self.console.is_terminal:
            self.note(self._best)

    def note(self, text: str) -> None:
        clock = f"{self.budget.elapsed:5.1f} s  " if self.budget else ""
        self.console.print(clock + text, soft_wrap=True, emoji=False)

    def _render(self) -> Group:
        status = Text(self._stage, "bold")
        if self.budget:
            status.append(f"  {self.budget.elapsed:.1f} s", "not bold")
            status.append(
                f", {self.budget.evaluations:,} formulas" * (self.budget.evaluations > 0),
                "not bold",
            )
        return Group(status, Text(self._best, no_wrap=True, overflow="ellipsis"))

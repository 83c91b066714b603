"""A run of structure discovery alone."""

from pathlib import Path

from lit_sr.budget import Budget
from lit_sr.config import Config
from lit_sr.data.table import Table
from lit_sr.result import FORMAT_VERSION
from lit_sr.search.compiling import LOADING, warm_up
from lit_sr.structure.discovery import Discovery
from lit_sr.structure.fitting import Fitter
from lit_sr.tracking.drawing import draw_structure
from lit_sr.tracking.progress import Progress
from lit_sr.tracking.saving import write_json, write_table
from lit_sr.trainers import steady_process
from lit_sr.tree import Structure


def run_structure(table: Table, config: Config, folder: Path) -> tuple[Structure, int | None]:
    """Structure discovery alone, saved as JSON, a drawing and a table for each leaf.

    Returns the tree, and the signal that cut it short, if one did.
    """
    progress = Progress(shown=True)
    with steady_process(), progress.live():
        progress.stage(LOADING)
        warm_up()
        budget = progress.budget = Budget(config.max_seconds)
        fitter = Fitter(
            config.structure, config.trainer, config.seed, budget, threads=config.threads
        )
        progress.stage("Structure discovery")
        with budget.ending_on_signals():
            tree = Discovery(table, fitter).run()
    write_json(folder / "structure.json", {"format_version": FORMAT_VERSION} | tree.to_dict())
    for number, leaf in enumerate(tree.leaves(), 1):
        if leaf.values is not None:
            write_table(folder / f"leaf_{number}.csv", leaf.table())
    draw_structure(tree).savefig(folder / "structure.png", dpi=150)
    return tree, budget.signal

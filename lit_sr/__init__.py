"""lit_sr: from a table to the law behind it."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lit_sr.config import SearchConfig as SearchConfig
    from lit_sr.config import StructureConfig as StructureConfig
    from lit_sr.data.module import TableDataModule as TableDataModule
    from lit_sr.errors import InputError as InputError
    from lit_sr.estimator import SymbolicRegressor as SymbolicRegressor
    from lit_sr.expression.equivalence import Judge as Judge
    from lit_sr.law import Law as Law
    from lit_sr.presets import preset as preset
    from lit_sr.search.policy import Policy as Policy
    from lit_sr.stored import load as load
    from lit_sr.structure.discovery import discover_structure as discover_structure
    from lit_sr.structure.nestynet import NestyNet as NestyNet
    from lit_sr.structure.optimizer import LevenbergMarquardt as LevenbergMarquardt
    from lit_sr.tracking.callbacks import LogBestFormula as LogBestFormula
    from lit_sr.tracking.callbacks import StopWhenDone as StopWhenDone
    from lit_sr.tracking.measuring import Recovery as Recovery
    from lit_sr.tracking.measuring import SaveSamples as SaveSamples
    from lit_sr.tracking.measuring import SearchMetrics as SearchMetrics
    from lit_sr.tree import Structure as Structure

# Imported on first use: torch takes seconds to load, and `--help` or a saved run needs none of it.
_HOMES = {
    "InputError": "errors",
    "Judge": "expression.equivalence",
    "Law": "law",
    "LevenbergMarquardt": "structure.optimizer",
    "LogBestFormula": "tracking.callbacks",
    "NestyNet": "structure.nestynet",
    "Policy": "search.policy",
    "Recovery": "tracking.measuring",
    "SaveSamples": "tracking.measuring",
    "SearchConfig": "config",
    "SearchMetrics": "tracking.measuring",
    "StopWhenDone": "tracking.callbacks",
    "Structure": "tree",
    "StructureConfig": "config",
    "SymbolicRegressor": "estimator",
    "TableDataModule": "data.module",
    "discover_structure": "structure.discovery",
    "load": "stored",
    "preset": "presets",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

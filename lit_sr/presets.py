"""The papers' methods, as settings of the one pipeline. `configs/` explains each value."""

from copy import deepcopy
from typing import Any

from lit_sr.config import Config, Preset, SearchConfig, StructureConfig

_NO_ADDITIONS: dict[str, Any] = {
    "power_laws": False,
    "quick_steps": 0,
    "forgetting": 0.0,
    "rows": 10_000,
    "held_out": 0.0,
    "relative_errors": False,
    "polish": False,
    "refinements": 0,
}

_STRUCTURE_PRIOR = Config(
    preset="structure_prior",
    max_seconds=None,
    max_evaluations=1_000_000,
    structure=StructureConfig(test="printed", rows_in_fit=2000, work_in_fit=20.0),
    search=SearchConfig(
        operators=[
            *("add", "sub", "mul", "div", "inverse", "sqrt", "square", "neg"),
            *("exp", "log", "cos", "sin"),
        ],
        constants=2,
        numbers=[1.0],
        max_tokens=50,
        priors=[
            "structural",
            {"class_path": "branch_length", "per_variable": 2.0, "scale": 1.5},
            "max_length",
            {"class_path": "soft_length", "mean": 12.0, "variance": 5.0, "look_ahead": 1.5},
            {"class_path": "Nesting", "operators": ["sin", "cos"], "depth": 2},
            {"class_path": "Nesting", "operators": ["exp"]},
            {"class_path": "Nesting", "operators": ["log"]},
            "no_inverse_pairs",
            "dimensional",
            "uniform_arity",
        ],
        guided=0.5,
        cell="lstm",
        hidden=32,
        observes=["parent", "sibling", "previous", "units", "dangling"],
        batch_size=10_000,
        reward={"class_path": "inverse_nrmse"},
        objective={"class_path": "RiskSeeking", "risk": 0.05},
        entropy=0.005,
        entropy_decay=0.7,
        learning_rate=0.0025,
        **_NO_ADDITIONS,
    ),
)

_DECOUPLED_CLIP = Config(
    preset="decoupled_clip",
    max_seconds=None,
    max_evaluations=400 * 32,
    structure=StructureConfig(enabled=False),
    search=SearchConfig(
        operators=["add", "sub", "mul", "div", "sin", "cos", "exp", "log", "sqrt"],
        max_tokens=16,
        priors=["max_length", "no_constant_arguments", "no_inverse_pairs"],
        cell="gru",
        hidden=64,
        observes=["parent", "sibling"],
        batch_size=32,
        reward={"class_path": "inverse_nmse", "parsimony": 0.0},
        objective={
            "class_path": "DecoupledClip",
            "low": 0.2,
            "high": 0.28,
            "group_size": 8,
            "standardise": True,
        },
        inner_epochs=2,
        entropy=0.2,
        learning_rate=0.005,
        split=[0.2, 0.4, 0.4],
        restarts=3,
        **_NO_ADDITIONS,
    ),
)


def preset(name: Preset) -> Config:
    """A method's settings, as a copy that is yours to change."""
    papers = {config.preset: config for config in (_STRUCTURE_PRIOR, _DECOUPLED_CLIP)}
    return deepcopy(papers[name]) if name in papers else Config(preset=name)

"""Rewards, from each sample's NMSE and size. The NMSE is infinite for an undefined formula."""

from collections.abc import Callable

import numpy as np

from lit_sr.expression.formula import Array
from lit_sr.expression.programs import Indices
from lit_sr.search.description import EXACT

type Reward = Callable[[Array, Indices], Array]


def log_error(nmse: Array, size: Indices, parsimony: float = 0.0) -> Array:
    """Rises by 1 for each tenfold drop of the error, so that small terms count as large do."""
    return -np.log10(np.clip(np.sqrt(nmse), EXACT, 1.0)) - parsimony * size


def inverse_nrmse(nmse: Array, size: Indices, parsimony: float = 0.0) -> Array:
    """Paper 1, equation 34, which has no parsimony."""
    return 1 / (1 + np.sqrt(nmse)) - parsimony * size


def inverse_nmse(nmse: Array, size: Indices, parsimony: float = 0.0) -> Array:
    """Paper 2, equation 1, where `parsimony` is lambda."""
    return 1 / (1 + nmse) - parsimony * size

"""How much each row counts: is the error absolute, or relative to the size of y?"""

import numpy as np

from lit_sr.expression.formula import Array

# Where errors turn from absolute to relative, in multiples of the median |y|.
KNEES = (1.0, 0.01, 1e-12)
TAIL = 100.0  # Values far below the median show that absolute noise, if any, is smaller still.
# Noise is a part of y, so it cannot be this many times most of y. Such residuals are a poor fit's.
LOUDEST = 5.0
DOUBT = 4.0  # Nats by which relative errors must be likelier than absolute ones.


def relative_weights(y: Array, knee: float = 1.0) -> Array:
    """Weights that make residuals relative for large |y|, and absolute for small.

    Without them, the few largest rows of a law that spans decades are all that least squares sees.
    """
    magnitude = np.abs(y)
    low, middle = (
        np.quantile(magnitude[magnitude > 0], [0.02, 0.5], method="lower")
        if y.any()
        else (1.0, 1.0)
    )
    floor = knee * min(middle, TAIL * low)
    return floor / (magnitude + floor)


def likeliest_weights(y: Array, predicted: Array) -> Array:
    """The weights under which the residuals are likeliest as Gaussian noise.

    They come from the predictions: weights from y itself would favour the rows that noise shrank.
    """
    unit = np.abs(y).max() or 1.0
    residuals = (y - predicted) / unit

    def sigma(weight: Array) -> Array:
        return np.sqrt(np.mean((weight * residuals) ** 2) + np.finfo(float).tiny) / weight

    def nats(weight: Array) -> float:
        return np.log(sigma(weight)).sum()

    absolute = np.ones(len(y))
    relative = min((relative_weights(predicted, knee) for knee in KNEES), key=nats)
    weight = relative if nats(relative) + DOUBT < nats(absolute) else absolute
    is_possible = np.mean(sigma(weight) * unit <= LOUDEST * np.abs(y)) > 0.5 * np.mean(y != 0)
    return weight if is_possible else relative_weights(y)


def weights_for_search(y: Array, predicted: Array) -> Array:
    """The likeliest weights, but from y itself if the noise is purely relative.

    That only shrinks the law by a factor. Weights from a formula that misses a steep tail would
    hide the tail from every later formula.
    """
    weight = likeliest_weights(y, predicted)
    signal = np.abs(weight * predicted)
    is_even = np.quantile(signal, 0.25) > 0.9 * signal.max()
    is_relative = is_even and (y * np.sign(predicted) > 0).all()
    return np.abs(y).min() / np.abs(y) if is_relative else weight

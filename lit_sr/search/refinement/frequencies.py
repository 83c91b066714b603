"""Waves that a formula lacks, read from the periodograms of its residuals."""

from itertools import combinations

import numpy as np
import scipy.fft

from lit_sr.expression.formula import Array, Constant, Formula, Variable, apply
from lit_sr.expression.operators import ADD, COS, MUL
from lit_sr.expression.programs import Indices

BINS, PADDING = 4096, 4  # A column's range is cut into bins, which resolve 600 cycles well.
CYCLES_FOR_A_ROW = 8  # Irregular rows resolve far more cycles than regular ones.
PEAKS = 3
CHANCE = 11.0  # Noise exceeds this power at about one frequency in 60,000.


def waves(x: Array, columns: Indices, residuals: Array) -> list[Formula]:
    """The strongest waves in single columns, and their products.

    A product of waves in two columns shows in neither column's periodogram. Its square shows in
    both, at twice their frequencies.
    """
    found = []
    for power in (1, 2):
        signal = residuals**power - np.mean(residuals**power)
        peaks = sorted((*_peak(x[j], signal / np.linalg.norm(signal)), j) for j in columns.tolist())
        for strength, frequency, phase, j in peaks[-PEAKS:]:
            if strength > CHANCE:
                angle = apply(MUL, Constant(frequency / power), Variable(j))
                found.append(apply(COS, apply(ADD, angle, Constant(phase / power))))
    return [*found, *(apply(MUL, *pair) for pair in combinations(found, 2))]


def _peak(x: Array, signal: Array) -> tuple[float, float, float]:
    """The power, frequency and phase of the strongest wave of at least one cycle."""
    low, width = x.min(), np.ptp(x) / (BINS - 1) or 1.0
    binned = np.bincount(np.rint((x - low) / width).astype(np.intp), signal, BINS)
    nyquist = np.ptp(x) / 2 / np.diff(np.unique(x)).min(initial=np.inf)
    cycles = int(min(BINS // 6, CYCLES_FOR_A_ROW * len(x), nyquist))
    spectrum = scipy.fft.rfft(binned, PADDING * BINS)[: PADDING * max(cycles, 2)]
    k = PADDING + int(np.abs(spectrum[PADDING:]).argmax())
    frequency = 2 * np.pi * k / (PADDING * BINS * width)
    phase = np.angle(spectrum[k] * np.exp(-1j * frequency * low))
    return float(np.abs(spectrum[k]) ** 2), float(frequency), float(phase)

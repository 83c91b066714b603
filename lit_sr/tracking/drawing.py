"""Draw a structure tree, with a curve for each learned function of one input."""

import textwrap

from matplotlib.figure import Figure
from matplotlib.patches import ConnectionPatch

from lit_sr.tracking.printing import label
from lit_sr.tree import SPLIT, Structure

CELL_WIDTH, CELL_HEIGHT = 2.1, 1.6  # Inches for one node.
INK = "#1f4e79"


def draw_structure(structure: Structure) -> Figure:
    """The tree as a figure, which needs no display. Save it with `savefig`."""
    width, depth = len(structure.leaves()), _depth(structure)
    figure = Figure(figsize=(CELL_WIDTH * max(width, 2), CELL_HEIGHT * depth))

    def place(node: Structure, left: float, level: int) -> tuple[float, float, float]:
        """Draw a subtree, and return where its root is: x, and the y of its top and bottom."""
        span = len(node.leaves())
        x, y = (left + span / 2) / max(width, 2), 1 - (level + 0.5) / depth
        half = _draw_node(figure, node, x, y, 1 / max(width, 2), 1 / depth)
        for child in node.children:
            child_x, top, _ = place(child, left, level + 1)
            line = ConnectionPatch((x, y - half), (child_x, top), figure.transFigure, color="0.6")
            figure.add_artist(line)
            left += len(child.leaves())
        return x, y + half, y - half

    place(structure, 0.5 * (width == 1), 0)
    return figure


def _draw_node(
    figure: Figure, node: Structure, x: float, y: float, width: float, height: float
) -> float:
    """Draw one node in its cell, and return half of the height that it takes."""
    if (curve := node.curve()) is None:
        verdict = node.evidence.get("verdict", SPLIT)
        text = textwrap.fill(label(node), 24) + f"\n({verdict})" * (verdict != SPLIT)
        box = {"boxstyle": "round,pad=0.5", "facecolor": "#e8f0f8", "edgecolor": INK}
        figure.text(x, y, text, ha="center", va="center", bbox=box, parse_math=False, zorder=3)
        return 0.0
    axes = figure.add_axes((x - 0.3 * width, y - 0.25 * height, 0.68 * width, 0.52 * height))
    axes.plot(*curve, color=INK)
    axes.set_title(label(node), fontsize=10, pad=3, parse_math=False)
    axes.tick_params(labelsize=7, length=2)
    axes.locator_params(nbins=4)
    for axis in (axes.xaxis, axes.yaxis):
        axis.get_offset_text().set_fontsize(7)
    return 0.42 * height


def _depth(node: Structure) -> int:
    return 1 + max(map(_depth, node.children), default=0)

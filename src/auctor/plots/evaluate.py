"""Figures for an evaluation."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from auctor.analyses.evaluate import Evaluation
from auctor.plots.heat_map import heat_map
from auctor.plots.style import GREY, INK, new_figure, palette

_MOST_NUMBERED = 60


def confusion(result: Evaluation) -> Figure:
    """Whom each author's texts were given to."""
    counts = result.confusion
    shares = 100 * counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    figure, axes = heat_map(shares, result.authors, result.authors, scale="% of the author's texts")
    axes.images[0].set_clim(0, 100)
    if len(counts) <= _MOST_NUMBERED:
        size = 9 if len(counts) <= 12 else 6
        for row, column in np.argwhere(counts).tolist():
            colour = "white" if shares[row, column] > 55 else INK
            axes.text(
                column,
                row,
                str(counts[row, column]),
                ha="center",
                va="center",
                color=colour,
                size=size,
            )
    axes.set(xlabel="Ranked first", ylabel="True author")
    return figure


def calibration(result: Evaluation) -> Figure:
    """Stated probability against how often such verdicts were right."""
    figure, axes = new_figure(3.4, 3.4)
    axes.plot([0, 1], [0, 1], color=GREY, linewidth=0.8, linestyle=":")
    for one in result.bins:
        x, right = one.mean_probability, one.right
        axes.plot([x, x], [right.low, right.high], color=GREY, linewidth=1.2)
        axes.plot(x, right.value, "o", color=palette(1)[0], clip_on=False, zorder=3)
        middle = (one.low + one.high) / 2
        axes.annotate(
            f"n = {right.cases:,}", (middle, 1.04), ha="center", size=8, annotation_clip=False
        )
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="Stated probability", ylabel="Share right")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))
    return figure


FIGURES = {"confusion": confusion, "calibration": calibration}

"""Labels for points, placed so that none covers a point or another label."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.text import Text

from auctor.arrays import Floats
from auctor.plots.style import GREY, INK, set_fonts

_ANGLES = np.radians(sorted(range(0, 360, 15), key=lambda angle: (angle % 180 > 0, angle % 90 > 0)))
_DIRECTIONS = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_RING = 0.045
_GAP = 0.012


def extents(strings: Sequence[str], size: float) -> Floats:
    """The width and height of each string in inches, at this size of type."""
    figure = Figure(dpi=300)
    texts = [Text(0, 0, string, fontsize=size, figure=figure) for string in strings]
    set_fonts(texts)
    return np.array([text.get_window_extent().size / figure.dpi for text in texts]).reshape(-1, 2)


def inches(axes: Axes) -> Floats:
    """The width and height of the axes."""
    return np.array(axes.bbox.size / axes.figure.dpi)


def label_points(
    axes: Axes,
    points: Floats,
    names: Sequence[str],
    *,
    size: float,
    radius: float,
    reach: float = 0.9,
) -> bool:
    """Name the first points, with a line to any label that had to move away.

    The points have this radius, and a label lies within `reach` of its own, both in inches.
    If there is no room for every label, draw none and say so. The axes' limits must be final.
    """
    dpi, corner = axes.figure.dpi, axes.bbox.p0
    spots = (axes.transData.transform(points) - corner) / dpi
    halves = extents(names, size) / 2 + _GAP
    centres = _placed(spots, halves, inches(axes), radius, reach)
    if centres is None:
        return False
    to_data = axes.transData.inverted().transform
    for name, (x, y) in zip(names, to_data(centres * dpi + corner), strict=True):
        text = axes.text(x, y, name, size=size, color=INK, ha="center", va="center", zorder=5)
        text.set_bbox({"facecolor": "white", "alpha": 0.75, "linewidth": 0, "pad": 0.2})
    spots = spots[: len(names)]
    ends = np.clip(spots, centres - halves, centres + halves)
    lines = [
        to_data(np.array([spot, end]) * dpi + corner)
        for spot, end in zip(spots, ends, strict=True)
        if np.hypot(*(end - spot)) > radius + _RING / 2
    ]
    axes.add_collection(LineCollection(lines, colors=GREY, linewidths=0.4, zorder=2), False)
    return True


def _placed(
    spots: Floats, halves: Floats, room: Floats, radius: float, reach: float
) -> Floats | None:
    """The centre of each label: the nearest free place, with the most crowded points first."""
    centres, sizes = spots, np.full(spots.shape, radius)
    placed = np.empty(halves.shape)
    crowds = [np.exp(-np.hypot(*(spots - spot).T) / 0.3).sum() for spot in spots[: len(halves)]]
    for i in np.argsort(np.negative(crowds), kind="stable"):
        # From the point to the label's centre, for a label that touches it on that side.
        offsets = _DIRECTIONS / np.abs(_DIRECTIONS).max(axis=1, keepdims=True)
        for distance in np.arange(radius + 0.002, radius + reach, _RING):
            tries = spots[i] + offsets * (halves[i] + distance)
            gaps = np.abs(tries[:, None] - centres) - sizes - halves[i]
            clear = gaps.max(axis=2)
            free = (clear >= 0).all(axis=1) & (
                np.abs(tries - room / 2) + halves[i] <= room / 2
            ).all(1)
            # A label that touches two points would name either, so it moves out and gets a line.
            if distance < radius + _RING:
                free &= (clear[:, : len(spots)] < 0.04).sum(axis=1) <= 1
            if free.any():
                ends = np.clip(spots[i], tries - halves[i], tries + halves[i])
                path = spots[i] + np.linspace(0.2, 1, 6)[:, None, None] * (ends - spots[i])
                crossed = (np.abs(path[:, :, None] - centres) < sizes).all(axis=3).any(0).sum(1)
                placed[i] = tries[np.where(free, crossed, np.inf).argmin()]
                break
        else:
            return None
        centres, sizes = np.vstack([centres, placed[i]]), np.vstack([sizes, halves[i]])
    return placed

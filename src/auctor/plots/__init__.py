"""From results to matplotlib figures. The module named after a result's kind has its `FIGURES`."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any

from matplotlib.figure import Figure

from auctor.analyses.result import Result
from auctor.errors import require_choice
from auctor.plots.style import house_style, with_fonts


def figure_names(result: Result) -> list[str]:
    """The figures that a result has, the main one first."""
    return list(_drawers(result))


def draw(result: Result, name: str | None = None) -> Figure:
    """One of a result's figures."""
    drawers = _drawers(result)
    require_choice(name := name or next(iter(drawers)), drawers, "figure")
    with house_style():
        return with_fonts(drawers[name](result))


def _drawers(result: Result) -> Mapping[str, Callable[[Any], Figure]]:
    return dict(import_module(f"auctor.plots.{result.kind}").FIGURES)

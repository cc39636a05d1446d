"""The look of every figure: type, colours, and labels that stay legible in any script."""

import io
import itertools
import logging
import textwrap
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.ft2font import FT2Font
from matplotlib.text import Text
from PIL import Image

INK, GREY, PALE = "#222222", "#777777", "#dddddd"
FORMATS = ("svg", "pdf", "png")

_BASE_FONT = "DejaVu Sans"
_STYLE: dict[Any, Any] = {
    "font.family": _BASE_FONT,
    "font.size": 9,
    "text.parse_math": False,  # a $ in a name is a $
    "text.usetex": False,
    "text.hinting": "no_hinting",  # so that a label has one width in every format
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": GREY,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "auctor",
    "pdf.fonttype": 42,
}
_SAVING: dict[str, dict[str, Any]] = {
    "svg": {"metadata": {"Date": None}},
    "pdf": {"metadata": {"CreationDate": None}},
}

# Okabe and Ito's colours for colour-blind readers, less yellow and black.
_FIRST_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00")
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
# Normal, deuteranopic and protanopic sight in linear RGB (Viénot, Brettel and Mollon, 1999).
_SIGHTS = np.array(
    [
        np.eye(3),
        [[0.293, 0.707, 0], [0.293, 0.707, 0], [-0.022, 0.022, 1]],
        [[0.112, 0.888, 0], [0.112, 0.888, 0], [0.004, -0.004, 1]],
    ]
)


@contextmanager
def house_style() -> Iterator[None]:
    """Draw or save inside this. A glyph that no installed font has is left to the SVG's viewer."""
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)
    with mpl.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


class NotebookFigure(Figure):
    """A figure that a notebook shows without pyplot."""

    def _repr_png_(self) -> bytes:
        return rendered(self, "png", dpi=110)


def new_figure(width: float, height: float) -> tuple[Figure, Axes]:
    """A figure whose axes have this size in inches. Labels add to it when it is saved."""
    figure = NotebookFigure((width, height))
    return figure, figure.add_axes((0, 0, 1, 1))


def rendered(figure: Figure, extension: str, dpi: int = 300) -> bytes:
    """The figure as a file. The same figure gives the same bytes."""
    if extension == "png":
        return _as_png(rendered(figure, "tiff", dpi))
    out = io.BytesIO()
    dpi = min(dpi, int(6000 / max(figure.get_size_inches())))
    with house_style():
        figure.savefig(out, format=extension, dpi=dpi, **_SAVING.get(extension, {}))
    return out.getvalue()


def in_all_formats(figure: Figure) -> dict[str, bytes]:
    """The figure by extension. Another thread compresses the pixels while the rest is drawn."""
    with ThreadPoolExecutor(1) as pool:
        png = pool.submit(_as_png, rendered(figure, "tiff"))
        return {kind: png.result() if kind == "png" else rendered(figure, kind) for kind in FORMATS}


def _as_png(tiff: bytes) -> bytes:
    out, image = io.BytesIO(), Image.open(io.BytesIO(tiff))
    image.convert("RGB").save(out, "png", compress_level=3, dpi=image.info["dpi"])
    return out.getvalue()


def label(name: str, width: int = 40) -> str:
    """A name without control characters, on lines of about this width."""
    printable = "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in name)
    return textwrap.fill(printable, width)


def row_height(labels: Sequence[str]) -> float:
    """The inches that a row needs for the tallest of these labels."""
    return 0.1 + 0.15 * max((text.count("\n") + 1 for text in labels), default=1)


def palette(count: int) -> list[str]:
    """Colours that never repeat, each as far as possible from the earlier ones for any reader."""
    colours = list(_FIRST_COLOURS[:count])
    if count > len(colours):
        levels = np.linspace(0.05, 0.9, max(8, int((2 * count) ** (1 / 3)) + 2))
        taken = [*map(to_rgb, (*colours, "white", PALE, GREY, "black"))]
        mixes = np.array([*itertools.product(levels, repeat=3)])
        # A thin line in a colour any lighter vanishes on white paper.
        pool = np.array([*taken, *mixes[mixes**2.2 @ _LUMINANCE < 0.45]])
        seen = np.clip(pool**2.2 @ _SIGHTS.transpose(0, 2, 1), 0, 1) ** (1 / 2.2)
        gaps = np.full(len(pool), np.inf)
        for step in range(len(taken) + count - len(colours)):
            chosen = step if step < len(taken) else int(gaps.argmax())
            gaps = np.minimum(gaps, np.linalg.norm(seen - seen[:, [chosen]], axis=2).min(axis=0))
            if step >= len(taken):
                colours.append(to_hex(tuple(pool[chosen])))
    return colours


def darkened(colour: str) -> str:
    """The colour, made dark enough for small type."""
    rgb = np.array(to_rgb(colour))
    return to_hex(tuple(rgb * min(1, 0.14 / (rgb**2.2 @ _LUMINANCE + 1e-9)) ** (1 / 2.2)))


def with_fonts(figure: Figure) -> Figure:
    """Give the figure's text installed fonts for its scripts, and grow the figure to hold it."""
    set_fonts(figure.findobj(Text))
    return _grown_to_fit(figure)


def set_fonts(texts: Sequence[Text]) -> None:
    """Give texts installed fonts for their scripts. Do this before measuring them."""
    missing = {ord(c) for text in texts for c in text.get_text() if not c.isspace()}
    missing -= _characters(font_manager.findfont(_BASE_FONT))
    families = [_BASE_FONT]
    for font in _installed() if missing else ():
        if covered := missing & _characters(font.fname):
            families.append(font.name)
            missing -= covered
            if not missing:
                break
    for text in texts:
        text.set_fontfamily([*families, "sans-serif"])
        text.set_parse_math(False)


def _grown_to_fit(figure: Figure) -> Figure:
    """Widen the page around the axes, so that no label is clipped however it is saved."""
    if figure.get_layout_engine():
        figure.draw_without_rendering()
    page = figure.get_tightbbox(ruler(figure.dpi)).padded(0.08)
    width, height = figure.get_size_inches()
    for axes in figure.axes:
        box = axes.get_position(original=True)
        axes.set_position(
            (
                (box.x0 * width - page.x0) / page.width,
                (box.y0 * height - page.y0) / page.height,
                box.width * width / page.width,
                box.height * height / page.height,
            )
        )
    figure.set_size_inches(page.width, page.height)
    return figure


@cache
def ruler(dpi: float) -> RendererAgg:
    """One renderer to measure with, since it remembers the size of each label."""
    return RendererAgg(1, 1, dpi)  # type: ignore[no-untyped-call]


def _installed() -> list[font_manager.FontEntry]:
    upright = (
        f for f in font_manager.fontManager.ttflist if f.style == "normal" and f.weight == 400
    )
    usable = (
        font for font in upright if "Last Resort" not in font.name and "Emoji" not in font.name
    )
    return sorted(usable, key=lambda font: ("Sans" not in font.name, font.name))


@cache
def _characters(path: str) -> frozenset[int]:
    return frozenset(FT2Font(path).get_charmap())

"""A matplotlib figure as PNG, SVG or PDF, in one style."""

import io
import warnings
from collections.abc import Callable
from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.font_manager import fontManager

from solvers.figures import FIGURE_ENDINGS
from solvers.runtime.files import check_destination, write_file

_DOTS_PER_INCH = 200
_CHINESE_FONTS = (
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Source Han Sans SC", "WenQuanYi Micro Hei"),
    *("Microsoft YaHei", "SimHei", "PingFang SC", "Hiragino Sans GB", "Arial Unicode MS"),
)


def write_figure(draw: Callable[[], Figure], path: Path) -> None:
    check_destination(path, FIGURE_ENDINGS)
    write_file(path, rendered(draw, path.suffix[1:].lower()))


def rendered(draw: Callable[[], Figure], kind: str) -> bytes:
    """`kind` is "png", "svg" or "pdf"."""
    picture = io.BytesIO()
    with mpl.rc_context(_style()), warnings.catch_warnings():  # type: ignore[arg-type]
        if kind == "svg":  # its text is drawn by the viewer's fonts, not by ours
            warnings.filterwarnings("ignore", "Glyph .* missing")
        draw().savefig(picture, format=kind, dpi=_DOTS_PER_INCH, bbox_inches="tight")
    return picture.getvalue()


def _style() -> dict[str, object]:
    installed = set(fontManager.get_font_names())
    return {
        "font.family": ["DejaVu Sans", *(name for name in _CHINESE_FONTS if name in installed), "sans-serif"],
        "text.parse_math": False,  # a name with dollar signs is a name
        "text.usetex": False,
        "svg.fonttype": "none",
        "agg.path.chunksize": 2000,  # a long, tangled tour overflows the renderer as one path
        "savefig.facecolor": "white",
        "savefig.pad_inches": 0.25,
    }

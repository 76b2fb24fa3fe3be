"""Turn a chart's SVG into a PNG, which every program that opens these files can show."""

import unicodedata
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import resvg_py

from deskhand.exports.wording import FileWording

ZOOM = 2
"""The picture has this many pixels for each of the chart's, so that it stays sharp in print."""
_FONTS = (
    "text{font-family:Arial,'Noto Sans','DejaVu Sans','Liberation Sans','Microsoft YaHei','PingFang SC',"
    "'Noto Sans CJK SC','WenQuanYi Micro Hei',sans-serif}"
)
"""The fonts to try, in order. A character that the first installed one lacks is taken from any other font."""
_IN_NO_FONT = "\U0010fffd"


@dataclass(frozen=True)
class ChartPicture:
    png: bytes
    width: int
    height: int
    """The size at which to show the picture, in pixels."""
    title: str
    values: str
    """The chart's labels and numbers as text."""
    warning: str
    """What to say beside the picture if some of its labels could not be drawn."""


def picture_of(svg: str, say: FileWording) -> ChartPicture:
    chart = ElementTree.fromstring(svg)
    title, values = chart.findtext("{*}title", ""), chart.findtext("{*}desc", "")
    labels = "".join(label.text or "" for label in chart.iterfind(".//{*}text"))
    warning = "" if _has_fonts_for(labels) else say("no_font", values)
    return ChartPicture(
        _png(svg, ZOOM), int(chart.attrib["width"]), int(chart.attrib["height"]), title, values, warning
    )


def _png(svg: str, zoom: int = 1) -> bytes:
    return bytes(resvg_py.svg_to_bytes(svg_string=svg, zoom=zoom, background="#fff", style_sheet=_FONTS))


def _has_fonts_for(text: str) -> bool:
    """Return whether one letter of each script in the text is drawn otherwise than a character that no font has."""

    def drawn(letter: str) -> bytes:
        shown = f'<text y="16">{escape(letter)}</text>'
        return _png(f'<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20">{shown}</svg>')

    samples = {unicodedata.name(letter, "").partition(" ")[0]: letter for letter in sorted(text) if letter.isalnum()}
    return drawn(_IN_NO_FONT) not in map(drawn, samples.values())

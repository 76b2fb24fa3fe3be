"""Reads a PDF page's characters as runs of words that share a style and a baseline."""

import ctypes
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pypdfium2.raw as raw  # type: ignore[import-untyped]
from numpy.typing import NDArray

from deskhand.readers.layout.page import Span
from deskhand.readers.pdf import pdfium
from deskhand.readers.pdf.geometry import DIRECTIONS
from deskhand.readers.pdf.phrases import phrases, words_in
from deskhand.readers.symbols import pdf_translation

_UNKNOWN = re.compile(r"[\x00-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]")
_BOLD = re.compile(r"bold|black|heavy|demi|-medi$|cmbx|sfbx|simhei", re.IGNORECASE)
_ITALIC = re.compile(r"ital|oblique|cmti|-it$", re.IGNORECASE)
_SLANT = math.radians(6)  # The text layer of a crooked scan still counts as level.


class Font(NamedTuple):
    bold: bool
    italic: bool
    symbols: dict[int, str] | None


class Style(NamedTuple):
    font: Font
    size: float
    turns: int
    """How many quarter turns anticlockwise the text is rotated."""
    is_slanted: bool
    colour: tuple[int, ...]
    """The red, green, blue and opacity, each from 0 to 255."""
    mode: int
    is_optional: bool
    """Whether the text belongs to an optional layer, which may be switched off."""


@dataclass(slots=True)
class TextRun:
    """The characters `start:end` of a page. Positions are on the page turned so that this text is upright."""

    start: int
    end: int
    left: float
    right: float
    baseline: float
    style: Style
    source: int
    """The handle of the text object that draws the run's last word."""


class PageText:
    def __init__(self, textpage: Any) -> None:
        self._textpage = textpage  # The handle is valid only while this object is held and its page is open.
        self._handle = pdfium.address(textpage.raw)
        self.characters = _characters(textpage)
        self._all_words = words_in(self._handle, self.characters)
        self._fonts: dict[int, Font] = {}
        self._styles: dict[tuple[Any, ...], Style] = {}
        self._point, (self._x, self._y) = pdfium.outputs(ctypes.c_double, 2)
        self._floats, (self._floats_at, *_) = pdfium.outputs(ctypes.c_float, 6)
        self._colour, self._colour_at = pdfium.outputs(ctypes.c_uint, 4)

    def runs(self) -> list[TextRun]:
        runs: list[TextRun] = []
        last = None
        for word in self._words():
            if last and last.style is word.style and self._goes_on(last, word):
                last.end, last.right, last.source = word.end, word.right, word.source
            else:
                runs.append(last := word)
        return runs

    def word_edges(self, turns: int, top: float) -> NDArray[np.float32]:
        """Return the words' left edges, right edges and baselines below `top`, on the page turned by `turns`."""
        (x, y), (left, high, right, low) = self._all_words.origins, self._all_words.boxes
        across, up = DIRECTIONS[turns]
        return np.array([across * x + up * y, (right, high, -left, -low)[turns], up * x - across * y - top], np.float32)

    def is_garbled(self) -> bool:
        """Return whether much of the text is control or private-use codes, as from a font with no Unicode mapping."""
        count = len(_UNKNOWN.findall(self.characters))
        return count > 20 and count > len(self.characters) / 5

    def letters(self, run: TextRun) -> list[TextRun]:
        """Return a separate run for each character of the run that is not a space."""
        indexes = (at for at in range(run.start, run.end) if not self.characters[at].isspace())
        return [self._measure(at, at + 1, run.source, run.style) for at in indexes]

    def span(self, run: TextRun) -> Span:
        font = run.style.font
        text = " ".join(self.characters[run.start : run.end].split())
        if font.symbols:
            text = text.translate(font.symbols)
        if not text.isascii():
            text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").replace("\ufffe", "-")
        bold = font.bold or run.style.mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
        return Span(text.replace("\x02", "-"), run.left, run.right, run.baseline, run.style.size, bold, font.italic)

    def _words(self) -> Iterator[TextRun]:
        known, style = None, None
        for start, end, is_level in phrases(self._handle, self.characters, self._all_words):
            if not (source := pdfium.char_object(self._handle, start)):
                continue
            if source != known or style is None:
                known, style = source, self._style(start, source)
            word = self._measure(start, end, source, style)
            if not is_level and any(self._is_off_line(at, word) for at in range(end - 1, start, -1)):
                yield from self._mixed(start, end)
            else:
                yield word

    def _mixed(self, start: int, end: int) -> Iterator[TextRun]:
        for at in range(start, end):
            if source := pdfium.char_object(self._handle, at):
                yield self._measure(at, at + 1, source, self._style(at, source))

    def _is_off_line(self, at: int, word: TextRun) -> bool:
        pdfium.char_origin(self._handle, at, self._x, self._y)
        x, y = self._point[:]
        across, up = DIRECTIONS[word.style.turns]
        is_off = abs(up * x - across * y - word.baseline) > 0.08 * word.style.size
        return bool(is_off and not word.style.is_slanted)

    def _goes_on(self, run: TextRun, word: TextRun) -> bool:
        size = run.style.size
        if run.style.is_slanted:
            return True
        if abs(word.baseline - run.baseline) > 0.08 * size:
            return False
        gap = (word.left - run.right) / size
        if word.start == run.end:
            return -0.5 < gap < 0.4
        if 0.12 < gap < 0.4:
            return True
        # Justified text has wide spaces. They were typed, unlike those that PDFium puts between a table's cells.
        is_one_space = word.start == run.end + 1 and -0.2 < gap < (2 if word.source == run.source else 0.4)
        return is_one_space and not pdfium.is_generated(self._handle, run.end)

    def _measure(self, start: int, end: int, source: int, style: Style) -> TextRun:
        pdfium.char_origin(self._handle, start, self._x, self._y)
        pdfium.char_box(self._handle, end - 1, self._floats_at)
        x, y = self._point[:]
        if not style.turns:
            return TextRun(start, end, x, self._floats[2], -y, style, source)
        left, top, right, bottom = self._floats[:4]
        across, up = DIRECTIONS[style.turns]
        far = (right, top, -left, -bottom)[style.turns]
        return TextRun(start, end, across * x + up * y, far, up * x - across * y, style, source)

    def _style(self, at: int, source: int) -> Style:
        pdfium.char_matrix(self._handle, at, self._floats_at)
        pdfium.fill_colour(source, *self._colour_at)
        key = (
            pdfium.text_font(source),
            pdfium.char_size(self._handle, at),
            pdfium.text_mode(source),
            pdfium.count_marks(source) > 0 and _is_optional(source),
            *self._floats[:4],
            *self._colour[:],
        )
        if key not in self._styles:
            font, size, mode, is_optional, a, b, c, d, *colour = key
            angle = math.atan2(b * size, a * size)
            turns = round(angle / (math.pi / 2))
            is_slanted = abs(angle - turns * math.pi / 2) > _SLANT
            size = max(round(abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1), 1), 0.1)
            if font not in self._fonts:
                self._fonts[font] = _font(font)
            self._styles[key] = Style(self._fonts[font], size, turns % 4, is_slanted, tuple(colour), mode, is_optional)
        return self._styles[key]


def _characters(textpage: Any) -> str:
    """Return the page's text, with exactly one character for each of PDFium's indexes.

    PDFium's own text sometimes leaves characters out, and then each one is fetched separately.
    """
    count = textpage.count_chars()
    text: str = textpage.get_text_range(errors="surrogatepass") if count > 0 else ""
    if len(text) == count:
        return text
    return "".join(chr(min(raw.FPDFText_GetUnicode(textpage.raw, at), 0x10FFFF) or 0xFFFD) for at in range(count))


def _font(address: int) -> Font:
    handle = ctypes.cast(address, raw.FPDF_FONT)
    buffer = ctypes.create_string_buffer(256)
    raw.FPDFFont_GetBaseFontName(handle, buffer, len(buffer))
    name = buffer.value.decode(errors="replace")
    is_forced_bold = max(raw.FPDFFont_GetFlags(handle), 0) & 1 << 18
    return Font(bool(_BOLD.search(name) or is_forced_bold), bool(_ITALIC.search(name)), pdf_translation(name) or None)


def _is_optional(source: int) -> bool:
    handle = ctypes.cast(source, raw.FPDF_PAGEOBJECT)
    name, size = (raw.FPDF_WCHAR * 3)(), ctypes.c_ulong()
    for at in range(pdfium.count_marks(source)):
        raw.FPDFPageObjMark_GetName(raw.FPDFPageObj_GetMark(handle, at), name, ctypes.sizeof(name), size)
        if name[:] == [*b"OC\0"]:
            return True
    return False

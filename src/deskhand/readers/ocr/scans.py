"""Runs OCR on a picture of a page, and returns the text with its positions, ready for `layout`."""

import math
import os
import threading
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from statistics import median
from typing import Any

from PIL.Image import Image

from deskhand.readers.blocks import Caveat
from deskhand.readers.layout.page import Frame, Page, Span, lines_of
from deskhand.readers.ocr import vietnamese

PIXELS = 2000
"""The longest side, in pixels, of a picture that the OCR engine reads without shrinking it."""

_SURE, _LEGIBLE = 0.85, 0.5  # The engine scores each line from 0 to 1.
_BODY_SIZE = 10.0  # A picture has no scale, so its usual line is taken to be type of this size.
_lock = threading.Lock()


@dataclass(frozen=True)
class _Found:
    """A line of text. Its corners go clockwise from the top left, in pixels."""

    text: str
    corners: list[list[float]]
    score: float

    @property
    def width(self) -> float:
        return math.dist(self.corners[0], self.corners[1])

    @property
    def height(self) -> float:
        return math.dist(self.corners[0], self.corners[3])


class Scans:
    """Reads the scanned pages of one file, and keeps what its uploader should be told about them."""

    def __init__(self) -> None:
        self._noted: dict[str, list[int]] = defaultdict(list)

    def read(self, picture: Image, number: int) -> Page | None:
        """Return the page's text and its positions, or None if no text was found."""
        picture, found = _upright(picture.convert("RGB"))
        lines = [line for line in found if line.score >= _LEGIBLE and line.text.strip()]
        if not lines:
            self._noted["No text was found on {}, not even by OCR."].append(number)
            return None
        self._noted["OCR read {}, and may have misread figures."].append(number)
        if vietnamese.is_likely(" ".join(line.text for line in lines)):
            if vietnamese.installed():
                texts = vietnamese.read_lines(picture, [line.corners for line in found])
                # RapidOCR reads numbers better than Tesseract, so its text is kept for lines that have only numbers.
                found = [
                    replace(line, text=new) if new and _has_words(line) else line
                    for line, new in zip(found, texts, strict=True)
                ]
                lines = [
                    line
                    for line, new in zip(found, texts, strict=True)
                    if line.text.strip() and (new or line.score >= _LEGIBLE)
                ]
            else:
                self._noted[f"Vietnamese on {{}} lost accents and letters. {vietnamese.REMEDY}"].append(number)
        return Page(number, [_frame(lines, picture.height)])

    def caveats(self) -> Iterator[Caveat]:
        for template, numbers in self._noted.items():
            yield Caveat.about("page", numbers, template, are_pictures=True)


def _has_words(line: _Found) -> bool:
    return any(map(str.isalpha, line.text)) or line.score < _SURE


def _upright(picture: Image) -> tuple[Image, list[_Found]]:
    """Return the picture turned upright, and its lines of text.

    Lines that are taller than wide show that the page is on its side, and illegible lines that it may be upside down.
    """
    lines = _recognise(picture)
    tall = [line.height for line in lines if line.height > 1.5 * line.width]
    if sum(tall) > sum(line.width for line in lines if line.width > line.height):
        picture = picture.rotate(90, expand=True)
        lines = _recognise(picture)
    if lines and median(line.score for line in lines) < _SURE:
        turned = picture.rotate(180)
        others = _recognise(turned)
        if _weight(others) > _weight(lines):
            return turned, others
    return picture, lines


def _weight(lines: list[_Found]) -> float:
    return sum(len(line.text) * line.score for line in lines)


def _recognise(picture: Image) -> list[_Found]:
    with _lock:
        result = _engine()(picture, use_cls=False, text_score=0)
    if not result.txts:
        return []
    return list(map(_Found, result.txts, result.boxes.tolist(), result.scores))


def _frame(lines: list[_Found], height: int) -> Frame:
    """Straighten the lines of a crooked page, and scale them to points.

    OCR measures heights roughly, so only a clearly taller line gets a font size of its own.
    """
    longest = sorted(lines, key=lambda line: -line.width)[: len(lines) // 3 + 1]
    slope = median((b[1] - a[1]) / ((b[0] - a[0]) or 1) for a, b, *_ in (line.corners for line in longest))
    usual = median(line.height for line in lines)
    scale = 1.3 * _BODY_SIZE / usual  # A line's box is about a third taller than its type.
    spans = []
    for line in lines:
        x, y = (sum(axis) / 4 for axis in zip(*line.corners, strict=True))
        middle, half = (x + slope * y) * scale, max(line.width - 0.3 * line.height, 1) * scale / 2
        size = _BODY_SIZE * (round(2 * line.height / usual) / 2 if line.height > 1.4 * usual else 1)
        spans.append(
            Span(" ".join(line.text.split()), middle - half, middle + half, (y - slope * x) * scale + 0.3 * size, size)
        )
    return Frame([span for line in lines_of(spans) for span in _joined(line.spans)], height * scale)


def _joined(spans: list[Span]) -> list[Span]:
    """Rejoin the spans of a line that the engine split at an ordinary space."""
    joined = spans[:1]
    for span in spans[1:]:
        last = joined[-1]
        if span.left - last.right < 0.6 * span.size:
            last.text, last.right = f"{last.text} {span.text}", span.right
        else:
            joined.append(span)
    return joined


@cache
def _engine() -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # ONNX Runtime reports to Microsoft unless this is set before its import.
    from rapidocr import RapidOCR

    # One thread, so that a long scan leaves the other cores to answers.
    return RapidOCR(params={"Global.log_level": "error", "EngineConfig.onnxruntime.intra_op_num_threads": 1})

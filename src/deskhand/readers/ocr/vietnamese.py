"""Reads Vietnamese lines a second time with Tesseract, because RapidOCR lacks most Vietnamese vowels."""

import io
import math
import os
import re
import shutil
import subprocess
import unicodedata
from bisect import bisect_right
from functools import cache

from PIL import Image, ImageOps, ImageStat

from deskhand.core.errors import InputError

REMEDY = "To read it, install Tesseract with its Vietnamese data: apt install tesseract-ocr tesseract-ocr-vie."

# This matches letters and words that few other languages have, as RapidOCR outputs them.
_SIGN = re.compile(
    r"[ươđ\u1ea0-\u1ef9]|^(?:và|các|không|có|cho|khi|trong|theo|nh[aàâ]n|ng[aà]y|[hn]àng|tháng|công|năm|thông)$"
)
_LINE_HEIGHT, _MARGIN = 56, 28  # Both are in pixels.
_LINES_AT_ONCE = 300  # Tesseract takes no picture over 32,767 pixels tall.


def is_likely(text: str) -> bool:
    words = re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text).lower())
    return sum(bool(_SIGN.search(word)) for word in words) > 0.05 * len(words)


@cache
def installed() -> bool:
    return bool(shutil.which("tesseract")) and "vie" in _tesseract("--list-langs").split()


def read_lines(picture: Image.Image, lines: list[list[list[float]]]) -> list[str]:
    """Return the text of each line, given the four corners of each."""
    strips = [_strip(picture, corners) for corners in lines]
    return [text for at in range(0, len(strips), _LINES_AT_ONCE) for text in _read(strips[at : at + _LINES_AT_ONCE])]


def _strip(picture: Image.Image, corners: list[list[float]]) -> Image.Image:
    """Return one line cut out of the picture, straightened, and made dark on white."""
    top_left, top_right, bottom_right, bottom_left = corners
    width = _LINE_HEIGHT * math.dist(top_left, top_right) / max(math.dist(top_left, bottom_left), 1)
    quad = [*top_left, *bottom_left, *bottom_right, *top_right]
    size = (min(max(round(width), 1), 30_000), _LINE_HEIGHT)
    strip = picture.transform(size, Image.Transform.QUAD, quad, Image.Resampling.BICUBIC).convert("L")
    strip = ImageOps.autocontrast(strip)
    return ImageOps.invert(strip) if ImageStat.Stat(strip).median[0] < 128 else strip


def _read(strips: list[Image.Image]) -> list[str]:
    """Return the text of each strip.

    The strips are stacked on one sheet, so that Tesseract runs once and no table or column can confuse it.
    """
    tops = [_MARGIN + at * (_LINE_HEIGHT + _MARGIN) for at in range(len(strips) + 1)]
    sheet = Image.new("L", (max(strip.width for strip in strips) + 2 * _MARGIN, tops[-1]), "white")
    for strip, top in zip(strips, tops, strict=False):
        sheet.paste(strip, (_MARGIN, top))
    file = io.BytesIO()
    sheet.save(file, "PPM")
    table = _tesseract(
        "stdin", "stdout", "-l", "vie", "--psm", "6", "-c", "tessedit_create_tsv=1", given=file.getvalue()
    )
    words: list[list[str]] = [[] for _ in tops]
    for row in table.splitlines()[1:]:
        *_, y, _, height, _, word = row.split("\t")
        if word.strip():
            words[bisect_right(tops, int(y) + int(height) / 2) - 1].append(word)
    return [" ".join(line) for line in words[:-1]]


def _tesseract(*arguments: str, given: bytes = b"") -> str:
    environment = os.environ | {"OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(["tesseract", *arguments], input=given, capture_output=True, env=environment, check=False)
    if done.returncode and given:
        raise InputError(f"Tesseract failed: {done.stderr.decode(errors='replace').strip()[-200:]}")
    return done.stdout.decode()

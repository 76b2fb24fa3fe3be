"""Decodes text files, whatever their encoding, and parses the rows of CSV and TSV files."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from deskhand.core.errors import InputError

_USUAL_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp1252",
    "cp1258",
    "gb18030",
    "big5hkscs",
]
"""The encodings in which English, Vietnamese and Chinese are usually saved."""
_OTHER_ENCODINGS = [
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "cp1257",
    "cp874",
    "cp932",
    "cp949",
    "koi8-r",
]
_HANDICAP = 0.1
"""An unusual encoding must fit better by this much, or a price list's £ would be taken for a Polish Ł."""
_SEP_LINE = re.compile(r'"?sep=(.)"?[ \t]*(?:\r\n?|\n)', re.IGNORECASE)

csv.field_size_limit(2**31 - 1)


def decode(content: bytes) -> str:
    import chardet

    guesses = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        compat_names=False,
        include_encodings=_USUAL_ENCODINGS + _OTHER_ENCODINGS,
        no_match_encoding="utf-8",
    )
    found = max(guesses, key=lambda guess: guess["confidence"] - _HANDICAP * (guess["encoding"] in _OTHER_ENCODINGS))
    text = content.decode(found["encoding"] or "utf-8", errors="replace")
    if text.count("\ufffd") + text.count("\x00") > 3 + len(text) // 20:
        raise InputError("The file is not text, or its encoding is unknown. Save it as UTF-8 text.")
    return text


def delimiter(text: str) -> str:
    """Return the delimiter that gives the most rows one width. `csv.Sniffer` is misled by titles and decimal commas."""
    if declared := _SEP_LINE.match(text):
        return declared[1]

    def agreement(candidate: str) -> int:
        rows = csv.reader(io.StringIO(text[:100_000], newline=""), delimiter=candidate, skipinitialspace=True)
        return max(Counter(len(row) for row in islice(rows, 200) if len(row) > 1).values(), default=0)

    best = max("\t;,|", key=agreement)
    return best if agreement(best) else ","


def csv_rows(text: str) -> Iterator[list[str]]:
    """Yield every row, including empty ones, except for Excel's `sep=` line."""
    lines = io.StringIO(text, newline="")
    if _SEP_LINE.match(text):
        next(lines)
    ended = False

    def watched() -> Iterator[str]:
        nonlocal ended
        yield from lines
        ended = True

    reader = csv.reader(watched(), delimiter=delimiter(text), skipinitialspace=True)
    line = 1
    for row in reader:
        if ended:  # Only an open quotation makes the reader look past the last line.
            raise InputError(f'A quotation mark in line {line} is never closed. Close it, or write it as "".')
        yield row
        line = reader.line_num + 1

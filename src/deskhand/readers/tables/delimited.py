"""Parses the rows of CSV and TSV files, after detecting their delimiter."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from deskhand.core.errors import InputError

_SEP_LINE = re.compile(r'"?sep=(.)"?[ \t]*(?:\r\n?|\n)', re.IGNORECASE)

csv.field_size_limit(2**31 - 1)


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

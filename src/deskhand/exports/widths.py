"""Estimate how much room a table's columns need."""

from collections.abc import Sequence
from unicodedata import east_asian_width

_SAMPLED_ROWS = 200


def width_of(text: str) -> int:
    """Return the width of a text in Latin letters. A Chinese character takes the room of two."""
    return len(text) if text.isascii() else sum(1 + (east_asian_width(letter) in "WF") for letter in text)


def column_width(heading: str, texts: Sequence[str], most: int) -> int:
    """Return the width of the longest line in a column, up to `most`. A long column is judged by a sample."""
    sample = texts[:: len(texts) // _SAMPLED_ROWS + 1]
    lines = (line[:most] for text in (heading, *sample) for line in text.split("\n"))
    return min(most, max(map(width_of, lines)))

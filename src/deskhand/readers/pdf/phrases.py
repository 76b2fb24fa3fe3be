"""Groups a page's words into phrases, which plainly follow one another on a line and can be measured as one.

Most words are in such phrases, and asking PDFium about each word in turn would take longer than all the rest of the
reading. So the few calls that every word needs are made in bulk, and their results are compared as arrays.
"""

import re
from collections import deque
from collections.abc import Iterator
from itertools import repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from deskhand.readers.pdf import pdfium

_IS_SPACE = np.array([code == 0 or chr(code).isspace() for code in range(0x3002)])  # The last space is U+3000.
_HYPHENS = [2, 0xFFFE]  # PDFium writes one of these for a hyphen at the end of a line, and no line break after it.
# This matches where a superscript may end inside a word: at the last digit of a number, or at a letter after it.
_INNER_END = re.compile(r"[0-9](?=[^\d\s])(?![.,]\d\d)(?:[a-z](?=[.,;:)]))?")


class Words(NamedTuple):
    """A page's words: the indexes of their characters, where each begins, and the box of its last character."""

    starts: NDArray[Any]
    ends: NDArray[Any]
    origins: NDArray[np.float64]
    boxes: NDArray[np.float32]


def words_in(textpage: int, characters: str) -> Words:
    codes = np.frombuffer(f" {characters} ".encode("utf-32-le", "surrogatepass"), np.uint32)
    is_space = _IS_SPACE[np.minimum(codes, _IS_SPACE.size - 1)]
    parts = is_space[:-1] | is_space[1:] | (codes[:-1] == _HYPHENS[0]) | (codes[:-1] == _HYPHENS[1])
    starts, ends = np.flatnonzero(parts & ~is_space[1:]), np.flatnonzero(parts & ~is_space[:-1])
    if not starts.size:
        return Words(starts, ends, np.zeros((2, 0)), np.zeros((4, 0), np.float32))
    return Words(starts, ends, _origins(textpage, starts), _boxes(textpage, ends - 1))


def phrases(textpage: int, characters: str, found_words: Words) -> Iterator[tuple[int, int, bool]]:
    """Yield each phrase's start and end, and whether it is certain to lie on one baseline.

    A phrase that may not is a single word.
    """
    starts, ends, (x, y), (_, top, right, bottom) = found_words
    if not starts.size:
        return
    height = top - bottom
    is_level = (bottom <= y + 0.02 * height) & (y + 0.55 * height < top) & (x < right)
    if probes := [found.end() - 1 for found in _INNER_END.finditer(characters)]:
        words = np.searchsorted(starts, probes, "right") - 1
        is_level[words[abs(_origins(textpage, np.array(probes))[1] - y[words]) > 0.05 * height[words]]] = False
    gap = x[1:] - right[:-1]
    follows = is_level[1:] & is_level[:-1] & (abs(np.diff(y)) < 0.05 * height[1:])
    follows &= (0.1 * height[1:] < gap) & (gap < 0.33 * height[1:]) & (abs(np.diff(height)) < 0.1 * height[1:])
    follows &= _look_alike(textpage, starts, follows)
    firsts = np.flatnonzero(np.append(True, ~follows))
    lasts = np.append(firsts[1:], starts.size) - 1
    yield from zip(starts[firsts].tolist(), ends[lasts].tolist(), is_level[firsts].tolist(), strict=True)


def _look_alike(textpage: int, starts: NDArray[Any], wanted: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Return whether each word has the font, colour and render mode of the one before.

    Words of one text object always do. Other words are compared only where `wanted` is true.
    """
    sources = np.array(
        [source or 0 for source in map(pdfium.char_object, repeat(textpage), starts.tolist())], np.uint64
    )
    alike: NDArray[np.bool_] = sources[1:] == sources[:-1]
    doubtful = np.flatnonzero(wanted & ~alike)
    if doubtful.size:
        words = np.flatnonzero(np.bincount(np.append(doubtful, doubtful + 1)))
        objects = sources[words].tolist()
        colours = np.zeros((len(objects), 4), np.uint32)
        deque(map(pdfium.fill_colour, objects, *(_addresses(colours, column) for column in range(4))), 0)
        fonts = [font or 0 for font in map(pdfium.text_font, objects)]
        looks = np.column_stack([colours, fonts, list(map(pdfium.text_mode, objects))])
        before = np.searchsorted(words, doubtful)
        alike[doubtful] = (looks[before] == looks[before + 1]).all(axis=1)
    return alike


def _origins(textpage: int, indexes: NDArray[Any]) -> NDArray[np.float64]:
    points = np.zeros((indexes.size, 2))
    deque(map(pdfium.char_origin, repeat(textpage), indexes.tolist(), _addresses(points, 0), _addresses(points, 1)), 0)
    return points.T


def _boxes(textpage: int, indexes: NDArray[Any]) -> NDArray[np.float32]:
    boxes = np.zeros((indexes.size, 4), np.float32)
    deque(map(pdfium.char_box, repeat(textpage), indexes.tolist(), _addresses(boxes, 0)), 0)
    return boxes.T


def _addresses(table: NDArray[Any], column: int) -> range:
    """Return the memory address of each item in a column of the array, for PDFium to write to."""
    return range(table.ctypes.data + column * table.itemsize, table.ctypes.data + table.nbytes, table.strides[0])

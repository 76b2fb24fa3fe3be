"""Finds which of a PDF page's text a person would read, leaving out what is hidden, covered or struck out."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import Any

import pypdfium2.raw as raw  # type: ignore[import-untyped]

from deskhand.readers.layout.page import Box
from deskhand.readers.pdf.geometry import Rect, original, upright
from deskhand.readers.pdf.graphics import Fill, Graphics
from deskhand.readers.pdf.text_runs import PageText, TextRun

_TINY = 1.5
_CONTRAST = 12  # Colours that differ by less than this, of 255, look the same.
_PIXELS = 1400
_WHITE = (255, 255, 255)
_UNPAINTED = (raw.FPDF_TEXTRENDERMODE_INVISIBLE, raw.FPDF_TEXTRENDERMODE_CLIP)


class Visibility:
    """Judges which text on a page is visible.

    Text that may be hidden is looked for in a rendering of the page, which is made only if there is such text.
    """

    def __init__(self, page: Any, text: PageText, graphics: Graphics, strikes: list[Rect]) -> None:
        self._page, self._text, self._graphics, self._strikes = page, text, graphics, strikes
        self._bounds = Rect(*page.get_bbox())
        self.has_hidden = self.has_struck = False

    def visible(self, runs: list[TextRun], turns: int) -> list[TextRun]:
        """Return the visible parts of the runs, which must all be rotated by `turns` quarter turns."""
        rows = _RunsByHeight(runs)
        page = upright(self._bounds, turns)
        beneath: dict[int, list[tuple[Box, Fill]]] = defaultdict(list)
        for fill in self._graphics.fills + self._graphics.pictures:
            for run in rows.crossing(box := upright(fill.rect, turns)):
                beneath[run.start].append((box, fill))
        struck: dict[int, list[Box]] = defaultdict(list)
        for box, run in self._struck(rows, turns):
            struck[run.start].append(box)
        kept = []
        for run in runs:
            areas = beneath.get(run.start, [])
            if not (
                page.left < run.right
                and run.left < page.right
                and page.top < run.baseline < page.bottom + run.style.size
            ):
                self.has_hidden = True
            elif run.style.size < _TINY or (is_unpainted(run) and all(fill.colour for _, fill in areas)):
                # Unpainted text over a picture does not count as hidden, since it is the text layer of a scan.
                self.has_hidden = True
            elif (is_doubtful := self._is_doubtful(run, areas)) or run.start in struck:
                kept += self._visible_parts(run, struck[run.start], is_doubtful)
            else:
                kept.append(run)
        return kept

    def is_painted(self, run: TextRun) -> bool:
        """Return whether a run is painted at all. This lenient test is for watermarks, which are meant to be faint."""
        is_white = min(run.style.colour[:3]) > 252 and not self._graphics.fills and not self._graphics.pictures
        return not (is_unpainted(run) or is_white or run.style.size < _TINY)

    def _struck(self, rows: "_RunsByHeight", turns: int) -> Iterator[tuple[Box, TextRun]]:
        for rect in self._strikes:
            yield from ((box, run) for box in [upright(rect, turns)] for run in rows.crossing(box))
        for rect in self._graphics.lines:
            box = upright(rect, turns)
            if box.width < box.height:
                continue
            y = (box.top + box.bottom) / 2
            near = rows.near(box, y + 0.5, y + rows.size / 2)
            crossed = [run for run in near if 0.14 < (run.baseline - y) / run.style.size < 0.5]
            # A line that goes on beyond the text belongs to a table or a chart.
            if crossed and all(any(_reaches(run, x) for run in crossed) for x in (box.left, box.right)):
                yield from ((box, run) for run in crossed)

    def _is_doubtful(self, run: TextRun, areas: list[tuple[Box, Fill]]) -> bool:
        if is_unpainted(run):
            return False
        colour = run.style.colour
        if run.style.is_optional or colour[3] < _CONTRAST:
            return True
        if not areas:
            return _are_alike(colour, _WHITE)
        order = self._graphics.order.get(run.source, 0)
        if any(fill.order > order and self._may_cover(box, fill) for box, fill in areas):
            return True
        # The last fill that lies behind the whole run hides the earlier fills and the white page.
        behind = max(
            (fill.order for box, fill in areas if box.left <= run.left + 1 and run.right - 1 <= box.right), default=-1
        )
        backgrounds = [fill.colour for _, fill in areas if fill.order >= behind and fill.colour]
        return any(_are_alike(colour, each) for each in backgrounds + [_WHITE] * (behind < 0))

    def _may_cover(self, box: Box, fill: Fill) -> bool:
        """Return whether a fill or picture may hide the text under it.

        A picture that covers half the page or more is taken for a scan, whose text layer may lie under it.
        """
        if fill.colour:
            return fill.colour[3] == 255
        page = upright(self._bounds, 0)
        return box.width * box.height < page.width * page.height / 2

    def _visible_parts(self, run: TextRun, strikes: list[Box], is_doubtful: bool) -> list[TextRun]:
        letters = self._text.letters(run)
        unstruck = [
            each for each in letters if not any(box.left < (each.left + each.right) / 2 < box.right for box in strikes)
        ]
        parts = _merged(letters, unstruck, lambda before, after: before.end == after.start or not is_doubtful)
        self.has_struck |= len(unstruck) < len(letters)
        if not is_doubtful:
            return parts
        # A word is judged whole, and then by its letters and digits, since a cover may end inside it.
        shown = [
            letter
            for word in parts
            if self._shows(word)
            for letter in self._text.letters(word)
            if not self._text.characters[letter.start].isalnum() or self._shows(letter)
        ]
        self.has_hidden |= len(shown) < len(unstruck)
        return _merged(letters, shown, lambda before, after: True)

    def _shows(self, run: TextRun) -> bool:
        size, inset = run.style.size, min((run.right - run.left) / 5, run.style.size / 4)
        is_word = any(map(str.isalnum, self._text.characters[run.start : run.end]))
        top, bottom = (0.55, -0.05) if is_word else (0.75, 0.1)
        box = Box(run.left + inset, run.baseline - top * size, run.right - inset, run.baseline + bottom * size)
        rect, bounds = original(box, run.style.turns), self._bounds
        scale = self._pixels.shape[1] / (bounds.right - bounds.left)
        rows = slice(max(int((bounds.top - rect.top) * scale), 0), int((bounds.top - rect.bottom) * scale) + 1)
        columns = slice(max(int((rect.left - bounds.left) * scale), 0), int((rect.right - bounds.left) * scale) + 1)
        patch = self._pixels[rows, columns]
        return not patch.size or bool((patch.max(axis=(0, 1)) - patch.min(axis=(0, 1))).max() >= _CONTRAST / 2)

    @cached_property
    def _pixels(self) -> Any:
        return self._page.render(scale=_PIXELS / max(self._page.get_size()), may_draw_forms=False).to_numpy().copy()


class _RunsByHeight:
    """Finds runs by their height on the page."""

    def __init__(self, runs: list[TextRun]) -> None:
        self._runs = sorted(runs, key=attrgetter("baseline"))
        self._baselines = [run.baseline for run in self._runs]
        self.size = max(run.style.size for run in runs)

    def near(self, box: Box, top: float, bottom: float) -> list[TextRun]:
        runs = self._runs[bisect_left(self._baselines, top) : bisect_right(self._baselines, bottom)]
        return [run for run in runs if run.left < box.right - 1 and box.left + 1 < run.right]

    def crossing(self, box: Box) -> list[TextRun]:
        runs = self.near(box, box.top, box.bottom + self.size)
        return [run for run in runs if box.top < run.baseline - 0.3 * run.style.size < box.bottom]


@lru_cache(maxsize=256)
def _are_alike(colour: tuple[int, ...], other: tuple[int, ...]) -> bool:
    return all(abs(one - another) < _CONTRAST for one, another in zip(colour[:3], other[:3], strict=True))


def is_unpainted(run: TextRun) -> bool:
    return run.style.mode in _UNPAINTED or not run.style.colour[3]


def _reaches(run: TextRun, x: float) -> bool:
    return run.left - run.style.size < x < run.right + run.style.size


def _merged(letters: list[TextRun], kept: list[TextRun], may_join: Callable[[TextRun, TextRun], bool]) -> list[TextRun]:
    """Join the kept letters into runs again, except where a letter between them was removed."""
    places = {letter.start: at for at, letter in enumerate(letters)}
    parts: list[TextRun] = []
    for letter in kept:
        if parts and places[letter.start] == places[parts[-1].end - 1] + 1 and may_join(parts[-1], letter):
            parts[-1].end, parts[-1].right = letter.end, letter.right
        else:
            parts.append(replace(letter))
    return parts

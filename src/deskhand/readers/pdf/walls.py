"""Cuts text where the edge of a table's cell passes through it. PDFium runs the text of tight cells together."""

from collections.abc import Iterator
from dataclasses import replace

from deskhand.readers.layout.page import Stroke, walls_between
from deskhand.readers.pdf.text_runs import PageText, TextRun


def cut_at_walls(runs: list[TextRun], walls: list[Stroke], text: PageText) -> list[TextRun]:
    """Return the runs, each cut wherever a wall lies in a gap between its letters. The walls must be sorted."""
    if not walls:
        return runs
    parts: list[TextRun] = []
    for run in runs:
        cuts = walls_between(walls, run.left + 1, run.right - 1, run.baseline - 0.3 * run.style.size)
        parts += _cut(text.letters(run), cuts) if cuts else [run]
    return parts


def _cut(letters: list[TextRun], cuts: list[float]) -> Iterator[TextRun]:
    part, *others = letters
    for letter in others:
        is_gap = letter.left - part.right > 0.05 * letter.style.size
        if is_gap and any(part.right - 0.5 <= at <= letter.left + 1 for at in cuts):
            yield part
            part = letter
        else:
            part = replace(part, end=letter.end, right=letter.right)
    yield part

"""Show a cited passage in its file: on a PDF's page, or among a sheet's rows. This runs in a child process."""

import base64
import io
import re
from collections import deque
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

from deskhand.knowledge.index.terms import fold
from deskhand.readers.blocks import Place, Row

SHEETS = (".csv", ".ods", ".tsv", ".xls", ".xlsb", ".xlsm", ".xlsx")
PIXELS = 1600
"""The length in pixels of a page image's longer side."""
MOST_CHARACTERS = 30_000
"""Only this many characters of a page are searched for the passage."""
PHRASE, NEAR = 4, 12
"""A run of fewer than `PHRASE` matching words is marked only if it lies within `NEAR` words of a longer run."""
ROWS_AROUND, MOST_ROWS, MOST_COLUMNS = 3, 60, 60

_WORD = re.compile(r"[\u3400-\u9fff]|(?:[^\W_\u3400-\u9fff]|[\u0300-\u036f\x02\ufffe])+")
_HYPHENS = dict.fromkeys((0x02, 0xFFFE))
"""The characters that PDFium puts where a word was broken at the end of a line."""


def preview(name: str, path: Path, place: str, page: int | None, excerpt: str) -> dict[str, Any]:
    """Return the fields of a `Preview`, or none if the file cannot be read."""
    try:
        return {"page": _page(path, page, excerpt)} if page else {"sheet": _rows(name, path, place, excerpt)}
    except Exception:
        return {}


def _page(path: Path, number: int, excerpt: str) -> dict[str, Any]:
    import pypdfium2  # type: ignore[import-untyped]

    with pypdfium2.PdfDocument(path) as pdf:
        pdf.init_forms()
        page = pdf[number - 1]
        bitmap, text = page.render(scale=PIXELS / max(page.get_size())), page.get_textpage()
        codes = (pypdfium2.raw.FPDFText_GetUnicode(text, at) for at in range(min(text.count_chars(), MOST_CHARACTERS)))
        on_page, marks = bitmap.get_posconv(page).to_bitmap, []
        for start, end in matching("".join(map(chr, codes)), excerpt):
            for at in range(text.count_rects(start, end - start)):
                left, bottom, right, top = text.get_rect(at)
                xs, ys = map(sorted, zip(on_page(left, top), on_page(right, bottom), strict=True))
                marks.append((xs[0] / bitmap.width, ys[0] / bitmap.height, xs[1] / bitmap.width, ys[1] / bitmap.height))
        bitmap.to_pil().save(image := io.BytesIO(), "WEBP", quality=80, method=2)
        picture = {"image": base64.b64encode(image.getvalue()).decode(), "width": bitmap.width, "height": bitmap.height}
        return {"number": number, "count": len(pdf), "marks": marks, **picture}


def matching(page: str, excerpt: str) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each stretch of the page's text that has the excerpt's words.

    The column names that a table's passage repeats in every row are ignored.
    """
    places = list(_WORD.finditer(page))
    words, marked = [fold(word[0].translate(_HYPHENS)) for word in places], set[int]()
    matcher = SequenceMatcher(b=words, autojunk=False)
    for line in excerpt.splitlines():
        matcher.set_seq1(wanted := [fold(word) for word in _WORD.findall(_without_labels(line))])
        runs = [range(run.b, run.b + run.size) for run in matcher.get_matching_blocks() if run.size]
        long = [run for run in runs if len(run) >= min(PHRASE, max(map(len, runs)))]
        kept = [
            run for run in runs if any(abs(run[0] - one[-1]) <= NEAR or abs(one[0] - run[-1]) <= NEAR for one in long)
        ]
        if sum(map(len, found := {*long, *kept})) >= len(wanted) / 2:
            marked.update(*found)
    for first in sorted(at for at in marked if at - 1 not in marked):
        last = next(at for at in range(first, len(words)) if at + 1 not in marked)
        yield places[first].start(), places[last].end()


def _without_labels(line: str) -> str:
    return " ".join(cell.rpartition(": ")[2] for cell in line.split(" | ")) if " | " in line else line


def _rows(name: str, path: Path, place: str, excerpt: str) -> dict[str, Any] | None:
    """Return the fields of a `SheetPreview`: the cited rows as the reader gave them, and a few on either side."""
    from deskhand.readers.members import file_blocks
    from deskhand.readers.split import row_lines

    cited, here = set(excerpt.splitlines()), ""
    before: deque[tuple[Row, bool]] = deque(maxlen=ROWS_AROUND)
    shown: list[tuple[Row, bool]] = []
    for block in file_blocks(name, path.read_bytes()):
        here = block.name.strip() if isinstance(block, Place) else here
        if here != place or not isinstance(block, Row):
            continue
        is_cited = any(cited.issuperset(line.splitlines()) for line in row_lines(block))
        (shown if shown or is_cited else before).append((block, is_cited))
        if len(shown) >= MOST_ROWS or (shown and not any(marked for _, marked in shown[-ROWS_AROUND:])):
            break
    if not shown:
        return None
    labels = [label for label, _ in shown[0][0].cells]
    same_table = [(row, marked) for row, marked in (*before, *shown) if [label for label, _ in row.cells] == labels]
    return {
        "caption": "\n".join(shown[0][0].context),
        "columns": labels[:MOST_COLUMNS],
        "rows": [[value[:2000] for _, value in row.cells[:MOST_COLUMNS]] for row, _ in same_table],
        "cited": [at for at, (_, marked) in enumerate(same_table) if marked],
    }

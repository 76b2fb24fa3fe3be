"""Works out from a file's caveats where it has pictures that were not read, so that agents can be told of them."""

import re
from collections.abc import Iterable

from deskhand.readers.caveats import PICTURES

ELSEWHERE = 0
"""Stands for the pictures that are on no page of the file itself, as in a Word file or in a member of an archive."""

_ON_PAGES = re.compile(
    r"(?:.+: )?(?:Pictures on|No text was found on|OCR read) pages? (?P<runs>[0-9]+(?:(?:-|, )[0-9]+)*)"
)
"""Matches the caveats about a PDF's pictures and about scans. OCR reads a scan's words, but not what else it shows."""


def pages_with_pictures(caveats: Iterable[str], *, has_pages: bool) -> tuple[int, ...]:
    """Return the numbers of the pages with unread pictures, in order. `ELSEWHERE` may be among them.

    Only a file that `has_pages` is believed about them, since an archive's caveat begins with any name of a member.
    """
    pages = set[int]()
    for caveat in caveats:
        found = _ON_PAGES.match(caveat)
        if found and has_pages:
            for run in (run.split("-") for run in found["runs"].split(", ")):
                pages.update(range(int(run[0]), int(run[-1]) + 1))
        elif found or caveat.endswith(PICTURES.text):
            pages.add(ELSEWHERE)
    return tuple(sorted(pages))

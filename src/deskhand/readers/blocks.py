"""The blocks that every format's reader yields, in reading order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

ELSEWHERE = 0
"""The page of a picture that is on no page of the file itself, as in a Word file or in a member of an archive."""

_CHINESE_WRAP = re.compile(r"(?<=[\u3001-\u9fff\uff01-\uff1f])\n(?=[\u3001-\u9fff\uff01-\uff1f])")


@dataclass(frozen=True)
class Heading:
    text: str
    level: int
    """Level 0 is the document's title, which every passage carries.

    A heading ends the open headings of its own level or deeper, even if its text is empty.
    """


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Row:
    cells: Sequence[tuple[str, str]]
    """Each cell is a pair of its column's label and its value. The label is empty if the column has none."""
    context: Sequence[str] = ()
    """The lines that open every passage with this row, such as the table's units or a section row above it."""


@dataclass(frozen=True)
class Place:
    """A marker that says which page, slide or sheet the following blocks are on."""

    name: str
    page: int | None = None


@dataclass(frozen=True)
class Caveat:
    """A warning to the uploader about what could not be read. It goes into no passage."""

    text: str
    pictures: tuple[int, ...] = ()
    """The pages on which it says that there are pictures, so that agents can be told of them. A scan is one too."""

    @classmethod
    def about(cls, unit: str, numbers: Sequence[int], template: str, *, are_pictures: bool = False) -> "Caveat":
        """Return a caveat whose template is filled with a list of ranges, such as "pages 2, 5-9"."""
        runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
        listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
        text = template.format(f"{unit}s {listed}" if numbers[1:] else f"{unit} {listed}")
        return cls(text, tuple(numbers) if are_pictures else ())


Block = Heading | Paragraph | Row | Place | Caveat


def unwrap(text: str) -> str:
    """Join a paragraph's lines. Chinese is wrapped in mid-word, where a space would hide the word from search."""
    return _CHINESE_WRAP.sub("", text).replace("\n", " ")

"""What the reader of every format yields, in reading order."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

_CHINESE_WRAP = re.compile(r"(?<=[\u3001-\u9fff\uff01-\uff1f])\n(?=[\u3001-\u9fff\uff01-\uff1f])")


@dataclass(frozen=True)
class Heading:
    text: str
    level: int
    """0 is the document's title, which every passage carries. Even an empty heading ends those as deep or deeper."""


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Row:
    cells: Sequence[tuple[str, str]]
    """Each cell as (column label, value). The label is empty if the column has none."""
    context: Sequence[str] = ()
    """Lines that every passage of these rows starts with, such as the table's units or a section row above."""


@dataclass(frozen=True)
class Place:
    """The blocks that follow are on this page, slide or sheet."""

    name: str
    page: int | None = None


@dataclass(frozen=True)
class Caveat:
    """Tells the uploader what could not be read. It goes into no passage."""

    text: str

    @classmethod
    def about(cls, unit: str, numbers: Sequence[int], template: str) -> "Caveat":
        """Fills the template with, say, "pages 2, 5-9"."""
        runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
        listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
        return cls(template.format(f"{unit}s {listed}" if numbers[1:] else f"{unit} {listed}"))


Block = Heading | Paragraph | Row | Place | Caveat


def unwrap(text: str) -> str:
    """Join a paragraph's lines. Chinese is wrapped in mid-word, where a space would hide the word from search."""
    return _CHINESE_WRAP.sub("", text).replace("\n", " ")

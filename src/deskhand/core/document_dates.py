"""The date of a document, by which a newer one is told from an older one."""

import calendar
import re
from collections.abc import Iterator
from datetime import date
from typing import Literal, Self

from pydantic import BaseModel, Field

DateKind = Literal["effective", "stated", "name", "changed"]

_WORDING: dict[DateKind, str] = {
    "effective": "in effect from {}",
    "stated": "dated {}",
    "name": "named for {}",
    "changed": "file last changed {}",
}
_IN_A_NAME = re.compile(
    r"""(?<![A-Za-z0-9]) (?<![A-Z]{2}-) (?<![0-9]\.) (?:FY)? (?P<year>199[0-9]|20[0-9]{2})
        (?: (?P<mark>[-_.]?) (?P<month>0[1-9]|1[0-2]) (?P=mark) (?P<day>0[1-9]|[12][0-9]|3[01]) )? (?![A-Za-z0-9])""",
    re.VERBOSE,
)
"""Matches a year or a day that stands as a word, and is no part of a code such as XR-2000."""


class DocumentDate(BaseModel, frozen=True):
    """A document's date, and what kind of date that is."""

    value: str = Field(
        pattern=r"^[0-9]{4}(-(0[1-9]|1[0-2])(-[0-3][0-9])?)?$",
        description="A year, a month or a day, as in `2026`, `2026-09` or `2026-09-01`.",
    )
    kind: DateKind = Field(
        default="stated",
        description="`effective` or `stated` if its text gives the date, `name` if its title or file's name does, and "
        "`changed` if this is only when its source last changed it.",
    )

    @classmethod
    def in_name(cls, name: str) -> Self | None:
        """Return the latest year or day in a title or a file's name. One far ahead, as in "Vision 2040", is a goal."""

        def found() -> Iterator[str]:
            for match in _IN_A_NAME.finditer(name):
                if int(match["year"]) <= date.today().year + 1:
                    yield "-".join(filter(None, match.group("year", "month", "day")))

        return cls(value=value, kind="name") if (value := max(found(), default="")) else None

    @property
    def packed(self) -> str:
        """The form in which a date from a document's text is stored, and which `date_of` takes."""
        return f"{self.kind} {self.value}"

    @property
    def in_words(self) -> str:
        """The date as a model is shown it, such as "in effect from 1 September 2026"."""
        year, *rest = map(int, self.value.split("-"))
        parts = [*rest[1:], *(calendar.month_name[month] for month in rest[:1]), year]
        return _WORDING[self.kind].format(" ".join(map(str, parts)))


def date_of(own_date: str, name: str, changed_on: str | None) -> DocumentDate | None:
    """Return the date in a document's text, or else the one in its file's name, or else the one from its source."""
    if own_date:
        kind, value = own_date.split()
        return DocumentDate.model_validate({"kind": kind, "value": value})
    changed = DocumentDate(value=changed_on, kind="changed") if changed_on else None
    return DocumentDate.in_name(name.rpartition("/")[2]) or changed


def age_in_words(dated: DocumentDate | None, *, superseded: bool) -> str:
    """Return what is known of a document's age, such as "dated March 2022, superseded"."""
    return ", ".join(filter(None, (dated.in_words if dated else "", "superseded" * superseded)))


def is_newer(one: DocumentDate | None, other: DocumentDate | None) -> bool:
    """Return whether the first date is later, as far as both are precise. Any date counts as later than none."""
    if not (one and other):
        return bool(one)
    return one.value[: len(other.value)] > other.value[: len(one.value)]

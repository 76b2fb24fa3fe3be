"""What is known of a column of text, and what is decided about it."""

from dataclasses import dataclass
from typing import NamedTuple


class SampleValue(NamedTuple):
    """The first of the values that differ only in their digits from 1 to 9. It stands for them all."""

    value: str
    line: int
    rows: int


@dataclass(frozen=True)
class ColumnCells:
    sql: str
    """The text, or NULL where it says that there is no value."""
    rows: str
    """The rows to judge by, as a FROM clause."""
    label: str
    place: str
    examples: list[SampleValue]

    def cite(self, value: str, line: int) -> str:
        return f"{self.place} {line}: {value[:40]!r} in column {self.label!r}"


@dataclass(frozen=True)
class ColumnType:
    sql: str
    """The typed value."""
    type: str = "text"
    figure: str = ""
    """The value as a number that is fit to compare with a total, if the column has numbers."""
    convention: str = ""
    """The decimal mark or the order of day and month, if the column's own values prove it."""
    currency: str = ""
    """Each value's currency, if the column has several."""
    unit: str = ""
    """The currency or percent sign that all its numbers have."""
    remark: str = ""
    warning: str = ""
    ambiguity: str = ""
    is_empty: bool = False

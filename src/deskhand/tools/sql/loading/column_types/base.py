"""The input and output of type inference: a column's cells as text, and the type that is chosen for them."""

from dataclasses import dataclass
from typing import NamedTuple


class SampleValue(NamedTuple):
    """One value that represents all the values of its shape, which differ from it only in the digits 1 to 9.

    It is the first such value in the column, and `rows` counts them all.
    """

    value: str
    line: int
    rows: int


@dataclass(frozen=True)
class ColumnCells:
    sql: str
    """The SQL for a cell's text. It gives NULL for a placeholder such as "n/a"."""
    rows: str
    """The rows from which the type is inferred, as the source in a FROM clause."""
    label: str
    place: str
    examples: list[SampleValue]

    def cite(self, value: str, line: int) -> str:
        return f"{self.place} {line}: {value[:40]!r} in column {self.label!r}"


@dataclass(frozen=True)
class ColumnType:
    sql: str
    """The SQL that converts a cell's text to the column's type."""
    type: str = "text"
    figure: str = ""
    """If the column has numbers, the SQL for a cell as a number that can be compared with a total."""
    convention: str = ""
    """The decimal mark or the order of day and month, if the column's own values prove it."""
    currency: str = ""
    """The SQL for each cell's currency, if the column has several."""
    unit: str = ""
    """The currency or percent sign that all the column's numbers have."""
    remark: str = ""
    warning: str = ""
    ambiguity: str = ""
    is_empty: bool = False

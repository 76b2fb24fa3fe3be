"""A whole table that a tool made. Its evidence may hold only the first rows, so that a model can read it."""

from collections.abc import Iterable

from pydantic import BaseModel

QUOTE, PLACE = "_quote", "_place"
"""In a table of documents, the columns that give each cell's source are named after its own, with these endings."""


class WholeTable(BaseModel, frozen=True):
    columns: list[str]
    rows: list[list[str | None]]
    """The cells as their sources write them, such as `90 days` or `$1,250.50`. An empty cell is None."""
    note: str = ""
    """What a reader must know about the table, such as how many documents it covers."""


def markdown_row(cells: Iterable[str]) -> str:
    """Return a row of a Markdown table. No cell's text can end the cell or the row."""
    escaped = (" ".join(cell.split()).replace("\\", "\\\\").replace("|", "\\|") for cell in cells)
    return f"| {' | '.join(escaped)} |"

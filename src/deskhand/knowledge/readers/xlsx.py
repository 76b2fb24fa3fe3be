"""Excel workbooks, sheet by sheet."""

from collections.abc import Iterator

from deskhand.knowledge.blocks import Block, Heading, Place
from deskhand.knowledge.readers.table import table
from deskhand.tables import Cell, sheets


def blocks(content: bytes) -> Iterator[Block]:
    for name, rows in sheets(content, percent_signs=True):
        yield Place(f"sheet {name}")
        yield Heading(name, 1)
        yield from table([_shown(cell) for cell in row] for row in rows)


def _shown(cell: Cell) -> str:
    """Excel keeps 15 digits, so 0.1 + 0.2 is 0.3."""
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)

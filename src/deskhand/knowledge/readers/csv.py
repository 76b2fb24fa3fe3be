"""CSV and TSV files, whatever their delimiter."""

from collections.abc import Iterator

from deskhand.knowledge.blocks import Block
from deskhand.knowledge.readers.table import table
from deskhand.knowledge.readers.text import without_fence
from deskhand.tables import csv_rows, decode


def blocks(content: bytes) -> Iterator[Block]:
    return table(csv_rows(without_fence(decode(content))))

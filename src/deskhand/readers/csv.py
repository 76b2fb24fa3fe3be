"""Reads CSV and TSV files, whatever their delimiter."""

from collections.abc import Iterator

from deskhand.readers.blocks import Block
from deskhand.readers.encoding import decode
from deskhand.readers.labelled_rows import table
from deskhand.readers.tables import csv_rows
from deskhand.readers.text import without_fence


def blocks(content: bytes) -> Iterator[Block]:
    return table(csv_rows(without_fence(decode(content))))

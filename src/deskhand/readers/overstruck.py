"""Removes text that is struck out by a Unicode combining stroke after each character, as any format may have."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from deskhand.readers.blocks import Block, Heading, Paragraph, Row
from deskhand.readers.caveats import STRUCK

_STROKE = "\u0336"
_STRUCK = re.compile(f"[^\u0300-\u036f][\u0300-\u0335\u0337-\u036f]{{0,3}}{_STROKE}[\u0300-\u036f]*")


def without_overstruck(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Heading | Paragraph) and _STROKE in block.text:
            yield from (replace(block, text=_STRUCK.sub("", block.text)), STRUCK)
        elif isinstance(block, Row) and any(_STROKE in value for _, value in block.cells):
            yield from (replace(block, cells=[(label, _STRUCK.sub("", value)) for label, value in block.cells]), STRUCK)
        else:
            yield block

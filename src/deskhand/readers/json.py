"""Reads JSON files. Each object becomes a row of its names and values."""

import json
import re
from collections.abc import Iterator

from deskhand.core.errors import InputError
from deskhand.readers.blocks import Block, Row
from deskhand.readers.encoding import decode
from deskhand.readers.text import without_fence

_SPACE = re.compile(r"\s*")

Cells = list[tuple[str, str]]


class _Object(list[tuple[str, object]]):
    """A JSON object kept as a list of pairs, so that a repeated name loses no value."""


def blocks(content: bytes) -> Iterator[Block]:
    """Yield the rows of one JSON value, or of several as in JSON Lines. Numbers stay exactly as they are written."""
    text = without_fence(decode(content)).strip()
    decoder = json.JSONDecoder(parse_float=str, parse_int=str, object_pairs_hook=_Object, strict=False)
    at = 0
    try:
        while at < len(text):
            value, at = decoder.raw_decode(text, at)
            yield from _rows(value, "", [])
            at = space.end() if (space := _SPACE.match(text, at)) else at
    except json.JSONDecodeError as error:
        raise InputError(f"The file is corrupt, or is not JSON: {error}. Correct it there.") from error


def _rows(value: object, path: str, context: Cells) -> Iterator[Row]:
    """Yield a row for each object in the value.

    A nested object's row starts with `context`, which holds the first value of each enclosing object, since that value
    often names the object.
    """
    if isinstance(value, _Object):
        pairs = [(f"{path}.{name}" if path else name, each) for name, each in value]
        cells = [(label, text) for label, each in pairs if (text := _plain(each))]
        if cells:
            yield Row([*context, *cells])
        naming = [cell for cell in cells[:1] if len(cell[1]) <= 80]
        for label, each in pairs:
            if _plain(each) is None:
                yield from _rows(each, label, [*context, *naming])
    elif isinstance(value, list) and _plain(value) is None:
        for each in value:
            yield from _rows(each, path, context)
    elif text := _plain(value):
        yield Row([*context, (path, text)])


def _plain(value: object) -> str | None:
    """Return a scalar, or a list of scalars, as text. Return None for an object or a nested list."""
    if isinstance(value, list):
        is_flat = not isinstance(value, _Object) and not any(isinstance(each, list) for each in value)
        return "; ".join("null" if each is None else _plain(each) or "" for each in value) if is_flat else None
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)

"""Tell where each argument of a call came from, so that whoever approves it can see what the asker never said."""

import json
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal, InvalidOperation
from functools import cached_property
from typing import Any
from unicodedata import normalize

from deskhand.core.events import ArgumentOrigin
from deskhand.core.text import figures

_WORD = re.compile(r"[\u3400-\u9fff]|[^\W\u3400-\u9fff]+|\S")
"""Matches a word or a sign. Chinese has no spaces, so each of its characters counts as a word."""


def origins_of(
    arguments: Mapping[str, Any], written: Mapping[str, Any], schema: Mapping[str, Any], asked: str, read: str
) -> dict[str, ArgumentOrigin]:
    """Return the origin of each of the `arguments` that a tool will receive.

    `written` has those that the model gave, `asked` is what the asker wrote, and `read` is what the turn has read.
    """
    own, sources, declared = _Wording(asked), _Wording(read), json.dumps(schema, ensure_ascii=False)

    def origin(name: str) -> ArgumentOrigin:
        if name not in written:
            return "team"
        foreign = [value for value in _values({name: arguments[name]}, declared) if not own.has(value)]
        return "asker" if not foreign else "source" if any(map(sources.has, foreign)) else "model"

    return {name: origin(name) for name in arguments}


def _values(value: Any, declared: str) -> Iterator[Any]:
    """Yield the plain values at any depth. A key counts as one unless the tool's schema has it."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if json.dumps(key, ensure_ascii=False) not in declared:
                yield key
            yield from _values(inner, declared)
    elif isinstance(value, list):
        for inner in value:
            yield from _values(inner, declared)
    elif value not in (None, ""):
        yield value


class _Wording:
    """A text in which values are looked for: words whatever their case, and numbers however they are written."""

    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _words(self) -> str:
        return _spaced(self._text)

    @cached_property
    def _numbers(self) -> set[Decimal]:
        return figures.values(self._text)

    def has(self, value: Any) -> bool:
        if isinstance(value, bool):
            return False
        try:
            return _spaced(str(value)) in self._words or Decimal(str(value)) in self._numbers
        except (InvalidOperation, TypeError):  # The value is no number, or is one that cannot be compared.
            return False


def _spaced(text: str) -> str:
    return f" {' '.join(_WORD.findall(normalize('NFC', text).casefold()))} "

"""Keep a model's reasoning out of its answer.

Some chat templates put `<think>` in the prompt. The reply then begins with reasoning that only its closing tag marks.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from pydantic_ai.messages import ModelMessage, ModelResponse, ThinkingPart

from deskhand.core.text import clean

_END = re.compile(r"(?<![`\"'])</think>")
"""Matches the tag that ends the reasoning. After a quotation mark, it is part of an answer about the tag."""


def after_thinking(text: str) -> str | None:
    """Return the text that follows the reasoning, or None if the text has no reasoning."""
    return text[found.end() :].lstrip() if (found := _END.search(text)) else None


def without_thinking(messages: Sequence[ModelMessage]) -> list[ModelMessage]:
    return [
        replace(message, parts=[part for part in message.parts if not isinstance(part, ThinkingPart)])
        if isinstance(message, ModelResponse)
        else message
        for message in messages
    ]


class ShownText:
    """Streams a reply's text to a callback, and withdraws it if it turns out to be reasoning or the attempt fails."""

    def __init__(self, on_text: Callable[[str], None], on_restart: Callable[[], None] | None) -> None:
        self._on_text, self._on_restart = on_text, on_restart
        self._tail, self._any_shown, self._thinking, self._past_thinking = "", False, False, False

    def begin(self, *, thinks_aloud: bool) -> None:
        self._withdraw()
        self._tail, self._thinking, self._past_thinking = "", thinks_aloud, False

    def add(self, text: str) -> None:
        self._tail = self._tail[-len("`</think>") :] + text  # The tag may come in pieces.
        if not self._past_thinking and (answer := after_thinking(self._tail)) is not None:
            self._withdraw()
            text, self._thinking, self._past_thinking = answer, False, True
        if not self._thinking and (text := text if self._any_shown else text.lstrip()):
            self._any_shown = True
            self._on_text(clean(text))

    def _withdraw(self) -> None:
        if self._any_shown and self._on_restart:
            self._on_restart()
        self._any_shown = False

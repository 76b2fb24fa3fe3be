"""Which models can see, and how to count or remove the pictures in a request."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from pydantic_ai.exceptions import ModelHTTPError
from pydantic_ai.messages import BinaryContent, ModelMessage, ModelRequest, ToolReturnPart, UserPromptPart

from deskhand.config.settings import Settings
from deskhand.models.providers import LOCAL

PICTURE_TOKENS = 2000
"""What one picture is counted as. Claude takes a token for 750 pixels, and no picture has over 1.5 million."""
NOT_SHOWN = "(You cannot see this picture. Do not guess what it shows.)"

_SEEING = re.compile(
    r"""gemini | claude | gpt-(?:4o|4\.[15]|4-turbo|[5-9]) | ^o[134](?:-pro|-[0-9-]+)?$ | ^o4-mini
      | nova-(?:2-)?(?:lite|pro|premier) | llama-?4 | gemma-?3[:-](?:4|12|27)b | ^gemma3(?::latest)?$
      | pixtral | llava | vision | vl(?![a-z])""",
    re.VERBOSE,
)
"""Matches the names of the families of models that take pictures.

Pydantic AI's profiles do not serve here, since they say that a model takes pictures unless it is known not to.
"""
_ABOUT_PICTURES = re.compile(r"image|\bvision|multi-?modal|content.{0,20} must be a string", re.IGNORECASE)


def can_see(provider: str, name: str, settings: Settings) -> bool:
    """Return whether a model is sent pictures. The embedded model never is, since it is run without an encoder."""
    if provider == LOCAL:
        return False
    if isinstance(chosen := settings.llm_vision, tuple):
        return name in chosen or f"{provider}:{name}" in chosen
    return bool(_SEEING.search(name.lower().rpartition("/")[2])) if chosen is None else chosen


def pictures_in(messages: Sequence[ModelMessage]) -> list[BinaryContent]:
    return [item for item in contents_of(messages) if isinstance(item, BinaryContent)]


def contents_of(messages: Sequence[ModelMessage]) -> Iterator[Any]:
    """Yield each text and picture of the messages, and the arguments of each call."""
    for part in (part for message in messages for part in message.parts):
        content = getattr(part, "content", None) or getattr(part, "args", None) or []
        yield from content if isinstance(content, list) else [content]


def without_pictures(messages: Sequence[ModelMessage]) -> list[ModelMessage]:
    """Return the messages as plain text, with a note in place of each picture."""

    def plain(part: Any) -> Any:
        if not (isinstance(part, UserPromptPart | ToolReturnPart) and isinstance(part.content, list)):
            return part
        return replace(part, content="\n\n".join(item if isinstance(item, str) else NOT_SHOWN for item in part.content))

    return [
        replace(message, parts=list(map(plain, message.parts))) if isinstance(message, ModelRequest) else message
        for message in messages
    ]


def refuses_pictures(error: ModelHTTPError) -> bool:
    """Return whether the provider says that it takes no pictures, or not these. Servers differ in the status."""
    is_about_them = error.status_code in (400, 404, 415, 422, 500) and _ABOUT_PICTURES.search(str(error.body))
    return error.status_code == 413 or bool(is_about_them)

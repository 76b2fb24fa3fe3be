"""Markdown, read as the HTML that it stands for."""

import re
from collections.abc import Iterator

import pyromark
import yaml

from deskhand.knowledge.blocks import Block, Heading
from deskhand.knowledge.readers import html
from deskhand.tables import decode

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(.{0,20000}?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_UNCLOSED_TAGS = {"br", "hr", "img", "input", "li", "p", "td", "th", "tr"}
_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES


def blocks(content: bytes) -> Iterator[Block]:
    fields, text = _front_matter(re.sub(r"\r\n?", "\n", decode(content)))
    if isinstance(title := fields.get("title"), str):
        yield Heading(title, 0)
    yield from html.fragment(_escape_placeholders(pyromark.html(text, options=_OPTIONS)))


def _escape_placeholders(markup: str) -> str:
    """Markdown takes <account number> for a tag, which would vanish. Real tags are closed somewhere."""
    tags = _UNCLOSED_TAGS | set(re.findall(r"</([\w-]+)", markup))
    return re.sub(r"<([A-Za-z][\w-]*)", lambda found: found[0] if found[1] in tags else f"&lt;{found[1]}", markup)


def _front_matter(text: str) -> tuple[dict[str, object], str]:
    """What stands between two rules at the top is front matter only if it is a YAML mapping."""
    if found := _FRONT_MATTER.match(text):
        try:
            fields = yaml.load(found[1], yaml.BaseLoader)
        except yaml.YAMLError:
            fields = None
        if isinstance(fields, dict):
            return fields, text[found.end() :]
    return {}, text

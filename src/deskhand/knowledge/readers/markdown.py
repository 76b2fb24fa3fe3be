"""Markdown, read as the HTML that it stands for."""

import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress

import pyromark
import yaml

from deskhand.knowledge.blocks import Block
from deskhand.knowledge.readers import html
from deskhand.knowledge.readers.front_matter import front_matter
from deskhand.tables import decode

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(.{0,20000}?)\n(?:\1|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL)
_UNCLOSED_TAGS = {"br", "hr", "img", "input", "li", "p", "td", "th", "tr"}
_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES | pyromark.Options.ENABLE_TASKLISTS
# The parser's own option would also strike out what lies between single tildes, as in "3~5 or 7~9 days".
_STRUCK = re.compile(r"(<code.*?</code>)|(?<!~)~~(?=[^\s~])((?:(?!~~|</(?:p|td|li)>).){1,2000}?)(?<=\S)~~", re.DOTALL)


def blocks(content: bytes) -> Iterator[Block]:
    return document(decode(content))


def document(text: str) -> Iterator[Block]:
    fields, text = _fields(re.sub(r"\r\n?", "\n", text))
    yield from front_matter(str(fields.pop("title", "")), fields)
    markup = _STRUCK.sub(lambda found: found[1] or f"<del>{found[2]}</del>", pyromark.html(text, options=_OPTIONS))
    yield from html.fragment(_escape_placeholders(markup))


def _escape_placeholders(markup: str) -> str:
    """Markdown takes <account number> for a tag, which would vanish. Real tags are closed somewhere."""
    tags = _UNCLOSED_TAGS | set(re.findall(r"</([\w-]+)", markup))
    return re.sub(r"<([A-Za-z][\w-]*)", lambda found: found[0] if found[1] in tags else f"&lt;{found[1]}", markup)


def _fields(text: str) -> tuple[dict[str, object], str]:
    """What stands between two rules at the top is front matter only if it is a YAML or TOML mapping."""
    if found := _FRONT_MATTER.match(text):
        with suppress(yaml.YAMLError, tomllib.TOMLDecodeError):
            fields = yaml.load(found[2], yaml.BaseLoader) if found[1] == "---" else tomllib.loads(found[2])
            if isinstance(fields, dict):
                return fields, text[found.end() :]
    return {}, text

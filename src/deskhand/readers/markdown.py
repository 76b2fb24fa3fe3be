"""Read Markdown by converting it to HTML, which the HTML reader then reads.

Files are parsed with pyromark, though answers are parsed with markdown-it-py. The latter has no footnotes, and makes
reading a large file about three times as slow.
"""

import re
from collections.abc import Iterator

import pyromark

from deskhand.readers import html
from deskhand.readers.blocks import Block
from deskhand.readers.encoding import decode
from deskhand.readers.front_matter import take_front_matter

_UNCLOSED_TAGS = {"br", "hr", "img", "input", "li", "p", "td", "th", "tr"}
_OPTIONS = pyromark.Options.ENABLE_TABLES | pyromark.Options.ENABLE_FOOTNOTES | pyromark.Options.ENABLE_TASKLISTS
# The parser's own option would also strike out what lies between single tildes, as in "3~5 or 7~9 days".
_STRUCK = re.compile(r"(<code.*?</code>)|(?<!~)~~(?=[^\s~])((?:(?!~~|</(?:p|td|li)>).){1,2000}?)(?<=\S)~~", re.DOTALL)


def blocks(content: bytes) -> Iterator[Block]:
    return document(decode(content))


def document(text: str) -> Iterator[Block]:
    heading, text = take_front_matter(text)
    yield from heading
    markup = _STRUCK.sub(lambda found: found[1] or f"<del>{found[2]}</del>", pyromark.html(text, options=_OPTIONS))
    yield from html.fragment(_escape_placeholders(markup))


def _escape_placeholders(markup: str) -> str:
    """Escape placeholders such as <account number>, which would vanish as tags. A real tag is closed somewhere."""
    tags = _UNCLOSED_TAGS | set(re.findall(r"</([\w-]+)", markup))
    return re.sub(r"<([A-Za-z][\w-]*)", lambda found: found[0] if found[1] in tags else f"&lt;{found[1]}", markup)

"""Read MDX, which is Markdown with components. Their tags and imports are dropped, and their text is kept."""

import re
from collections.abc import Iterator
from textwrap import dedent

from deskhand.readers import markdown
from deskhand.readers.blocks import Block
from deskhand.readers.encoding import decode

_SYNTAX = re.compile(
    r"(?P<code>^[ \t]*(?P<fence>```+|~~~+).*?^[ \t]*(?P=fence)|`[^`\n]+`)"
    r"""|^(?:import (?:[\w{*][^;.]{0,500}? from )?['"][^\n]*|export (?:const|default|function|let) .*?(?=\n\n|\Z))"""
    r"|\{/\*.{0,5000}?\*/\}"
    r"""|(?P<indent>^[ \t]*)?</?[A-Z][\w.]*+(?P<props>(?:"[^"]*"|\{[^<>]*?\}|[^<>"]){0,2000}+)>""",
    re.DOTALL | re.MULTILINE,
)
_BOUNDARY = "\0"
_PROP = re.compile(r"""\b(\w+)=(?:"([^"]*)"|'([^']*)'|\{([\d.]+)\})""")
_NAMING = ("title", "label", "question", "summary", "description", "caption", "text", "alt")
_TECHNICAL = ("className", "class", "style", "id", "key", "groupId", "icon", "src", "href", "to", "type", "value")


def blocks(content: bytes) -> Iterator[Block]:
    """Read an MDX file. A component's content is dedented, since Markdown would take indented text for code."""
    text = _SYNTAX.sub(_replacement, re.sub(r"\r\n?", "\n", decode(content)))
    return markdown.document("\n".join(map(dedent, text.split(_BOUNDARY))))


def _replacement(found: re.Match[str]) -> str:
    if found["code"]:
        return found["code"]
    props = [(name, "".join(values)) for name, *values in _PROP.findall(found["props"] or "") if name not in _TECHNICAL]
    text = ", ".join(value if name in _NAMING else f"{name}: {value}" for name, value in props)
    return f"{_BOUNDARY}{text}{_BOUNDARY}" if found["indent"] is not None else f"{text} " * bool(text)

"""Reads reStructuredText by converting it to HTML."""

import re
from collections.abc import Iterator

from docutils import nodes
from docutils.core import publish_doctree, publish_from_doctree

from deskhand.readers import html
from deskhand.readers.blocks import Block, Caveat
from deskhand.readers.caveats import PICTURES
from deskhand.readers.encoding import decode
from deskhand.readers.front_matter import front_matter

_SETTINGS = {
    "_disable_config": True,
    "file_insertion_enabled": False,  # A document must not pull in the server's files, or a URL.
    "raw_enabled": False,
    "stylesheet_path": [],
    "syntax_highlight": "none",
    "line_length_limit": 10**7,
    "report_level": 5,
    "halt_level": 5,
    "output_encoding": "unicode",
}
_ROLE = re.compile(r":[\w:.-]+:`~?(.*?)(?:\s*<[^<>]*>)?`", re.DOTALL)
_STRIKING_ROLE = re.compile(":(?:del|strike|strikeout|strikethrough):")


def blocks(content: bytes) -> Iterator[Block]:
    tree = publish_doctree(decode(content), settings_overrides=_SETTINGS)
    yield from _front_matter(tree)
    # Docutils does not know what Sphinx adds, and reports each such directive and role as an error, with its source.
    for message in list(tree.findall(nodes.system_message)):
        if re.search(r"disabled|deactivated", message[0].astext()):
            yield Caveat("Included files and raw markup were left out.")
            message.clear()
        message.parent.replace(message, [part for part in message.children if isinstance(part, nodes.literal_block)])
    for role in list(tree.findall(nodes.problematic)):
        classes = ["strike"] if _STRIKING_ROLE.match(role.astext()) else []
        role.parent.replace(role, nodes.inline(text=_ROLE.sub(r"\1", role.astext()), classes=classes))
    for image in list(tree.findall(nodes.image)):  # The writer would open the picture's file.
        image.parent.replace(image, nodes.inline(text=image.get("alt", "")))
        yield PICTURES
    yield from html.fragment(publish_from_doctree(tree, writer="html5", settings_overrides=_SETTINGS))


def _front_matter(tree: nodes.document) -> Iterator[Block]:
    title = ""
    fields: dict[str, str] = {}
    for node in list(tree.children):
        if isinstance(node, nodes.title):
            title = _ROLE.sub(r"\1", node.astext())
            tree.remove(node)
        elif isinstance(node, nodes.docinfo):
            for field in node.children:
                if isinstance(field, nodes.field):
                    fields[field[0].astext()] = field[1].astext()
                else:
                    fields[type(field).__name__] = field.astext()
            tree.remove(node)
    return front_matter(title, fields)

"""Build the parts of a Word file for which python-docx has no call, or only one that is too slow for long tables."""

import re
from functools import cache
from typing import Any

from docx.oxml.ns import qn
from lxml import etree

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_name = cache(qn)


def add(parent: Any, path: str, **attributes: object) -> Any:
    """Append nested elements such as `w:pPr/w:jc`, and return the last. The attributes are in its own namespace."""
    for tag in path.split("/"):
        parent = etree.SubElement(parent, _name(tag))
    for name, value in attributes.items():
        parent.set(_name(f"{tag.partition(':')[0]}:{name}"), str(value))
    return parent


def add_text(run: Any, text: str, tag: str = "w:t") -> None:
    """Append text to a run, with its spaces and line breaks."""
    for at, line in enumerate(writable(text).expandtabs(4).split("\n")):
        if at:
            add(run, "w:br")
        element = add(run, tag)
        element.text = line
        element.set(_name("xml:space"), "preserve")


def writable(text: str) -> str:
    """Replace the control characters, which XML cannot hold."""
    return _NOT_IN_XML.sub(" ", text)

"""Reads the styles and text of OpenDocument files, for workbooks, text documents and presentations alike."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from zipfile import ZipFile

from deskhand.readers.blocks import Caveat
from deskhand.readers.caveats import HIDDEN, STRUCK
from deskhand.readers.office.archive import Element, attribute, parse_part, tag
from deskhand.readers.superscripts import lowered, raised

_NOT_TEXT = ("annotation", "tracked-changes", "title", "desc", "ruby-text", "page-number", "page-count")


@dataclass
class Styles:
    """The properties of each named style. It also notes what `apply` has left out."""

    properties: dict[str, dict[str, str]] = field(default_factory=dict)
    saw_struck: bool = False
    saw_hidden: bool = False

    @classmethod
    def of(cls, archive: ZipFile, root: Element) -> "Styles":
        """Return the styles that apply in one part of the file: the common ones, and the part's own."""
        groups = root.findall("{*}automatic-styles")
        if "styles.xml" in archive.namelist():
            groups = [*parse_part(archive, "styles.xml").findall("{*}styles"), *groups]
        own = {attribute(style, "name"): style for group in groups for style in group.iterfind("{*}style")}
        styles = cls()
        for name in own:
            line: list[str] = []
            while name in own and name not in line:
                line.append(name)
                name = attribute(own[name], "parent-style-name")
            styles.properties[line[0]] = {
                str(key).rpartition("}")[2]: str(value)
                for ancestor in reversed(line)
                for group in own[ancestor]
                for key, value in group.items()
            }
        return styles

    def own(self, element: Element) -> dict[str, str]:
        return self.properties.get(attribute(element, "style-name"), {})

    def apply(self, text: str, properties: dict[str, str]) -> str:
        """Return the text as these properties display it: plain, raised, lowered, or "" if hidden or struck out."""
        if not text.strip():
            return text
        if properties.get("display") == "none":
            self.saw_hidden = True
            return ""
        if properties.get("text-line-through-style", properties.get("text-line-through-type", "none")) != "none":
            self.saw_struck = True
            return ""
        position = properties.get("text-position", "0").partition(" ")[0].rstrip("%")
        if position == "sub" or position.startswith("-"):
            return lowered(text)
        return raised(text) if position.strip("0.") else text

    def text(self, element: Element, inherited: dict[str, str]) -> str:
        """Return the text inside an element, with a line for each paragraph."""
        properties = inherited | self.own(element)
        parts = [self.apply(element.text or "", properties)]
        for child in element:
            name = tag(child)
            if name in ("s", "tab", "line-break"):
                parts.append("\n" if name == "line-break" else " ")
            elif name not in _NOT_TEXT:
                parts.append(self.text(child, properties) + "\n" * (name in ("p", "h")))
            parts.append(self.apply(child.tail or "", properties))
        return "".join(parts)

    def caveats(self) -> Iterator[Caveat]:
        """Yield a caveat for each kind of text, struck out or hidden, that `apply` has left out so far."""
        if self.saw_struck:
            yield STRUCK
        if self.saw_hidden:
            yield HIDDEN

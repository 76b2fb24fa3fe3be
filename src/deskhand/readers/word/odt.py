"""Reads OpenDocument text files. See `conversion` for why their XML is rewritten before it is parsed."""

from collections.abc import Iterator
from zipfile import ZipFile

from lxml import etree

from deskhand.readers.blocks import Block, Caveat
from deskhand.readers.caveats import COMMENTS, HIDDEN, OBJECTS, STRUCK
from deskhand.readers.front_matter import front_matter
from deskhand.readers.office.archive import Element, attribute, open_office_file, parse_part, reporting_corruption, tag
from deskhand.readers.office.odf_chart import embedded, is_chart, odf_chart
from deskhand.readers.office.opendocument import Styles
from deskhand.readers.symbols import from_symbol_font, is_symbol_font
from deskhand.readers.word import conversion

_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"
_DRAWING = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_STYLE = "{urn:oasis:names:tc:opendocument:xmlns:style:1.0}"
_FIELDS = ("{*}fieldmark", "{*}fieldmark-start", "{*}control", "{*}content-control", "{*}text-input", "{*}drop-down")


def blocks(content: bytes) -> Iterator[Block]:
    archive = open_office_file(content)
    conversion.check_xml_size(archive)
    with reporting_corruption("odt"):
        yield from _document(archive)


def _document(archive: ZipFile) -> Iterator[Block]:
    parts = {name: parse_part(archive, name) for name in ("content.xml", "styles.xml") if name in archive.namelist()}
    root = parts["content.xml"]
    styles, insertions = Styles.of(archive, root), conversion.Insertions()
    caveats = list(_remove_unseen(root))
    marks = list(_cell_marks(root))
    _write_form_values(root)
    for body in root.iterfind("{*}body/{*}text"):
        _rewrite(body, styles, {})
        _lift_text_boxes(body)
        caveats += _insert_charts(archive, body, insertions)
    for paragraph, mark in marks:
        etree.SubElement(paragraph, f"{_TEXT}span").text = mark
    yield from front_matter(_take_title(root), {})
    if "styles.xml" in parts:
        yield from _margins(parts["styles.xml"], Styles.of(archive, parts["styles.xml"]))
    for part in parts.values():
        _style_numbers(part)
    content = conversion.repacked(archive, {name: etree.tostring(part) for name, part in parts.items()})
    yield from insertions.fill(conversion.document_blocks(conversion.parse(content, "odt")))
    yield from caveats
    yield from styles.caveats()


def _remove_unseen(root: Element) -> Iterator[Caveat]:
    for element in list(root.iter("{*}annotation", "{*}tracked-changes", "{*}section", "{*}hidden-text", "{*}p")):
        name = tag(element)
        is_hidden = attribute(element, "is-hidden") == "true" or any(
            attribute(field, "is-hidden") == "true" for field in element.iterfind("{*}hidden-paragraph")
        )
        if name == "annotation" and "MathML" not in element.tag:
            yield COMMENTS
        elif name == "tracked-changes":
            if element.find(".//{*}deletion") is not None:
                yield STRUCK
        elif is_hidden or attribute(element, "display") == "none":
            yield HIDDEN
        else:
            continue
        _replace(element, "")


def _cell_marks(root: Element) -> Iterator[tuple[Element, str]]:
    """Yield each paragraph, with its mark, of the cells that repeat in a header, or have a field or several lines."""
    for cell in root.iter("{*}table-cell"):
        is_header = tag(next(cell.iterancestors("{*}table-header-rows", "{*}table"), cell)) == "table-header-rows"
        is_field = any(True for _ in cell.iter(*_FIELDS))
        mark = conversion.HEADER_MARK if is_header else conversion.FIELD_MARK if is_field else ""
        paragraphs = list(cell.iterchildren("{*}p", "{*}h"))
        for paragraph in paragraphs if mark or paragraphs[1:] else ():
            yield paragraph, mark or conversion.LINE_MARK


def _write_form_values(root: Element) -> None:
    controls = {attribute(control, "id"): control for control in root.iterfind(".//{*}forms/{*}form/*")}
    for field in list(root.iter("{*}fieldmark", "{*}control", "{*}content-control")):
        settings = [(attribute(each, "name"), attribute(each, "value")) for each in field.iterfind("{*}param")]
        control = controls.get(attribute(field, "control"))
        if attribute(field, "type").endswith("FORMCHECKBOX"):
            _replace(field, "☒" if ("Checkbox_Checked", "true") in settings else "☐")
        elif attribute(field, "type").endswith("FORMDROPDOWN"):
            chosen = int(dict(settings).get("Dropdown_Selected", "0"))
            _replace(field, "".join([text for name, text in settings if name.endswith("Entry")][chosen : chosen + 1]))
        elif control is not None and tag(control) in ("checkbox", "radio"):
            is_ticked = (
                attribute(control, "current-state") == "checked" or attribute(control, "current-selected") == "true"
            )
            _replace(field, f"{'☒' if is_ticked else '☐'} {attribute(control, 'label')} ")
        elif control is not None:
            options = [attribute(each, "label") for each in control if attribute(each, "current-selected") == "true"]
            _replace(field, attribute(control, "current-value") or ", ".join(options))


def _rewrite(element: Element, styles: Styles, inherited: dict[str, str]) -> None:
    """Rewrite an element's text as its styles display it. A footnote does not inherit the style of its mark."""
    properties = styles.own(element) if tag(element) == "note" else inherited | styles.own(element)

    def shown(text: str | None) -> str:
        font = properties.get("font-name", "")
        return styles.apply(from_symbol_font(text or "", font) if is_symbol_font(font) else text or "", properties)

    element.text = shown(element.text)
    for inner in element:
        _rewrite(inner, styles, properties)
        inner.tail = shown(inner.tail)


def _lift_text_boxes(body: Element) -> None:
    """Move the text of every shape out to follow its anchor, since anydoc skips shapes anchored to the page."""
    for shape in reversed(list(body.iter(f"{_DRAWING}*"))):
        outer = [each for each in (shape, *shape.iterancestors()) if each.tag.startswith(_DRAWING)][-1]
        anchor = next(outer.iterancestors(f"{_TEXT}p", f"{_TEXT}h"), outer)
        for block in reversed(list(shape.iterchildren(f"{_TEXT}*", "{*}table"))):
            anchor.addnext(block)


def _insert_charts(archive: ZipFile, body: Element, insertions: conversion.Insertions) -> Iterator[Caveat]:
    """Place each chart after the paragraph or table that it is in, and yield a caveat for each other object.

    Formulas need no caveat, since anydoc reads them.
    """
    for reference in reversed(list(body.iter("{*}object", "{*}object-ole"))):
        root = embedded(archive, reference)
        if root is not None and is_chart(root):
            paragraph = etree.Element(f"{_TEXT}p")
            paragraph.text = insertions.placeholder(list(odf_chart(root)))
            frame, *outer = reference.iterancestors()
            [frame, *outer][-4].addnext(paragraph)  # The last three ancestors are the text, the body and the document.
            _replace(frame, "")
        elif root is None or tag(root) != "math":
            yield OBJECTS


def _take_title(root: Element) -> str:
    derived = root.iterfind("{*}automatic-styles/*")
    names = {
        "Title",
        *(attribute(style, "name") for style in derived if attribute(style, "parent-style-name") == "Title"),
    }
    for paragraph in root.findall("{*}body/{*}text/{*}p")[: conversion.TITLE_WITHIN]:
        title = Styles().text(paragraph, {}).strip()
        if title and attribute(paragraph, "style-name") in names and paragraph.find(".//{*}note") is None:
            paragraph.clear()
            return title
    return ""


def _margins(root: Element, styles: Styles) -> Iterator[Block]:
    return conversion.margin_paragraphs(
        (tag(margin).partition("-")[0], " | ".join(filter(None, map(str.strip, styles.text(margin, {}).splitlines()))))
        for margin in root.iterfind("{*}master-styles/{*}master-page/*")
        if tag(margin).startswith(("header", "footer")) and attribute(margin, "display") != "false"
    )


def _style_numbers(root: Element) -> None:
    for level in root.iter("{*}list-level-style-number", "{*}outline-level-style"):
        first = attribute(level, "num-format").partition(",")[0]
        if first in ("一", "甲", "①", "01") and attribute(level, "display-levels", "1") == "1":
            opening, closing = conversion.styled_number("%", first).split("%")
            level.set(f"{_STYLE}num-format", "1")
            level.set(f"{_STYLE}num-prefix", attribute(level, "num-prefix") + opening)
            level.set(f"{_STYLE}num-suffix", closing + attribute(level, "num-suffix"))


def _replace(element: Element, text: str) -> None:
    """Turn the element into a plain span with this text."""
    tail = element.tail
    element.clear()
    element.tag, element.text, element.tail = f"{_TEXT}span", text, tail

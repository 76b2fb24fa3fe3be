"""The empty Word document that a file starts from: its page, its styles and the numbering of its lists."""

from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from deskhand.exports.word_xml import add

INDENT = 360
"""The indent of each level of a list, in twentieths of a point."""
_NAVY, _GREY = "1F3A5F", "57606A"
_PARAGRAPHS = {
    # name: font size, colour, bold, and the space before and after, in points
    "Normal": (11, "1F2328", False, 0, 8),
    "Title": (20, _NAVY, True, 0, 10),
    "Subtitle": (12, _NAVY, True, 0, 10),
    "Heading 1": (15, _NAVY, True, 16, 6),
    "Heading 2": (12, _NAVY, True, 12, 4),
    "Quote": (11, _GREY, False, 0, 8),
    "List Paragraph": (11, "1F2328", False, 0, 8),
    "Verdict": (10, "1B5E3A", False, 0, 12),
    "Caveat": (10, "6B4500", False, 0, 12),
    "Code": (9, "1F2328", False, 0, 8),
    "Source": (10, "1F2328", False, 0, 3),
    "Table Text": (9.5, "1F2328", False, 2, 2),
    "Table Heading": (9.5, _NAVY, True, 2, 2),
    "Footer": (8, _GREY, False, 0, 0),
}
_FILLS = {"Verdict": "E8F4EC", "Caveat": "FFF4DB", "Code": "F3F4F6"}


def new_document(locale: str) -> Document:
    document = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = Mm(210), Mm(297)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Mm(20)
    for name, look in _PARAGRAPHS.items():
        _paragraph_style(document, name, *look)
    _character_styles(document)
    _table_style(document)
    for language in document.styles.element.xpath("w:docDefaults//w:lang"):
        language.set(qn("w:eastAsia"), "zh-CN")
        language.set(qn("w:val"), "en-GB" if locale == "zh-CN" else locale)
    for mode in document.settings.element.xpath("//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")  # Word would otherwise open the file in its compatibility mode.
    footer = page.footer.paragraphs[0]
    footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
    add(add(footer._p, "w:fldSimple", instr="PAGE"), "w:r/w:t").text = "1"
    return document


def new_list(document: Document, level: int, start: int | None) -> int:
    """Define a list that counts from `start`, or that has bullets if that is None, and return its id."""
    numbering = document.part.numbering_part.element
    id = 1 + max(map(int, numbering.xpath("w:abstractNum/@w:abstractNumId")))
    definition = add(numbering, "w:abstractNum", abstractNumId=id)
    numbering.insert(0, definition)  # Word requires all definitions to come before the lists that use them.
    for at in range(level + 1):
        look = add(definition, "w:lvl", ilvl=at)
        add(look, "w:start", val=1 if start is None else start)
        add(look, "w:numFmt", val="bullet" if start is None else "decimal")
        add(look, "w:lvlText", val="•–"[at % 2] if start is None else f"%{at + 1}.")
        add(look, "w:pPr/w:ind", left=INDENT * (at + 1), hanging=INDENT)
    return int(numbering.add_num(id).numId)


def _paragraph_style(
    document: Document, name: str, size: float, colour: str, bold: bool, before: int, after: int
) -> None:
    styles = document.styles
    style: Any = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
    for old in style.element.xpath("w:rPr | w:pPr/w:pBdr"):
        old.getparent().remove(old)
    if name in _FILLS:
        borders = add(properties := style.element.get_or_add_pPr(), "w:pBdr")
        for side in "top", "left", "bottom", "right":  # A border in the fill's colour gives the text a margin.
            add(borders, f"w:{side}", val="single", sz=4, space=4, color=_FILLS[name])
        add(properties, "w:shd", val="clear", fill=_FILLS[name])
        style.paragraph_format.left_indent = style.paragraph_format.right_indent = Pt(4.5)
    font, spacing = style.font, style.paragraph_format
    font.name, font.size, font.bold = "Consolas" if name == "Code" else "Calibri", Pt(size), bold
    font.color.rgb = RGBColor.from_string(colour)
    style.element.rPr.rFonts.set(qn("w:eastAsia"), "Microsoft YaHei")
    spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1.1
    if name == "Source":
        spacing.left_indent, spacing.first_line_indent = Pt(26), Pt(-26)


def _character_styles(document: Document) -> None:
    link: Any = document.styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER, builtin=True)
    marker: Any = document.styles.add_style("Marker", WD_STYLE_TYPE.CHARACTER)
    code: Any = document.styles.add_style("Inline Code", WD_STYLE_TYPE.CHARACTER)
    link.font.color.rgb = marker.font.color.rgb = RGBColor.from_string("1A5FB4")
    link.font.underline, code.font.name, code.font.size = True, "Consolas", Pt(9.5)


def _table_style(document: Document) -> None:
    style: Any = document.styles.add_style("Rows", WD_STYLE_TYPE.TABLE)
    style.base_style = document.styles["Normal Table"]
    borders = add(style.element, "w:tblPr/w:tblBorders")
    for side in "top", "bottom", "insideH":
        add(borders, f"w:{side}", val="single", sz=4, color="C9D1D9")
    add(add(style.element, "w:tblStylePr", type="firstRow"), "w:tcPr/w:shd", val="clear", fill="E9EEF5")

"""Reads the text of DrawingML, in which Office stores slides, SmartArt and a sheet's text boxes."""

from collections.abc import Iterator

from deskhand.readers.blocks import Block, Paragraph
from deskhand.readers.caveats import STRUCK
from deskhand.readers.numerals import numeral
from deskhand.readers.office.archive import Element, attribute, tag
from deskhand.readers.superscripts import lowered, raised
from deskhand.readers.symbols import from_symbol_font

_FIRST_NUMERALS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I", "ea1Ch": "一", "circle": "①"}
_FORMULAS = {"f": "({})/({})", "sSup": "{}^({})", "sSub": "{}_{}", "sSubSup": "{}_{}^({})", "rad": "{}√({})"}


def text_blocks(body: Element) -> Iterator[Block]:
    if words := text(body):
        yield Paragraph(words)
    if has_struck_text(body):
        yield STRUCK


def text(body: Element, *, with_empty_lines: bool = False) -> str:
    """Return a text body's words, with one line for each paragraph, and with any automatic list numbers."""
    lines = []
    counts: dict[int, int] = {}
    for paragraph in body.iterfind("{*}p"):
        line = "".join(map(_run, paragraph))
        if not line.strip():
            lines += [line] * with_empty_lines
            continue
        line = line if with_empty_lines else line.strip()
        level = int(attribute(paragraph.find("{*}pPr"), "lvl", "0"))
        numbering = paragraph.find("{*}pPr/{*}buAutoNum")
        counts = {at: count for at, count in counts.items() if at < level + (numbering is not None)}
        if numbering is not None:
            counts[level] = counts.get(level, 0) + 1
            line = f"{_label(numbering, counts[level])} {line}"
        lines.append(line)
    return "\n".join(lines)


def has_struck_text(element: Element) -> bool:
    return any(map(is_struck, element.iterfind(".//{*}p/{*}r")))


def is_struck(run: Element) -> bool:
    """Return whether a run is struck out, by its own style or else by its text box's style for its list level."""
    if not (strike := attribute(run.find("{*}rPr"), "strike")):
        paragraph, body, *_ = run.iterancestors()
        level = int(attribute(paragraph.find("{*}pPr"), "lvl", "0")) + 1
        strike = attribute(body.find(f"{{*}}lstStyle/{{*}}lvl{level}pPr/{{*}}defRPr"), "strike")
    return strike not in ("", "noStrike")


def smart_art(data: Element) -> Iterator[Block]:
    for body in data.iterfind("{*}ptLst/{*}pt/{*}t"):
        yield from text_blocks(body)


def _run(run: Element) -> str:
    name, style = tag(run), run.find("{*}rPr")
    if name == "br":
        return "\n"
    if name == "m":
        return _formula(run)
    if name not in ("r", "fld") or is_struck(run):
        return ""
    words = run.findtext("{*}t") or ""
    if font := attribute(run.find("{*}rPr/{*}sym"), "typeface"):
        words = from_symbol_font(words, font, private_only=True)
    baseline = float(attribute(style, "baseline", "0").rstrip("%"))
    return raised(words) if baseline > 0 else lowered(words) if baseline < 0 else words


def _label(numbering: Element, count: int) -> str:
    scheme = numbering.get("type", "")
    first = next((first for start, first in _FIRST_NUMERALS.items() if scheme.startswith(start)), "1")
    label = numeral(count - 1 + int(numbering.get("startAt", "1")), first)
    return (
        f"({label})" if "ParenBoth" in scheme else label + ("." if "Period" in scheme else ")" * ("ParenR" in scheme))
    )


def _formula(element: Element) -> str:
    """Return an equation as one line of text."""
    name = tag(element)
    if name == "t":
        return element.text or ""
    parts = [_formula(part) for part in element if not tag(part).endswith("Pr")]
    if name in _FORMULAS and len(parts) == _FORMULAS[name].count("{}"):
        return _FORMULAS[name].format(*parts)
    if name == "nary" and len(parts) == 3:
        return "{}_({})^({}) {}".format(attribute(element.find("{*}naryPr/{*}chr"), "val", "∫"), *parts)
    return f"({', '.join(parts)})" if name == "d" else "".join(parts)

"""Rewrites the runs of a Word file so that their plain text says what a reader sees."""

from lxml import etree

from deskhand.readers.blocks import Caveat
from deskhand.readers.caveats import HIDDEN, STRUCK
from deskhand.readers.office.archive import Element, attribute, tag
from deskhand.readers.superscripts import lowered, raised
from deskhand.readers.symbols import from_symbol_font, is_symbol_font

OFF = ("0", "false", "off")
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_RAISED_BY = 5
"""Digits that are this many half-points above the line count as raised, even if they are not set as superscript."""


class RunRewriter:
    def __init__(self, styles: list[Element], *, is_paper_bare: bool) -> None:
        """`is_paper_bare` says that no page has a background colour, or a picture or shape behind its text."""
        self._is_paper_bare = is_paper_bare
        self.caveats: list[Caveat] = []
        self._styles = {attribute(style, "styleId"): style for style in styles}
        self._inherited = {name: self._resolve(name) for name in self._styles}

    def style_name(self, paragraph: Element) -> str:
        style = self._styles.get(value(paragraph, "pPr/{*}pStyle"))
        return "" if style is None else value(style, "name").lower()

    def rewrite(self, root: Element) -> None:
        for fallback in root.findall(".//{*}Fallback"):  # A fallback repeats a text box for older versions of Word.
            if (
                fallback.find(".//{*}txbxContent") is not None
                and fallback.find("../{*}Choice//{*}txbxContent") is not None
            ):
                fallback.clear()
        self._remove_withdrawn(root)
        for field in root.findall(".//{*}ffData"):
            next(field.iterancestors("{*}r"), field).addprevious(new_run(root, _form_value(field)))
        for control in root.findall(".//{*}sdt"):
            if control.find("{*}sdtPr/{*}showingPlcHdr") is not None:  # Its text is a prompt, such as "Click here".
                for at, words in enumerate(control.iter(qualified(root, "t"))):
                    words.text = "" if at else "____"
        for paragraph in list(root.iter(qualified(root, "p"))):
            inherited = self._inherited.get(value(paragraph, "pPr/{*}pStyle"), {})
            for run in list(paragraph.iter(qualified(root, "r"))):
                if next(run.iterancestors(paragraph.tag)) is paragraph:
                    self._rewrite_run(run, inherited)
            mark = inherited | _properties(paragraph.find("{*}pPr/{*}rPr"))
            if _is_on(mark, "vanish") and not any(words.text for words in paragraph.iter("{*}t")):
                paragraph.clear()  # A hidden clause takes no number.

    def _resolve(self, name: str) -> dict[str, str]:
        line: list[str] = []
        while name in self._styles and name not in line:
            line.append(name)
            name = value(self._styles[name], "basedOn")
        groups = (_properties(self._styles[ancestor].find("{*}rPr")) for ancestor in reversed(line))
        return {key: setting for group in groups for key, setting in group.items()}

    def _remove_withdrawn(self, root: Element) -> None:
        for change in list(root.iter("{*}del", "{*}moveFrom")):
            if tag(change) == "del" and change.find(".//{*}delText") is not None:
                self._note(STRUCK)
            if len(change):
                change.clear()

    def _rewrite_run(self, run: Element, inherited: dict[str, str]) -> None:
        own = _properties(run.find("{*}rPr"))
        style = inherited | self._inherited.get(own.get("rStyle", ""), {}) | own
        is_hidden = _is_on(style, "vanish") or (own.get("color", "").upper() == "FFFFFF" and self._is_on_white(run))
        for part in list(run):
            name = tag(part)
            if name in ("rPr", "fldChar", "instrText"):
                continue
            if is_hidden or _is_on(style, "strike") or _is_on(style, "dstrike"):
                if name not in ("t", "tab", "br") or (part.text or "").strip():
                    self._note(HIDDEN if is_hidden else STRUCK)
                run.remove(part)
            elif name in ("t", "sym", "noBreakHyphen"):
                text = _shown(part, style)
                part.clear()
                part.tag, part.text = qualified(run, "t"), text
                part.set(_SPACE, "preserve")

    def _is_on_white(self, run: Element) -> bool:
        """Return whether the run is certainly on a white background.

        Only plain body text can be, since the style of a table or a text box may give it any background.
        """
        paragraph = next(run.iterancestors("{*}p"))
        style = self._styles.get(value(paragraph, "pPr/{*}pStyle"))
        parts = [paragraph] if style is None else [paragraph, style]
        is_shaded = any(True for part in parts for _ in part.iter("{*}shd", "{*}highlight", "{*}framePr"))
        return self._is_paper_bare and tag(next(paragraph.iterancestors())) == "body" and not is_shaded

    def _note(self, caveat: Caveat) -> None:
        if caveat not in self.caveats:
            self.caveats.append(caveat)


def qualified(like: Element, name: str) -> str:
    """Return `name` qualified with the namespace of `like`, which differs between strict and ordinary Word files."""
    return f"{str(like.tag).rpartition('}')[0]}}}{name}"


def value(parent: Element, path: str) -> str:
    return attribute(parent.find(f"{{*}}{path}"), "val")


def new_run(like: Element, text: str) -> Element:
    run = etree.Element(qualified(like, "r"))
    etree.SubElement(run, qualified(like, "t"), {_SPACE: "preserve"}).text = text
    return run


def _properties(group: Element | None) -> dict[str, str]:
    elements = () if group is None else group
    return {tag(each): attribute(each, "ascii" if tag(each) == "rFonts" else "val", "on") for each in elements}


def _is_on(style: dict[str, str], name: str) -> bool:
    return style.get(name, "off") not in OFF


def _shown(part: Element, style: dict[str, str]) -> str:
    text = "-" if tag(part) == "noBreakHyphen" else part.text or ""
    if tag(part) == "sym":
        text = from_symbol_font(chr(int(attribute(part, "char", "20"), 16)), attribute(part, "font"))
    elif is_symbol_font(style.get("rFonts", "")):
        text = from_symbol_font(text, style["rFonts"])
    position = style.get("position", "")
    is_lifted = position.isdecimal() and int(position) >= _RAISED_BY and text.strip().isdecimal()
    if style.get("vertAlign") == "superscript" or is_lifted:
        return raised(text)
    return lowered(text) if style.get("vertAlign") == "subscript" else text


def _form_value(field: Element) -> str:
    """Return the state of a legacy tick box or drop-down list. A text field's value is ordinary text already."""
    for box in field.iterfind("{*}checkBox"):
        state = _properties(box)
        return "☒" if _is_on(state, "checked" if "checked" in state else "default") else "☐"
    for choices in field.iterfind("{*}ddList"):
        chosen = int(value(choices, "result") or value(choices, "default") or 0)
        return "".join(attribute(entry, "val") for entry in choices.findall("{*}listEntry")[chosen : chosen + 1])
    return ""

"""Rewrites a parsed web page so that its plain text says what a reader sees."""

import re
from collections.abc import Iterable, Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode

from deskhand.readers.blocks import Caveat
from deskhand.readers.caveats import HIDDEN, OBJECTS, PICTURES, STRUCK
from deskhand.readers.html import css
from deskhand.readers.superscripts import lowered, raised

FIELD = "data-form-field"
"""The attribute that marks a table's cell as one that is filled in."""

_NOT_TEXT = "script, style, template, noscript, datalist, input[type=hidden], input[type=password]"
_HIDDEN = "[hidden]:not([hidden=until-found]), .hidden, .d-none"
_STRUCK = "del, s, strike, .line-through, .text-decoration-line-through, .strike, .strikethrough, .strikeout"
_RESPONSIVE = re.compile(r"\b(?:d-)?(?:sm|md|lg|xl)[-:](?:block|flex|grid|inline|table)")
_OPENS_ON_CLICK = re.compile(r"collaps|accordion|tab-?(?:pane|content|item)|panel|answer|faq", re.IGNORECASE)
# Text that is meant for screen readers is kept, since it says what an icon means.
_READ_ALOUD = re.compile(r"sr-only|visually-?hidden|screen-?reader", re.IGNORECASE)
_ICONS = {"✓": re.compile(r"\b(?:check|checkmark|tick)\b"), "✗": re.compile(r"\b(?:times|xmark|cross|close)\b")}
_NOTE_MARKS = 'sup > a[href^="#"], a[href^="#"]:has(sup), a[role=doc-noteref], a[epub\\:type=noteref]'
_BACK_LINKS = ".footnote-definition-label, .footnote-backref, .reversefootnote, .label, [role=doc-backlink]"
_FORMULAS = {"mfrac": "({})/({})", "msup": "{}^({})", "msub": "{}_{}", "mroot": "({})^(1/{})"}
_MAX_ICON = 48
_MAX_MARK = 20
_MAX_NOTE = 1500


def clean(page: LexborHTMLParser, furniture: str = "") -> Iterator[Caveat]:
    """Rewrite the page in place, and yield a caveat for each kind of content that is left out.

    `furniture` is a CSS selector for what is dropped with no caveat, such as navigation.
    """
    styles = css.StyleSheets(page)
    remove(page.css(f"{_NOT_TEXT}, {furniture}" if furniture else _NOT_TEXT))
    if remove(_hidden(page, styles)):
        yield HIDDEN
    if frames := page.css("iframe, embed, object[data]"):
        remove(frames)
        yield OBJECTS
    # Struck-out text has been withdrawn, and as plain text it would read as valid.
    struck = [*page.css(_STRUCK), *styles.matching(css.STRIKING)]
    if remove(struck):
        yield STRUCK
    for node in page.css("td i:empty, td span:empty, td svg:not(:has(title, text))"):
        node.replace_with(_icon_text(node))
    if any(map(_is_picture, page.css("img"))):
        yield PICTURES
    for node in page.css("td:has(input, select, textarea)"):
        node.attrs[FIELD] = ""
    for node in page.css("img, svg:not(svg svg), input, select, math"):
        node.replace_with(_as_text(node))
    _inline_notes(page)
    for name, declaration, shifted in (("sub", css.LOWERING, lowered), ("sup", css.RAISING, raised)):
        styled = (node for node in styles.matching(declaration) if len(node.text()) <= _MAX_MARK)
        for node in {node.mem_id: node for node in (*page.css(name), *styled)}.values():
            node.replace_with(shifted(node.text()))


def remove(nodes: Iterable[LexborNode]) -> bool:
    """Remove the nodes from the page, and return whether any of them had text."""
    had_text = False
    for node in {node.mem_id: node for node in nodes}.values():
        had_text = had_text or bool(node.text().strip())
        node.decompose(recursive=False)
    return had_text


def footnote(text: str) -> str:
    """Format a footnote for insertion into the sentence that cites it, so that one passage holds both."""
    return f" [Footnote: {' '.join(text.split())}]"


def _hidden(page: LexborHTMLParser, styles: css.StyleSheets) -> list[LexborNode]:
    """Return the hidden nodes. Tabs and collapsed answers do not count, since a click shows them."""
    by_rule = list(styles.by_rule(css.HIDING))
    shown = {node.mem_id for node in styles.matching(css.SHOWING)} if by_rule else set()
    opened = {name for node in page.css("[aria-controls]") for name in node.attrs.sget("aria-controls").split()}
    candidates = [
        *page.css(_HIDDEN),
        *styles.inline(css.HIDING),
        *(node for node in by_rule if node.mem_id not in shown),
        *(node for node in styles.matching(css.OFF_SCREEN) if not _READ_ALOUD.search(node.attrs.sget("class"))),
    ]
    unreadable = (part for node in styles.matching(css.UNREADABLE) for part in node.iter(include_text=True))
    return [part for part in unreadable if part.is_text_node and part.text().strip()] + [
        node
        for node in candidates
        if node.tag not in ("html", "body")
        and node.id not in opened
        and not _OPENS_ON_CLICK.search(f"{node.attrs.sget('class')} {node.attrs.sget('role')}")
        and not _RESPONSIVE.search(node.attrs.sget("class"))
    ]


def _is_picture(image: LexborNode) -> bool:
    """Return whether an image may show something, unlike an icon, a spacer or a pixel that tracks a mail."""
    sizes = (image.attrs.sget(side).removesuffix("px") for side in ("width", "height"))
    is_small = any(size.isdecimal() and int(size[:9]) <= _MAX_ICON for size in sizes)
    return not is_small and image.attrs.sget("role") not in ("presentation", "none")


def _as_text(node: LexborNode) -> str:
    """Return the text that stands for a picture, a form control or a formula."""
    if node.tag == "math":
        return node.attrs.sget("alttext") or _formula(node)
    if node.tag == "select":
        return ", ".join(option.text() for option in node.css("option[selected]"))
    if node.tag == "svg":
        return "".join(f" {part.text()} " for part in node.css("title, text"))
    if node.tag == "img":
        alt = " ".join((node.attrs.sget("alt") or node.attrs.sget("title")).split())
        return f" {alt} " if alt and not re.search(r"\.(?:png|jpe?g|gif|svg|webp)$", alt, re.IGNORECASE) else ""
    kind = node.attrs.sget("type").lower()
    if node.attrs.sget("role") == "button":  # Such a tick box only opens a menu.
        return ""
    if kind in ("checkbox", "radio"):
        return "☒ " if "checked" in node.attrs else "☐ "
    return "" if kind in ("submit", "button", "reset", "search") else f" {node.attrs.sget('value')} "


def _icon_text(icon: LexborNode) -> str:
    """Return an icon's meaning, from its label or else its class. An icon may be all that a table's cell holds."""
    signs = (sign for sign, name in _ICONS.items() if name.search(icon.attrs.sget("class")))
    text = icon.attrs.sget("aria-label") or icon.attrs.sget("title") or next(signs, "")
    return f" {text} " if text else ""


def _formula(node: LexborNode, depth: int = 0) -> str:
    parts = [_formula(part, depth + 1) for part in node.iter() if part.tag != "annotation"] if depth < 50 else []
    if len(parts) == 2 and node.tag in _FORMULAS:
        return _FORMULAS[node.tag].format(*parts)
    return f"√({' '.join(parts)})" if node.tag == "msqrt" else " ".join(parts) or node.text().strip()


def _inline_notes(page: LexborHTMLParser) -> None:
    marks = {mark.mem_id: mark for mark in page.css(_NOTE_MARKS) if len(mark.text()) <= _MAX_MARK}.values()
    targets = {node.id: node for node in page.css("li[id], aside[id], div[id], p[id]")} if marks else {}
    texts: dict[str, str] = {}
    for mark in marks:
        name = mark.attrs.sget("href").removeprefix("#")
        if name not in texts and (note := targets.get(name)) and len(note.text()) <= _MAX_NOTE:
            remove(note.css(_BACK_LINKS))
            for power in note.css("sup"):
                power.replace_with(raised(power.text()))
            texts[name] = footnote(note.text().replace("↩", "").replace("\ufe0e", ""))
            remove([note])
        if name in texts:
            (mark.parent if mark.parent and mark.parent.tag == "sup" else mark).replace_with(texts[name])

"""Finds the elements of a web page that its CSS hides, strikes out, raises or lowers."""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborHTMLParser, LexborNode, SelectolaxError

HIDING = re.compile(
    r"display\s*:\s*none|visibility\s*:\s*hidden|mso-hide\s*:\s*all|(?<![\w-])opacity\s*:\s*0\s*(?:;|$)(?!.*transition)",
    re.IGNORECASE,
)
OFF_SCREEN = re.compile(r"(?<![\w-])(?:left|top|text-indent)\s*:\s*-\d{3,}", re.IGNORECASE)
UNREADABLE = re.compile(
    r"font-size\s*:\s*0[a-z%]*\s*(?:[;!]|$)|\A(?!.*(?:background-clip|stroke)).*(?<![\w-])color\s*:\s*transparent",
    re.IGNORECASE | re.DOTALL,
)
"""These declarations hide only an element's own text, since its children often set a size or a colour again."""
SHOWING = re.compile(r"display\s*:\s*(?!none|\s)|visibility\s*:\s*visible|opacity\s*:\s*1", re.IGNORECASE)
STRIKING = re.compile(r"line-through", re.IGNORECASE)
RAISING = re.compile(r"vertical-align\s*:\s*super|(?<![\w-])top\s*:\s*-0?\.[3-6]\d*em", re.IGNORECASE)
LOWERING = re.compile(r"vertical-align\s*:\s*sub|(?<![\w-])top\s*:\s*0?\.[23]\d*em", re.IGNORECASE)

_MAX_RULES = 300  # Each rule takes a pass over the page.


class StyleSheets:
    """A page's inline styles and `<style>` elements. Rules for print or small screens are ignored."""

    def __init__(self, page: LexborHTMLParser) -> None:
        self._page = page
        self._rules = [rule for sheet in page.css("style") for rule in _rules(sheet.text())]

    def matching(self, declaration: re.Pattern[str]) -> list[LexborNode]:
        return [*self.inline(declaration), *self.by_rule(declaration)]

    def inline(self, declaration: re.Pattern[str]) -> list[LexborNode]:
        return [node for node in self._page.css("body [style]") if declaration.search(node.attrs.sget("style"))]

    def by_rule(self, declaration: re.Pattern[str]) -> Iterator[LexborNode]:
        """Yield the elements to which a style sheet gives the declaration.

        Only selectors with a class or an id count, since the others are defaults that something else overrides.
        """
        selectors = [one for group, body in self._rules if declaration.search(body) for one in group.split(",")]
        for selector in [one for one in selectors if re.search(r"[.#]", one) and "::" not in one][:_MAX_RULES]:
            try:
                yield from self._page.css(selector)
            except SelectolaxError:
                continue


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """Yield the selector and the declarations of each rule that is not inside an at-rule such as @media."""
    depth, selector, before = 0, "", ""
    for token in re.split(r"([{}])", re.sub(r"/\*.*?(?:\*/|\Z)|<!--|-->", "", sheet, flags=re.DOTALL)):
        if token == "{":
            selector = selector if depth else before.rpartition(";")[2].strip()
            depth += 1
        elif token == "}" and depth:
            depth -= 1
            if not depth and not selector.startswith("@"):
                yield selector, before.strip()
        before = token

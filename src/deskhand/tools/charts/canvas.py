"""An SVG canvas, with helpers that choose an axis's ticks, format numbers, and measure and wrap text."""

import math
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from itertools import accumulate

WIDTH, MARGIN = 640, 20
COLOURS = ("#3b82d6", "#d9730d", "#1f9d78", "#cc5a9b", "#8b6fe0", "#a08a12", "#de5450", "#7d8894")
"""The colours of the series. Each has a contrast of at least 3:1 on both the light and the dark background."""
DARK = (
    "@media(prefers-color-scheme:dark){.chart text{fill:#e3e6ea}.chart .paper{fill:#1b1e23}"
    ".chart .grid{stroke:#353b43}.chart .slice{stroke:#1b1e23}}"
)


class Canvas:
    """An SVG that grows downwards. It paints its own background, so it is legible whatever the page's colours."""

    def __init__(self) -> None:
        self.y, self._parts = 10.0, list[str]()

    def add(self, tag: str, content: str = "", tip: str = "", **attributes: object) -> None:
        written = "".join(
            f' {name.strip("_").replace("_", "-")}="{round(value, 1) if isinstance(value, float) else value}"'
            for name, value in attributes.items()
        )
        self._parts.append(f"<{tag}{written}>{escape(content)}{tip and f'<title>{escape(tip)}</title>'}</{tag}>")

    def text(self, x: float, y: float, text: str, anchor: str = "start", **attributes: object) -> None:
        self.add("text", text, "", x=x, y=y, text_anchor=anchor, **attributes)

    def rule(self, x1: float, y1: float, x2: float, y2: float, *, zero: bool) -> None:
        self.add(
            "line", x1=x1, y1=y1, x2=x2, y2=y2, stroke="#7d8894" if zero else "#e3e6ea", class_="" if zero else "grid"
        )

    def svg(self, title: str, description: str) -> str:
        height = math.ceil(self.y + MARGIN)
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" class="chart" role="img" width="{WIDTH}" height="{height}" '
            f'viewBox="0 0 {WIDTH} {height}" font-family="system-ui, sans-serif" font-size="12" fill="#24292f">'
            f"<title>{escape(title)}</title><desc>{escape(description)}</desc><style>{DARK}</style>"
            f'<rect class="paper" width="{WIDTH}" height="{height}" rx="8" fill="#fff"/>{"".join(self._parts)}</svg>'
        )


class Axis:
    """A value axis, whose ticks are round numbers that span the values."""

    def __init__(self, values: Sequence[float], *, from_zero: bool) -> None:
        low, high = min(values, default=0), max(values, default=0)
        if from_zero or math.isclose(low, high, rel_tol=1e-9) or 0 < low < high / 2:
            low, high = min(low, 0), max(high, 0)
        if low == high:
            high = 1
        rough = max((high - low) / 5, 1 if all(value % 1 == 0 for value in values) else 0)
        step = next(s for m in (1, 2, 5, 10) if (s := m * 10.0 ** math.floor(math.log10(rough))) >= rough * 0.999)
        self.ticks = [n * step for n in range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)]

    def share(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def in_full(value: float) -> str:
    return f"{value:,.0f}" if 1e12 <= abs(value) < 1e16 else f"{value + 0.0:,.12g}"


def in_short(value: float) -> str:
    """Format a number briefly enough to print beside a mark."""
    return in_full(round(value, 2) if abs(value) >= 1 else float(f"{value:.3g}"))


def _widths(text: Iterable[str]) -> Iterator[float]:
    """Estimate the width of each letter. There is no font to measure with, so the estimates err on the wide side."""
    for letter in text:
        if unicodedata.east_asian_width(letter) in "WF" or letter in "MWmw@%…":
            yield 12
        else:
            yield 4.5 if letter in " .,:;'!|()-ijlIft" else 9 if letter.isupper() else 7.6


def text_width(text: str) -> float:
    return sum(_widths(text))


def wrap(text: str, width: float, *, lines: int) -> list[str]:
    """Wrap text to at most `lines` lines, and end it with an ellipsis if it does not fit.

    A line breaks at a space if it has one. Otherwise, as in Chinese, it breaks between any two characters.
    """
    if text_width(text) <= width:
        return [text]
    fit = max(1, sum(used <= width - 12 * (lines == 1) for used in accumulate(_widths(text))))
    if lines == 1:
        return [f"{text[:fit].rstrip()}…"]
    end = space if (space := text.rfind(" ", 0, fit + 1)) > fit // 3 else fit
    return [text[:end], *wrap(text[end:].lstrip(), width, lines=lines - 1)]

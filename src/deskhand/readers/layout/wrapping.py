"""Joins the lines of a paragraph or a cell, so that an address or a number that a line's end broke is whole again."""

import re

from deskhand.readers.blocks import unwrap

_LINK = r"\(?(?:https?:|www\.)\S*"
_MAILBOX = r"\S+@\S*"
# Each pair matches the last word of a line and the start of the next line, where those are two parts of one thing.
_BREAKS = [
    (re.compile(end), re.compile(start))
    for end, start in (
        (r"\S*\w@", r"[\w-]+\.\w"),
        (r"\S*\w", r"@[\w-]+\.\w"),
        (r"\S*\w[-_]", r"[\w.-]+@\w"),
        (r"\S+@[\w-]+", r"[a-z\d-]*\.[a-z]"),
        (rf"(?:{_MAILBOX}|{_LINK})(?<=\.)", r"[a-z]|\d+[\w-]*[./]\w"),
        (rf"{_MAILBOX}-|{_LINK}[-_=&#%]|\(?https?:/*", r"[\w/]"),
        (rf"{_LINK}[/?]", r"(?!https?:|www\.)[\w%~]*[-/._=][\w/]|[\w%~-]+/"),
        (
            rf"{_LINK}\w",
            r"(?!https?:|www\.|and/or)(?:[./?#&_-]\w|[a-z\d][\w%-]*(?:[/=]\S*[/.=]|\.(?:html?|pdf|aspx?|php)\b))",
        ),
        # A comma between two numbers may be that of a list, so more must show that they are one.
        (r"\(?[$€£¥]\d{1,3}[.,]|\(?[$€£¥]?\d{1,3}(?:[.,]\d{3})+[.,]", r"\d{3}(?!\d)"),
        (r"\(?\d{1,3}[.,]", r"0\d\d(?!\d)|\d{3}[.,]\d{3}(?!\d)|\d\d? ?%"),
        (r"\(?[$€£¥][\d,]+\.|\(?\d{1,3}(?:,\d{3})+\.", r"\d\d?(?![\d.)])"),
        (r"\(?[$€£¥]?\d{1,3}(?:,\d{3})+,\d", r"\d\d(?!\d)"),
        (r"\(?[$€£¥]?\d{1,3}(?:,\d{3})*,\d\d", r"\d(?:[.,]\d+)*$"),
        (r"\S*\d", r"[.,]\d"),
        (r"\S*\d[-–/]|\(?[$€£¥△▲]", r"\d"),
    )
]
_REST = re.compile(r"(?!(?:and|or|to)\b)\w")  # "Pre- and post-tax" has a hyphen that ends a word.
_MAY_BREAK = re.compile(r"[\d@/$€£¥△▲]|www\.")


def unwrapped(text: str) -> str:
    """Return the lines of the text as one line."""
    if "\n" not in text:
        return text
    first, *others = text.split("\n")
    parts, word = [first], first.rpartition(" ")[2]
    for line in others:
        is_broken = is_broken_between(word, line) or bool(
            word[-2:-1].isalpha() and word[-1] == "-" and _REST.match(line)
        )
        parts.append(line if is_broken else f"\n{line}")
        word = (word * is_broken + line).rpartition(" ")[2]
    return unwrap("".join(parts))


def is_broken_between(above: str, below: str) -> bool:
    """Return whether one address or number runs from the end of a line into the next."""
    word = above.rpartition(" ")[2]
    if len(word) > 300 or not (_MAY_BREAK.search(word) or "@" in below.partition(" ")[0]):
        return False
    return any(start.match(below) and end.fullmatch(word) for end, start in _BREAKS)

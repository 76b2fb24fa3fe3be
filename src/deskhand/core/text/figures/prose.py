"""Prepare text for reading its figures. The text keeps its length, so positions are the same as in the original."""

import re

from deskhand.core.text import spliced
from deskhand.core.text.figures.digits import SPACED
from deskhand.core.text.markdown import Stretch, parts_of

# The full-width comma is left out. It ends a clause, and must not join two numbers.
_PLAIN = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F) if chr(wide) != "，"} | {ord("￥"): ord("¥")}
_NOT_PLAIN = re.compile("[\uff01-\uff5e￥]")
_NARROW_SPACE = re.compile("[\u00a0\u2009\u202f]")
_LATEX = {"times": "×", "cdot": "×", "div": "/", "approx": "≈", "$": "$", "%": "%"}
_LATEX_COMMAND = re.compile(
    r"\\(times|cdot|div|approx|left|right|quad|[$%,;!()\[\] ])|\\(?:text|math|box)[a-z]*\{([^{}]*)\}"
)
_LATEX_THOUSANDS = re.compile(r"(?<![0-9])[0-9]+(?:\{,\}[0-9]{3})+")
_FORMULA_SIGNS = re.compile(r"\A\$\$?|\$\$?\Z|(?<!\\)&|\\\\|\\(?:begin|end)\{[a-z*]+\}")
_NO_PROGRAM = {"", "text", "txt", "plain", "plaintext", "markdown", "md", "csv"}
"""The languages of code blocks that may hold a table or a sum, and whose figures are therefore read."""
_ITEM = re.compile(
    r"^[ \t>#*_•-]*(?:\(?([0-9]{1,3})(?:(?:\.[0-9]{1,2})*[.)](?![0-9])|、)(?=.*\w)"
    r"|\|[ *#]*([0-9]{1,3})[ *.]*(?=\|.*\w.*\|))"
    r"|(?<=[^\W\d][.:] )([0-9]{1,2})\.(?= [A-Z])",
    re.MULTILINE,
)
_NO_FIGURE = re.compile(
    r"""\b(?:step|option|question|method|tip|scenario|example|bước|cách(?=\ [0-9]:)
          |phương\ án)\ [0-9]{1,2}\b(?![.,][0-9]|\ ?%)
      | (?:步骤|方案|方法)\ ?[0-9]{1,2}(?![0-9]) | 第\ ?[0-9]{1,2}\ ?步
      | (?<=[:;]\ )\(?[0-9]\) | (?<=\ )\([0-9]\)(?=\ ) | (?<=:\ )1\.(?=\ )
      | [0-9]\ufe0f?\u20e3 | \[[0-9]{1,3}\]
      | \b[0-9]\ (?:decimal|significant|chữ\ số\ thập\ phân) | [0-9]\ ?位小数 | \*\* | __""",
    re.VERBOSE | re.IGNORECASE,
)


def plain(text: str) -> str:
    """Replace full-width digits and signs with ordinary ones. Narrow spaces are kept only between groups of digits."""
    if text.isascii():
        return text

    def space(found: re.Match[str]) -> str:
        return (
            "\u202f" if re.fullmatch(r"[0-9].[0-9]{3}[^0-9]?", text[found.start() - 1 : found.end() + 4], re.S) else " "
        )

    return _NARROW_SPACE.sub(space, _NOT_PLAIN.sub(lambda wide: wide[0].translate(_PLAIN), text))


def prose(answer: str) -> str:
    """Blank out the parts of an answer that assert nothing: markers, programs, list numbers, and Markdown and LaTeX."""
    text = plain(spliced(answer, ((part.start, part.end, _readable(part, answer)) for part in parts_of(answer))))
    text = _LATEX_THOUSANDS.sub(lambda found: found[0].replace("{,}", ",").ljust(len(found[0])), text)
    for _ in range(2):  # One LaTeX command may be nested in another.
        text = _LATEX_COMMAND.sub(_without_latex, text)
    return SPACED.sub(lambda found: found[0].replace(" ", "\u202f"), _NO_FIGURE.sub(blank, _unnumbered(text)))


def _readable(part: Stretch, answer: str) -> str:
    """Return a formula or a piece of code with its delimiters blanked out. A marker or a program is blanked whole."""
    text = answer[part.start : part.end]
    if part.kind == "marker" or part.language not in _NO_PROGRAM:
        return " " * len(text)
    return (_FORMULA_SIGNS.sub(blank, text) if part.kind == "formula" else text).replace("`", " ")


def blank(found: re.Match[str]) -> str:
    """Return as many spaces as the match has characters, for use with `re.sub`."""
    return " " * len(found[0])


def _without_latex(command: re.Match[str]) -> str:
    return command[2].ljust(len(command[0])) if command[2] else _LATEX.get(command[1], "").rjust(len(command[0]))


def _unnumbered(text: str) -> str:
    """Blank out list numbers and a table's ranks. They must count up from 1, so "42. That is all." keeps its 42."""
    reached = [1 if re.search(r": 1\. ", text) else 0, 0]

    def drop(item: re.Match[str]) -> str:
        in_table, number = bool(item[2]), int(item[1] or item[2] or item[3])
        if number > reached[in_table] + 1:
            return item[0]
        reached[in_table] = max(reached[in_table], number)
        return blank(item)

    return _ITEM.sub(drop, text)

"""Reads YAML as it looks on the screen, when it was pasted from a web page or typed with a Chinese input method."""

import re

import yaml
from yaml.reader import Reader
from yaml.scanner import Scanner, ScannerError

OTHER_SPACES = "\u00a0\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u202f\u205f\u3000"
_WIDE_SPACE = "\u3000"
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]")
_HARD_TO_SEE = {
    rf"\s*{_WIDE_SPACE}": "it is indented with an ideographic space (U+3000). Indent with ordinary spaces.",
    r" *\t": "it is indented with a tab. Indent with spaces.",
    r"[\s-]*\w+\s*：": "the key ends in a full-width colon (U+FF1A). Type `:` and a space.",
    "```": "it is a Markdown code fence. Delete it, and the one that closes it.",
}


def without_invisible(text: str) -> str:
    """Remove zero-width spaces, soft hyphens and marks of direction. The joiners stay, since emoji need them."""
    return _INVISIBLE.sub("", text)


class PastedYaml(Reader, Scanner):
    """A base for a YAML loader, to which a no-break space and its kin are spaces. Inside a text, they are kept."""

    def __init__(self, source: str | bytes) -> None:
        super().__init__(source)
        self.buffer: str = without_invisible(self.buffer)

    def peek(self, index: int = 0) -> str:
        """Return a character for the scanner to judge. It copies a text from the buffer, and not through here."""
        character = self.buffer[at := self.pointer + index]
        if character not in OTHER_SPACES or (character == _WIDE_SPACE and self._is_in_indent(at)):
            return character
        return " "

    def fetch_plain(self) -> None:
        if self.peek() == _WIDE_SPACE:
            raise ScannerError(problem="the indent is ambiguous", problem_mark=self.get_mark())
        super().fetch_plain()

    def _is_in_indent(self, at: int) -> bool:
        """Return whether only spaces precede. A wide space there may be one space or two, or may open a paragraph."""
        return self.buffer[max(at - 200, 0) : at + 1].rpartition("\n")[2].isspace()


def explained(error: yaml.MarkedYAMLError, usual_fix: str) -> str:
    """Return a syntax error with its line and its fix. A cause that YAML would not name, such as a tab, is named."""
    mark = error.problem_mark
    if mark is None:
        return f"line ?: {error.problem}. {usual_fix}"
    lines = (mark.buffer or "").splitlines()
    # The scanner may stumble only on the line after the faulty one.
    for number, line in list(enumerate(lines, 1))[max(mark.line - 1, 0) : mark.line + 1]:
        for pattern, cause in _HARD_TO_SEE.items():
            if re.match(pattern, line, re.ASCII):
                return f"line {number}: {cause}"
    return f"line {mark.line + 1}: {error.problem}. {usual_fix}"

"""Find a phrase in a text, however either was typed."""

import re
import unicodedata
from itertools import pairwise

from deskhand.core.errors import InputError
from deskhand.knowledge.index.terms import fold

EXCERPT_CHARACTERS = 160

_PART = re.compile(r"[0-9]+(?:[.,][0-9]+)*|[a-z]+|[^\W_]")
_SYLLABLE = re.compile("[a-zđ\u0300-\u036f]+")
_ACCENT = re.compile("[đ\u0300-\u036f]")
_WORD = re.compile(r"[^\s\u3001-\u9fff]+\s*|.\s*")


class Phrase:
    """A phrase to look for.

    Case, punctuation and the two Chinese scripts are ignored, and its last word may have an ending. Accents count only
    if the phrase and the text both have some: bán (sell) is not bàn (table), but ban may be either.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        if not (parts := _PART.findall(fold(text))):
            raise InputError("The text to look for has no letter or digit.")
        before = "(?<![0-9])(?<![0-9][.,])" if parts[0][0].isdigit() else "(?<![a-z])" if parts[0].isascii() else ""
        after = "(?![.,]?[0-9])" if parts[-1][-1].isdigit() else ""
        pattern = re.escape(parts[0])
        for previous, part in pairwise(parts):  # XR-2000 is XR2000, but 1 5 is not 15.
            pattern += r"[\W_]+" if previous[-1].isdigit() and part[0].isdigit() else r"[\W_]*"
            pattern += re.escape(part)
        self._pattern, self._accented = re.compile(before + pattern + after), _accented_words(text)

    def excerpt(self, text: str) -> str:
        """Return the phrase with the words around it, or "" if the text does not contain it."""
        if not (found := self._pattern.search(folded := fold(text))):
            return ""
        if self._accented and (accented := _accented_words(text)) and not self._accented <= accented:
            return ""
        middle = (found.start() + found.end()) / 2 * len(text) / len(folded)  # Folding may change the length a little.
        near = [word for word in _WORD.finditer(text) if abs(word.start() - middle) <= EXCERPT_CHARACTERS / 2]
        start, end = (near[0].start(), near[-1].end()) if near else (0, len(text))
        return " ".join(f"{'…' * (start > 0)}{text[start:end]}{'…' * (end < len(text))}".split())


def _accented_words(text: str) -> set[str]:
    """Return the accented words, each with its marks moved after its letters, since hoà and hòa are one word."""
    words = _SYLLABLE.findall(unicodedata.normalize("NFD", text.casefold().replace("ð", "đ")))
    return {_ACCENT.sub("", word) + "".join(sorted(marks)) for word in words if (marks := _ACCENT.findall(word))}

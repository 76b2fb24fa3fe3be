"""Finds the language that most of a document is in."""

from collections import Counter
from collections.abc import Sequence

from deskhand.core.text.language import language_of
from deskhand.readers.split import Piece

SAMPLES = 7
PROSE = 300
"""The statistical detector is slow to load, so it is only asked about a document with this many characters of prose."""


def main_language(pieces: Sequence[Piece]) -> str:
    """Return the language's name in English, or "" if it is unclear."""
    texts = [piece.text for piece in pieces[:: len(pieces) // SAMPLES + 1]]
    if votes := Counter(filter(None, (language_of(text, by_common_words=True) for text in texts))):
        [(language, count)] = votes.most_common(1)
        if 4 * count >= len(texts):
            return language
    prose = " ".join(line for text in texts for line in text.splitlines() if " | " not in line and len(line) > 60)
    return (len(prose) >= PROSE and language_of(prose)) or ""

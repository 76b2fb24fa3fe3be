"""Text into search terms, alike for passages and questions.

Terms are stored with each passage, so a change here needs a migration that makes them again.
"""

import re
import threading
import unicodedata
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from itertools import pairwise

import numpy as np
from Stemmer import Stemmer  # type: ignore[import-not-found]

TERM = np.dtype([("hash", "<u8"), ("count", "u1")])

# Scripts that put no spaces between words: Thai, kana and Han.
_UNSPACED = "\u0e01-\u0e5b\u3041-\u30fa\u30fc\u3400-\u9fff\U00020000-\U000323af"
_WORD = re.compile(f"([{_UNSPACED}]+)|([^\\W_{_UNSPACED}]+)")
_MARKS = re.compile("[\u0300-\u036f\xad\u200b-\u200d]")
_stemmer = Stemmer("english", 0)
_stemmer_lock = threading.Lock()


def terms(text: str) -> Iterator[str]:
    """Words are folded and stemmed. With no dictionary, Chinese words are caught as characters and their pairs."""
    for unspaced, word in _WORD.findall(_fold(text)):
        if word:
            yield _stem(word)
        else:
            yield from unspaced
            yield from map("".join, pairwise(unspaced))


def pack(text: str) -> bytes:
    """Each distinct term of the text, as a `TERM`."""
    return np.array([(_hash(term), min(count, 255)) for term, count in Counter(terms(text)).items()], TERM).tobytes()


def _fold(text: str) -> str:
    """Drop case and accents. Icelandic Ð often stands in for the Vietnamese Đ that it looks like."""
    bare = _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).replace("đ", "d").replace("ð", "d")


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


@lru_cache(maxsize=50_000)
def _hash(term: str) -> int:
    return int.from_bytes(blake2b(term.encode(), digest_size=8).digest())

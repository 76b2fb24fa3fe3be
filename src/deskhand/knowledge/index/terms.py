"""Text into search terms, alike for passages and questions.

Terms are stored with each passage, so a change here needs a migration that makes them again.
"""

import re
import threading
import unicodedata
from collections import Counter
from functools import lru_cache
from hashlib import blake2b
from itertools import chain, pairwise

import numpy as np
from numpy.typing import NDArray
from Stemmer import Stemmer  # type: ignore[import-not-found]

TERM = np.dtype([("hash", "<u8"), ("count", "u1")])

# Scripts that put no spaces between words: Thai, kana and Han.
_UNSPACED = "\u0e01-\u0e5b\u3041-\u30fa\u30fc\u3400-\u9fff\U00020000-\U000323af"
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+")
_SYLLABLE = "(?:ngh?|[cgknpt]h|tr|[bcdghklmnpqrstvx])?[aeiouy]{1,3}(?:ng|[cn]h|[cmnpt])?"
_SYLLABLE_PAIR = re.compile(rf"\b({_SYLLABLE})(?=\s+({_SYLLABLE})\b)")
_MARKS = re.compile("[\u0300-\u036f\xad\u200b-\u200d]")
_stemmer = Stemmer("english", 0)
_stemmer_lock = threading.Lock()


def pack(text: str) -> bytes:
    """Each distinct term of a passage, as a `TERM`."""
    counts = Counter(chain(*_terms(text)))
    return np.array([(_hash(term), min(count, 255)) for term, count in counts.items()], TERM).tobytes()


def weigh(query: str) -> tuple[NDArray[np.uint64], NDArray[np.float64]]:
    """The hashes of a query's terms, and their weights. Fragments overlap, so each counts half."""
    whole, fragments = _terms(query)
    weights = np.array([1.0] * len(whole) + [0.5] * len(fragments))
    hashes, which = np.unique(np.array([*map(_hash, whole + fragments)], np.uint64), return_inverse=True)
    return hashes, np.bincount(which, weights).astype(float)


def words(text: str) -> set[str]:
    """Its stemmed words. In a script without spaces, each character is one."""
    folded = _fold(text)
    return {*map(_stem, _WORD.findall(folded)), *"".join(_UNSPACED_RUN.findall(folded))}


def _terms(text: str) -> tuple[list[str], list[str]]:
    """Stemmed words, and fragments that stand in for a dictionary.

    Most Chinese words are one character or two, and most Vietnamese words one syllable or two.
    """
    folded = _fold(text)
    fragments = [f"{first} {second}" for first, second in _SYLLABLE_PAIR.findall(folded)]
    for run in _UNSPACED_RUN.findall(folded):
        fragments += [*run, *map("".join, pairwise(run))]
    return [*map(_stem, _WORD.findall(folded))], fragments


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

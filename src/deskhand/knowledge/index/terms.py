"""Turn passages, file names and queries into search terms.

Terms are stored with each passage, and are made again only some time after an upgrade. So a change that would keep a
query from matching stored terms needs a migration.
"""

import re
import threading
import unicodedata
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from opencc import OpenCC
from Stemmer import Stemmer  # type: ignore[import-not-found]

from deskhand.knowledge.index import codes
from deskhand.knowledge.index.function_words import without_function_words

TERM = np.dtype([("hash", "<u8"), ("count", "u1")])
"""A stored term: its hash and its count.

A count of 0 marks another spelling of something in the text, which matches as if it were there once.
"""
CHARACTER, CHARACTER_PAIR, SYLLABLE_PAIR = 0.25, 0.7, 0.5
"""The weights of fragments in a query, where a word has 1. Fragments overlap, so each counts for less."""
REPEAT = 0.5
"""A term that a query holds n times counts n to this power."""

_HAN = "\u3400-\u9fff\U00020000-\U000323af"
_UNSPACED = f"\u0e01-\u0e5b\u3041-\u30fa\u30fc{_HAN}"  # Thai, kana and Han put no spaces between words.
_HAN_RUN = re.compile(f"[{_HAN}]+")
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+")
_WORD_PAIR = re.compile(r"(?<![a-z0-9])([a-z]{2,}+)(?=[ _-]([a-z]{2,}+)(?![0-9]))")
_SYLLABLE = "(?:ngh?|[cgknpt]h|tr|[bcdghklmnpqrstvx])?[aeiouy]{1,3}(?:ng|[cn]h|[cmnpt])?"
_SYLLABLE_PAIR = re.compile(rf"\b({_SYLLABLE})(?=\s+({_SYLLABLE})\b)")
_MARKS = re.compile("[\u0300-\u036f\xad\u200b-\u200d]")
# Raised digits and signs such as ™ decompose into digits and letters, which must not join the word before them.
_SIGNS = re.compile("[¹²³⁰⁴-⁹]+|[¼-¾\u2100-\u215f\u2460-\u24ff\u3200-\u33ff]")
_SUFFIX = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,7}$")
_CAMEL_HUMP = re.compile("(?<=[a-z])(?=[A-Z][a-z])")
_stemmer = Stemmer("english", 0)
_stemmer_lock = threading.Lock()


@dataclass(frozen=True)
class Query:
    """The distinct terms of a query."""

    hashes: NDArray[np.uint64]
    weights: NDArray[np.float64]
    typed: NDArray[np.bool_]
    """False for a term that is only another spelling of what was typed. A full match need not have it."""


def pack(text: str) -> bytes:
    """Return the distinct terms of a passage as the bytes of a `TERM` array, which is how they are stored."""
    folded = fold(text)
    return _packed(_stems(folded) + _fragments(folded), _spellings(folded))


@lru_cache(maxsize=2048)  # A segment is loaded again for each batch of vectors that it gains.
def pack_name(name: str) -> bytes:
    """Return the packed terms of a file's path, whose words may be run together or joined by underscores."""
    bare = _SUFFIX.sub("", name)
    spaced = re.sub("[_-]", " ", fold(_CAMEL_HUMP.sub(" ", bare)))
    spellings = _spellings(fold(bare)) + _spellings(spaced) + _compounds(spaced) + _stems(fold(bare))
    return _packed(_stems(spaced) + _fragments(spaced), spellings)


def weigh(query: str) -> Query:
    """Return a query's terms with their weights. Function words are left out, unless the query has no others."""
    query = unicodedata.normalize("NFC", query)
    subject = without_function_words(query, english=not _is_vietnamese(fold(query)))
    subject = subject if words(subject) else query
    folded = fold(subject)
    typed = _weights(_stems(folded), 1) | _weights(_syllable_pairs(folded), SYLLABLE_PAIR) | _character_weights(folded)
    spellings = _weights([*map(_stem, codes.spellings(folded)), *_compounds(folded)], 1)
    weights = spellings | typed
    return Query(
        np.array([*map(_hash, weights)], np.uint64),
        np.array([*weights.values()], float),
        np.array([term in typed for term in weights], bool),
    )


def required(text: str) -> NDArray[np.uint64]:
    """Return the hashes of the terms that every passage containing this text has."""
    folded = fold(text)
    return np.array([*map(_hash, {*_stems(folded), *_characters(folded)})], np.uint64)


def fold(text: str) -> str:
    """Return the text as it is compared: without case, accents, full-width forms or traditional characters."""
    return _simplify(_unaccented(text if text.isascii() else _SIGNS.sub(r" \g<0> ", text)))


def words(text: str) -> set[str]:
    """Return the text's stemmed words. In a script without spaces, each character is a word."""
    folded = fold(text)
    return {*_stems(folded), *"".join(_UNSPACED_RUN.findall(folded))}


def lacks_accents(query: str) -> bool:
    """Return whether the query is Vietnamese that was typed without accents. A word or two may as well be English."""
    return query.isascii() and len(query.split()) > 2 and _is_vietnamese(fold(query))


def _spellings(folded: str) -> list[str]:
    """Return the other spellings of the codes in a passage, and the letters that begin each code.

    So a query for XR finds XR2000. A query for XR2000 does not ask for XR, which would find every other model.
    """
    return [*map(_stem, codes.spellings(folded) + codes.series(folded))]


def _packed(terms: list[str], spellings: list[str]) -> bytes:
    counts = dict.fromkeys(spellings, 0) | Counter(terms)
    packed = np.empty(len(counts), TERM)
    packed["hash"] = np.fromiter(map(_hash, counts), np.uint64, len(counts))
    packed["count"] = np.fromiter(counts.values(), int, len(counts)).clip(max=255)
    return packed.tobytes()


def _weights(terms: list[str], weight: float) -> dict[str, float]:
    return {term: weight * count**REPEAT for term, count in Counter(terms).items()}


def _character_weights(folded: str) -> dict[str, float]:
    weights = _weights(_characters(folded), 1)
    return {term: weight * (CHARACTER if len(term) == 1 else CHARACTER_PAIR) for term, weight in weights.items()}


def _stems(folded: str) -> list[str]:
    return [*map(_stem, _WORD.findall(folded))]


def _fragments(folded: str) -> list[str]:
    """Return the syllable pairs and characters, which take the place of a dictionary.

    Most Chinese words are one character or two, and most Vietnamese words are two syllables.
    """
    return _syllable_pairs(folded) + _characters(folded)


def _syllable_pairs(folded: str) -> list[str]:
    return [f"{first} {second}" for first, second in _SYLLABLE_PAIR.findall(folded)]


def _characters(folded: str) -> list[str]:
    """Return the characters of scripts without spaces, alone and in pairs."""
    return [part for run in _UNSPACED_RUN.findall(folded) for part in (*run, *map("".join, pairwise(run)))]


def _compounds(folded: str) -> list[str]:
    """Return each two neighbouring words joined, so that "time sheet" finds "timesheet"."""
    return [_stem(first + second) for first, second in _WORD_PAIR.findall(folded)]


def _is_vietnamese(folded: str) -> bool:
    """Return whether most words are spelled like Vietnamese syllables.

    Typed without accents, Vietnamese has words that look like English function words: "the" is a card.
    """
    spelled = [word for word in _WORD.findall(folded) if word.isalpha()]
    return sum(bool(re.fullmatch(_SYLLABLE, word)) for word in spelled) > 0.8 * len(spelled)


def _unaccented(text: str) -> str:
    """Drop case and accents. Icelandic Ð often stands in for the Vietnamese Đ that it looks like."""
    bare = _MARKS.sub("", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).replace("đ", "d").replace("ð", "d")


def _simplify(text: str) -> str:
    """Convert traditional Chinese to simplified, a character at a time, so that a word has one form in any sentence."""
    return text if text.isascii() else _HAN_RUN.sub(lambda run: "".join(map(_simplified, run[0])), text)


@lru_cache(maxsize=20_000)
def _simplified(character: str) -> str:
    """Return the simplified form of a character. A few take two steps: 麼 becomes 么, which Taiwan uses for 幺."""
    taiwan, hong_kong = _converters()
    return str(taiwan.convert(hong_kong.convert(taiwan.convert(character))))


@cache
def _converters() -> tuple[OpenCC, OpenCC]:
    """Return the converters for Taiwan and Hong Kong, which each have some forms of their own."""
    return OpenCC("tw2s"), OpenCC("hk2s")


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    with _stemmer_lock:
        return str(_stemmer.stemWord(word))


@lru_cache(maxsize=50_000)
def _hash(term: str) -> int:
    return int.from_bytes(blake2b(term.encode(), digest_size=8).digest())

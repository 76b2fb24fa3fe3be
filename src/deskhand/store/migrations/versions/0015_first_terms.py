"""Passages that the first release indexed get their search terms in the form that queries ask for.

That release kept traditional Chinese characters, and let signs such as ™ join the word before them. The rules for terms
are copied here, since those in `knowledge/index/terms.py` may change.
"""

import re
import struct
import unicodedata
from collections import Counter
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import pairwise
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

SEGMENT, TERM = 1024, struct.Struct("<QB")
HAN = "\u3400-\u9fff\U00020000-\U000323af"
UNSPACED = f"\u0e01-\u0e5b\u3041-\u30fa\u30fc{HAN}"
SYLLABLE = "(?:ngh?|[cgknpt]h|tr|[bcdghklmnpqrstvx])?[aeiouy]{1,3}(?:ng|[cn]h|[cmnpt])?"
SIGNS = "[¹²³⁰⁴-⁹]+|[¼-¾\u2100-\u215f\u2460-\u24ff\u3200-\u33ff]"

passages = sa.table("deskhand_passages", *map(sa.column, ("id", "position", "heading", "text", "terms")))
segments = sa.table("deskhand_segments", sa.column("number"), sa.column("revision", sa.Text))


def upgrade() -> None:
    """Update the terms of the passages at position 0, which include all those that the first release stored."""
    connection, changed, after = op.get_bind(), set(), -1
    first = passages.select().where(passages.c.position == 0).order_by(passages.c.id).limit(SEGMENT)
    while rows := connection.execute(first.where(passages.c.id > after)).all():
        for row in rows:
            if terms := _new_terms(f"{row.heading}\n{row.text}", row.terms):
                connection.execute(passages.update().where(passages.c.id == row.id).values(terms=terms))
                changed.add(row.id // SEGMENT)
        after = rows[-1].id
    for number in changed:  # A new revision makes every index read the segment again.
        connection.execute(segments.update().filter_by(number=number).values(revision=segments.c.revision + "+"))


def _new_terms(text: str, stored: bytes) -> bytes | None:
    """Return None if the stored terms lack nothing."""
    if text.isascii():
        return None
    folded = re.sub(f"[{HAN}]", lambda found: _simplified(found[0]), _unaccented(re.sub(SIGNS, r" \g<0> ", text)))
    if folded == _unaccented(text):
        return None
    terms = _stemmer().stemWords(re.findall(rf"[^\W_{UNSPACED}]+", folded))
    terms += map(" ".join, re.findall(rf"\b({SYLLABLE})(?=\s+({SYLLABLE})\b)", folded))
    for run in re.findall(f"[{UNSPACED}]+", folded):
        terms += [*run, *map("".join, pairwise(run))]
    counts = Counter(map(_hash, terms))
    if counts.keys() <= {hash for hash, _ in TERM.iter_unpack(stored)}:
        return None
    return b"".join(TERM.pack(hash, min(count, 255)) for hash, count in counts.items())


def _unaccented(text: str) -> str:
    bare = re.sub("[\u0300-\u036f\xad\u200b-\u200d]", "", unicodedata.normalize("NFKD", text).casefold())
    return unicodedata.normalize("NFC", bare).replace("đ", "d").replace("ð", "d")


@lru_cache(maxsize=20_000)
def _simplified(character: str) -> str:
    taiwan, hong_kong = _converter("tw2s"), _converter("hk2s")
    return str(taiwan.convert(hong_kong.convert(taiwan.convert(character))))


@cache
def _converter(name: str) -> Any:
    from opencc import OpenCC  # Every start loads this module, and few need the library.

    return OpenCC(name)


@cache
def _stemmer() -> Any:
    from Stemmer import Stemmer  # type: ignore[import-not-found]

    return Stemmer("english")


def _hash(term: str) -> int:
    return int.from_bytes(blake2b(term.encode(), digest_size=8).digest())

"""Decodes the bytes of a text, by the character set that it is labelled with, or else by detecting its encoding."""

import codecs
import re

from deskhand.core.errors import InputError

_USUAL_ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "cp1252",
    "cp1258",
    "gb18030",
    "big5hkscs",
]
"""The encodings in which English, Vietnamese and Chinese are usually saved."""
_OTHER_ENCODINGS = [
    "cp1250",
    "cp1251",
    "cp1253",
    "cp1254",
    "cp1255",
    "cp1256",
    "cp1257",
    "cp874",
    "cp932",
    "cp949",
    "koi8-r",
]
_HANDICAP = 0.1
"""An unusual encoding must fit better by this much, or a price list's £ would be taken for a Polish Ł."""

_SUPERSETS = {
    "ascii": [],
    "iso8859-1": ["cp1252"],
    "iso8859-9": ["cp1254"],
    "tis-620": ["cp874"],
    "big5hkscs": ["cp950", "big5hkscs"],
    "shift_jis_2004": ["cp932"],
    "euc_kr": ["cp949"],
}
"""The codecs to try for a label that names a smaller character set than programs really use.

Browsers do the same, by the WHATWG Encoding Standard. Chardet's list of labels already reads GB 2312 as GB 18030.
"""
_UTF_16_LABELS = {
    **dict.fromkeys(("csunicode", "iso-10646-ucs-2", "ucs-2", "unicode", "unicodefeff", "utf-16"), "utf-16-le"),
    "unicodefffe": "utf-16-be",
}
_BYTE_ORDER_MARKS = (codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_ASCII = bytes(range(128))
_MARKUP_LABEL = re.compile(rb"""<(?:meta\s[^>]*?charset|\?xml\s[^>]*?encoding)\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)


def decode(content: bytes, label: str = "") -> str:
    """Return the text of a file. `label` is the character set that it claims to be in, such as "gb2312"."""
    text = content.decode(encoding_of(content, label), errors="replace")
    if text.count("\ufffd") + text.count("\x00") > 3 + len(text) // 20:
        raise InputError("The file is not text, or its encoding is unknown. Save it as UTF-8 text.")
    return text


def decode_markup(content: bytes, label: str = "") -> str:
    """Return the text of a web page. If no `label` came with the page, the one in its own markup is used."""
    found = _MARKUP_LABEL.search(content[:4096])
    own = found[1].decode().lower() if found else ""
    # If the label could be read as ASCII, then the page is not in UTF-16, whatever it says.
    return decode(content, label or ("" if own in _UTF_16_LABELS or own.startswith("utf-16") else own))


def encoding_of(content: bytes, label: str = "") -> str:
    """Return the codec for the bytes. A label is not believed against a byte order mark, or if it does not fit."""
    if label and not content.startswith(_BYTE_ORDER_MARKS):
        beyond_ascii = len(content.translate(None, _ASCII))
        named = _codecs(label)
        # Old servers and mail programs label UTF-8 with their default, but a few bytes may be UTF-8 by chance.
        is_enough = beyond_ascii > (0 if named == ["cp1252"] else 15)
        if is_enough and not _errors(content, "utf-8"):
            return "utf-8"
        errors = {codec: _errors(content, codec) for codec in named}
        if errors and min(errors.values()) <= beyond_ascii // 30:
            return min(errors, key=errors.__getitem__)
    return _detected(content)


def _codecs(label: str) -> list[str]:
    from chardet.registry import lookup_encoding

    label = label.strip("\"' \t").lower()
    name = _UTF_16_LABELS.get(label) or lookup_encoding(re.sub(r"^(?:x-)?(?:windows|ms|cp)-?(?=\d+$)", "cp", label))
    return _SUPERSETS.get(name, [name]) if name else []


def _errors(content: bytes, codec: str) -> int:
    return content.decode(codec, errors="replace").count("\ufffd")


def _detected(content: bytes) -> str:
    import chardet

    guesses = chardet.detect_all(
        content,
        ignore_threshold=True,
        max_bytes=len(content) + 1,
        compat_names=False,
        include_encodings=_USUAL_ENCODINGS + _OTHER_ENCODINGS,
        no_match_encoding="utf-8",
    )
    found = max(guesses, key=lambda guess: guess["confidence"] - _HANDICAP * (guess["encoding"] in _OTHER_ENCODINGS))
    return found["encoding"] or "utf-8"

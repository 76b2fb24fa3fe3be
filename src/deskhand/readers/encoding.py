"""Decodes the bytes of a text file, after detecting their encoding."""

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


def decode(content: bytes) -> str:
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
    text = content.decode(found["encoding"] or "utf-8", errors="replace")
    if text.count("\ufffd") + text.count("\x00") > 3 + len(text) // 20:
        raise InputError("The file is not text, or its encoding is unknown. Save it as UTF-8 text.")
    return text

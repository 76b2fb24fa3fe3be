"""Functions on plain text.

Start with this module, which makes text safe to store, to show and to send to a model. The others each recognise one
thing in text, such as its language, sentences, figures or citation markers.
"""

import re
import unicodedata
from collections.abc import Iterable

CUT = "\n… (cut: the rest is too long to show)"

SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASS|CREDENTIAL|AUTH", re.IGNORECASE)

_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_URL_PASSWORD = re.compile(r"(://[^/\s:@]{0,200}:)[^/\s]{1,500}@")
_ORDINARY = re.compile(r"[A-Za-z][a-z]{7,13}|[A-Z]{8,14}|[0-9]{8,10}")
_GIVEN_AS_SECRET = r"""(?i:(?:pass|pwd|key|token|secret|auth)[\w "']{0,20}[=:]|bearer) ?["']?"""
_secrets: set[str] = set()


def clean(text: str) -> str:
    """Replace NUL and lone surrogates, which databases and UTF-8 refuse."""
    return _UNSTORABLE.sub("\ufffd", text)


def as_stored(text: str) -> str:
    """Return a tool's text as evidence holds it: clean, with secrets hidden, and with its accents composed."""
    return unicodedata.normalize("NFC", redact(clean(text)))


def clip(text: str, limit: int) -> str:
    """Cut text to `limit` characters, between rows, sentences or words if possible, and append a note of the cut."""
    if len(text) <= limit:
        return text
    ends = (text.rfind(end, limit * 3 // 4, limit + 1) + len(end.strip()) for end in ("\n", ". ", "。", " "))
    return f"{text[: next((end for end in ends if end > 0), limit)]}{CUT}"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def spliced(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """Return the text with the changes made. Each change is a start, an end and the new text, and they are in order."""
    pieces, reached = [], 0
    for start, end, new in changes:
        pieces += [text[reached:start], new]
        reached = end
    return "".join(pieces) + text[reached:]


def count_tokens(text: str) -> int:
    """Estimate the tokens in the text from its UTF-8 length, which tracks them across scripts as characters do not."""
    return len(text.encode(errors="replace")) // 3 + 1


def conceal(secret: str) -> str:
    """Register a secret, and each line of it, for `redact` to hide. Short placeholders such as `none` are ignored."""
    _secrets.update(part for part in (secret, *map(str.strip, secret.splitlines())) if len(part) >= 8)
    return secret


def redact(text: str) -> str:
    """Hide every known secret, and the password of any URL.

    A secret that could be an ordinary word or number is hidden only where it is given as one. Hiding it everywhere
    would spoil the text, and show by the gaps what the secret is.
    """
    for secret in sorted(_secrets, key=len, reverse=True):
        if not _ORDINARY.fullmatch(secret):
            text = text.replace(secret, "***")
        elif secret in text:
            text = re.sub(rf"({_GIVEN_AS_SECRET}){secret}\b", r"\1***", text)
    return _URL_PASSWORD.sub(r"\1***@", text)


def split_names(listed: str) -> tuple[str, ...]:
    """Split a comma-separated list of names, such as `a, b`."""
    return tuple(name.strip() for name in clean(listed).split(",") if name.strip())


def web_address(url: str | None) -> str | None:
    """Return the URL with any password hidden, or None unless it is an HTTP(S) address that is safe to link to."""
    return (
        redact(url)
        if url and re.fullmatch(r"https?://[^\s\x00-\x1f\ud800-\udfff]{1,2000}", url, re.IGNORECASE)
        else None
    )


def without_accents(lower_case: str) -> str:
    """Remove the accents from lower-case text. The Vietnamese đ becomes d."""
    letters = unicodedata.normalize("NFKD", lower_case.replace("đ", "d"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

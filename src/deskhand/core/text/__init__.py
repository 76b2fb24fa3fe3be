"""Text made safe to store, to show and to send to a model."""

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


def clip(text: str, limit: int) -> str:
    """Cut text to `limit` characters, and say so. If it can, it cuts between rows, sentences or words."""
    if len(text) <= limit:
        return text
    ends = (text.rfind(end, limit * 3 // 4, limit + 1) + len(end.strip()) for end in ("\n", ". ", "。", " "))
    return f"{text[: next((end for end in ends if end > 0), limit)]}{CUT}"


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def spliced(text: str, changes: Iterable[tuple[int, int, str]]) -> str:
    """The text with these changes made. Each is a start, an end and the new text, and they come in order."""
    pieces, reached = [], 0
    for start, end, new in changes:
        pieces += [text[reached:start], new]
        reached = end
    return "".join(pieces) + text[reached:]


def count_tokens(text: str) -> int:
    """Estimate without a tokenizer. UTF-8 length follows token counts across scripts; character counts do not."""
    return len(text.encode(errors="replace")) // 3 + 1


def conceal(secret: str) -> str:
    """Have `redact` hide this value, and each line of it. Short placeholders, such as `none`, are not secrets."""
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
    """`a, b` as people write a list of groups."""
    return tuple(name.strip() for name in clean(listed).split(",") if name.strip())


def web_address(url: str | None) -> str | None:
    """The URL, if it is safe to show as a link: on the web, and with no password."""
    return (
        redact(url)
        if url and re.fullmatch(r"https?://[^\s\x00-\x1f\ud800-\udfff]{1,2000}", url, re.IGNORECASE)
        else None
    )


def without_accents(lower_case: str) -> str:
    """The Vietnamese đ becomes d."""
    letters = unicodedata.normalize("NFKD", lower_case.replace("đ", "d"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))

"""Reads EML files, in which most programs save a mail and its attachments."""

import base64
import email
import email.errors
import email.header
import email.policy
import mimetypes
import re
from collections.abc import Iterator
from email.message import MIMEPart
from typing import Any
from urllib.parse import unquote_to_bytes

from deskhand.core.errors import InputError
from deskhand.readers import mail
from deskhand.readers.blocks import Block, Caveat
from deskhand.readers.caveats import PICTURES
from deskhand.readers.encoding import decode, encoding_of
from deskhand.readers.members import Member

_RICHNESS = {"text/plain": 1, "text/html": 2, "multipart/related": 3, "multipart/mixed": 3}
_ENCODED_WORDS = re.compile(r"=\?[^?\s]+\?[BbQq]\?[^?]*\?=(?:\s*=\?[^?\s]+\?[BbQq]\?[^?]*\?=)*")
_PARAMETER_LABEL = re.compile(r"(\*=\s*\"?)([\w.:-]+)(?=')")
_LABEL = re.compile(rb"charset\s*=\s*\"?([\w.:-]+)", re.IGNORECASE)
_TEXT_SUFFIXES = (".csv", ".htm", ".html", ".md", ".tsv", ".txt")


class _RecodingPolicy(email.policy.EmailPolicy):
    """Reads headers with our own choice of codec. Python's would garble a GBK character that is labelled gb2312."""

    label = ""
    """The first character set that the mail names, which is taken to be that of any unlabelled bytes in a header."""

    def header_fetch_parse(self, name: str, value: str) -> Any:
        if not value.isascii():
            value = _decoded(value.encode(errors="surrogateescape"), self.label)
        if labelled := _PARAMETER_LABEL.search(value):
            codec = encoding_of(unquote_to_bytes(value), labelled[2])
            value = _PARAMETER_LABEL.sub(lambda found: found[1] + codec, value)
        return super().header_fetch_parse(name, _ENCODED_WORDS.sub(_in_utf_8, value))


def parts(content: bytes) -> Iterator[Block | Member]:
    label = _LABEL.search(content)
    policy = _RecodingPolicy(label=label[1].decode() if label else "")  # type: ignore[call-overload]
    message = email.message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=policy)
    if not any(name in message for name in ("from", "subject", "mime-version", "content-type")):
        raise InputError("The file is corrupt, or is not a mail: it has no headers. Save it again as EML.")
    recipients = ", ".join(message.get_all("to", []) + message.get_all("cc", []))
    sent = getattr(message["date"], "datetime", None)
    yield from mail.envelope(message.get("subject", ""), message.get("from", ""), sent, recipients)
    yield from sorted(_content(message), key=lambda part: isinstance(part, Member))


def _content(part: MIMEPart) -> Iterator[Block | Member]:
    kind, name = part.get_content_type(), part.get_filename()
    if kind == "multipart/alternative":
        versions = sorted(part.iter_parts(), key=lambda each: _RICHNESS.get(each.get_content_type(), 0))
        for best in reversed(versions):
            if found := list(_content(best)):
                yield from found
                break
    elif kind == "message/rfc822":
        yield Member(f"{(name or 'attached mail').removesuffix('.eml')}.eml", part.get_content().as_bytes())
    elif part.is_multipart():
        for inner in part.iter_parts():
            yield from _content(inner)
    elif kind in ("text/html", "text/plain") and not name:
        yield from mail.body(_text(part), None) if kind == "text/html" else mail.body(None, _text(part))
    elif kind.startswith("image/") and not part.is_attachment() and (part["content-id"] or not name):
        yield PICTURES
    elif kind.endswith(("pkcs7-mime", "pgp-encrypted")):
        yield Caveat("The mail is encrypted or sealed with a signature. Save a plain copy.")
    elif name and name.lower().endswith(_TEXT_SUFFIXES) and (label := part.get_content_charset()):
        yield Member(name, _decoded(_bytes(part), label).encode("utf-8-sig", errors="replace"))
    elif not kind.endswith("-signature"):
        yield Member(name or f"attachment{mimetypes.guess_extension(kind) or ''}", _bytes(part))


def _bytes(part: MIMEPart) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _text(part: MIMEPart) -> str:
    return decode(_bytes(part), part.get_content_charset(""))


def _in_utf_8(words: re.Match[str]) -> str:
    """Rewrite a run of encoded words, such as `=?gb2312?B?6UY=?=`, as one word in UTF-8."""
    try:
        runs = email.header.decode_header(re.sub(r"\s*[\r\n]\s*", " ", words[0]))
    except email.errors.HeaderParseError:
        return words[0]
    text = "".join(_decoded(run, (label or "").partition("*")[0]) for run, label in runs)
    return f"=?utf-8?b?{base64.b64encode(' '.join(text.splitlines()).encode(errors='replace')).decode()}?="


def _decoded(content: bytes, label: str) -> str:
    return content.decode(encoding_of(content, label), errors="replace")

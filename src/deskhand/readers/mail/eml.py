"""Reads EML files, in which most programs save a mail and its attachments."""

import email
import email.policy
import mimetypes
from collections.abc import Iterator
from email.message import MIMEPart

from deskhand.core.errors import InputError
from deskhand.readers import mail
from deskhand.readers.blocks import Block, Caveat
from deskhand.readers.caveats import PICTURES
from deskhand.readers.encoding import decode
from deskhand.readers.members import Member

_RICHNESS = {"text/plain": 1, "text/html": 2, "multipart/related": 3, "multipart/mixed": 3}
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "iso-8859-1": "cp1252", "us-ascii": ""}
"""The encoding to use for a declared character set. Mail programs often name a smaller set than they use."""


def parts(content: bytes) -> Iterator[Block | Member]:
    message = email.message_from_bytes(content.removeprefix(b"\xef\xbb\xbf").lstrip(), policy=email.policy.default)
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
    elif not kind.endswith("-signature"):
        yield Member(name or f"attachment{mimetypes.guess_extension(kind) or ''}", _bytes(part))


def _bytes(part: MIMEPart) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""


def _text(part: MIMEPart) -> str:
    charset = part.get_content_charset("")
    try:
        return _bytes(part).decode(_SUPERSETS.get(charset, charset))
    except (LookupError, UnicodeDecodeError):  # The mail names no character set, or a wrong one.
        return decode(_bytes(part))

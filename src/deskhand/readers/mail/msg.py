"""Reads MSG files, in which Outlook saves a mail and its attachments.

Such a file is a compound file. The mail, each recipient and each attachment is a folder in it, with one stream for each
text or binary property, and one that lists the properties that are numbers. [MS-OXMSG] specifies this.
"""

import io
import re
import struct
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email.parser import HeaderParser
from email.utils import parseaddr

from olefile import OleFileIO  # type: ignore[import-untyped]

from deskhand.core.errors import InputError
from deskhand.readers import mail
from deskhand.readers.blocks import Block, Caveat
from deskhand.readers.caveats import PICTURES
from deskhand.readers.encoding import decode_markup, encoding_of
from deskhand.readers.members import Member
from deskhand.readers.office.archive import COMPOUND_FILE

# These are the ids of properties.
_SUBJECT, _SENT, _HEADERS, _BODY, _HTML = 0x0037, 0x0039, 0x007D, 0x1000, 0x1013
_SENDER_NAME, _SENDER_ADDRESS, _SENDER_SMTP, _SENT_FOR = 0x0C1A, 0x0C1F, 0x5D01, 0x0042
_NAME, _ADDRESS, _SMTP = 0x3001, 0x3003, 0x39FE
_DATA, _FILE_NAME, _CONTENT_ID = 0x3701, 0x3707, 0x3712
_INTERNET_CODE_PAGE, _LOCALE, _CODE_PAGE = 0x3FDE, 0x3FF1, 0x3FFD
# These are the types of properties.
_INTEGER, _LEGACY_TEXT, _TEXT, _TIME, _BINARY = 0x0003, 0x001E, 0x001F, 0x0040, 0x0102

_LABELS = {
    **{28590 + part: f"iso-8859-{part}" for part in range(1, 16)},
    **dict.fromkeys((50220, 50221, 50222), "iso-2022-jp"),
    **{1200: "utf-16le", 1201: "utf-16be", 10000: "macintosh", 20866: "koi8-r", 21866: "koi8-u", 20932: "euc-jp"},
    **{20936: "gbk", 38598: "iso-8859-8", 50225: "iso-2022-kr", 51932: "euc-jp", 51936: "gbk", 51949: "euc-kr"},
    **{52936: "hz-gb-2312", 54936: "gb18030", 65000: "utf-7"},
}
"""The code pages whose label is not "cp" and their number."""
_LOCALE_PAGES = {0x404: 950, 0xC04: 950, 0x1404: 950, 0x804: 936, 0x1004: 936, 0x42A: 1258, 0x411: 932, 0x412: 949}
_WINDOWS_PAGES = {874, 932, 936, 949, 950, *range(1250, 1259)}


@dataclass
class _Folder:
    streams: dict[tuple[int, int], bytes] = field(default_factory=dict)
    """The text and binary properties, by id and type."""
    numbers: dict[int, int] = field(default_factory=dict)

    def text(self, codec: str, *ids: int) -> str:
        """Return the first of these properties that has any text. `codec` is for text that is not in Unicode."""
        texts = (
            self.streams.get((number, kind), b"").decode(own, errors="replace").rstrip("\0")
            for number in ids
            for kind, own in ((_TEXT, "utf-16-le"), (_LEGACY_TEXT, codec))
        )
        return next(filter(None, texts), "")


def parts(content: bytes) -> Iterator[Block | Member]:
    folders = _folders(content)
    message, codec = folders[""], _legacy_codec(folders)
    recipients = [
        _person(folder.text(codec, _NAME), folder.text(codec, _SMTP, _ADDRESS))
        for name, folder in folders.items()
        if name.startswith("__recip")
    ]
    address = parseaddr(HeaderParser().parsestr(message.text(codec, _HEADERS)).get("from", ""))[1]
    sender = _person(
        message.text(codec, _SENDER_NAME, _SENT_FOR), address or message.text(codec, _SENDER_SMTP, _SENDER_ADDRESS)
    )
    yield from mail.envelope(message.text(codec, _SUBJECT), sender, _sent(message), ", ".join(recipients))
    markup, plain = message.text(codec, _HTML), message.text(codec, _BODY)
    if sent := message.streams.get((_HTML, _BINARY)):
        markup = decode_markup(sent, _label(message.numbers.get(_INTERNET_CODE_PAGE)))
    if not (markup or plain):
        yield Caveat("The mail has no plain or HTML text. If it is in rich text, save it as EML.")
    yield from mail.body(markup, plain)
    for attachment in (folder for name, folder in folders.items() if name.startswith("__attach")):
        name = attachment.text(codec, _FILE_NAME, _NAME) or "An attachment"
        content_id = attachment.text(codec, _CONTENT_ID)
        if content_id and f"cid:{content_id}" in markup:
            yield PICTURES
        elif (_DATA, _BINARY) in attachment.streams:
            yield Member(name, attachment.streams[_DATA, _BINARY])
        else:
            yield Caveat(f"{name} is an Outlook item or a link, and was left out. Save it as a file of its own.")


def _folders(content: bytes) -> dict[str, _Folder]:
    """Return the mail's own properties under the name "", and those of each folder directly inside it."""
    folders: defaultdict[str, _Folder] = defaultdict(_Folder)
    if content.startswith(COMPOUND_FILE):
        try:
            with OleFileIO(io.BytesIO(content)) as file:
                for *outer, name in (path for path in file.listdir() if len(path) <= 2):
                    if found := re.fullmatch(r"__substg1\.0_([0-9A-F]{4})([0-9A-F]{4})", name):
                        key = int(found[1], 16), int(found[2], 16)
                        folders["".join(outer)].streams[key] = file.openstream([*outer, name]).read()
                    elif name == "__properties_version1.0" and not outer:
                        folders[""].numbers = _numbers(file.openstream(name).read()[32:])
        except Exception as error:  # The library has no error type of its own.
            raise InputError(f"The file is corrupt, or is not an Outlook mail ({error}). Save it as EML.") from error
    if "" not in folders:
        raise InputError("The file is corrupt, or is not an Outlook mail. Save it again as MSG or EML.")
    return folders


def _numbers(listed: bytes) -> dict[int, int]:
    entries = struct.iter_unpack("<HH4xQ", listed[: len(listed) - len(listed) % 16])
    return {
        number: value if kind == _TIME else value % 2**32
        for kind, number, value in entries
        if kind in (_INTEGER, _TIME)
    }


def _legacy_codec(folders: dict[str, _Folder]) -> str:
    """Return the codec of the texts that are not in Unicode, which is that of the Windows that saved them.

    Many files do not name it. The character set that the mail was sent in, or else its language, then stands in for it.
    A name alone is too short to detect an encoding from, so all the texts are judged together.
    """
    numbers = folders[""].numbers
    sent_in = numbers.get(_INTERNET_CODE_PAGE)
    page = numbers.get(_CODE_PAGE) or (sent_in if sent_in in _WINDOWS_PAGES else None)
    texts = [text for each in folders.values() for (_, kind), text in each.streams.items() if kind == _LEGACY_TEXT]
    sample = b"\n".join(text.replace(b"\0", b"") for text in texts if not text.isascii())
    return encoding_of(sample, _label(page or _LOCALE_PAGES.get(numbers.get(_LOCALE, 0))))


def _label(code_page: int | None) -> str:
    return _LABELS.get(code_page, f"cp{code_page}") if code_page else ""


def _person(name: str, address: str) -> str:
    """Join a name and an address. Exchange's internal addresses, which begin "/O=", mean nothing to a reader."""
    if not name or name == address:
        return address
    return f"{name} <{address}>" if "@" in address and not address.startswith("/") else name


def _sent(message: _Folder) -> datetime | None:
    """Return when the mail was sent. The file counts tenths of a microsecond from the year 1601."""
    seconds = message.numbers.get(_SENT, 0) // 10**7
    return datetime(1601, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds) if 0 < seconds < 2 * 10**10 else None

"""Reads MSG files, in which Outlook saves a mail and its attachments."""

from collections.abc import Iterator

from oxmsg import Message

from deskhand.core.errors import InputError
from deskhand.readers import mail
from deskhand.readers.blocks import Block, Caveat
from deskhand.readers.caveats import PICTURES
from deskhand.readers.members import Member
from deskhand.readers.office.archive import COMPOUND_FILE

_CONTENT_ID = 0x3712
_DISPLAY_NAME = 0x3001


def parts(content: bytes) -> list[Block | Member]:
    if not content.startswith(COMPOUND_FILE):  # The library would take a few bytes for the path of a file.
        raise InputError("The file is corrupt, or is not an Outlook mail. Save it again as MSG or EML.")
    try:
        return list(_parts(Message.load(content.ljust(2048, b"\0"))))
    except InputError:
        raise
    except Exception as error:  # The library has no error type of its own.
        raise InputError(f"The file is corrupt, or is not an Outlook mail ({error}). Save it as EML.") from error


def _parts(message: Message) -> Iterator[Block | Member]:
    recipients = ", ".join(f"{each.name} {each.email_address}".strip() for each in message.recipients)
    yield from mail.envelope(message.subject, message.sender or "", message.sent_date, recipients)
    markup = message.html_body
    if markup is None and message.body is None:
        yield Caveat("The mail has no plain or HTML text. If it is in rich text, save it as EML.")
    yield from mail.body(markup, message.body)
    for attachment in message.attachments:
        name = attachment.file_name or attachment.properties.str_prop_value(_DISPLAY_NAME) or "An attachment"
        content_id = attachment.properties.str_prop_value(_CONTENT_ID)
        if content_id and f"cid:{content_id}" in (markup or ""):
            yield PICTURES
        elif attachment.file_bytes is None:
            yield Caveat(f"{name} is an Outlook item or a link, and was left out. Save it as a file of its own.")
        else:
            yield Member(name, attachment.file_bytes)

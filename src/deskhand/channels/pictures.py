"""Fetch the pictures of a message from its platform, and attach them to the writer's thread."""

import asyncio
import logging
import re
from urllib.parse import urlsplit

from deskhand.channels.platform import Message, Platform, Rejected
from deskhand.channels.wording import say
from deskhand.core.errors import DeskhandError, describe
from deskhand.core.events import MOST_ATTACHMENTS
from deskhand.core.user import User
from deskhand.runs.runtime import Runtime

SECONDS = 45
"""The time for all of a message's pictures. The courier's whole step may take 60 seconds."""

log = logging.getLogger(__name__)


async def attach_pictures(
    runtime: Runtime, platform: Platform, message: Message, user: User, thread_id: str
) -> list[str]:
    """Return the ids of the pictures that could be attached. `message.unread_pictures` then tells of any others.

    This is safe to repeat, since a thread takes the same file only once.
    """
    quota, ids, unread = runtime.team.attachments, list[str](), message.pictures[MOST_ATTACHMENTS:]
    if message.pictures and not (runtime.team.takes_pictures and quota.files and quota.megabytes):
        message.unread_pictures = say("no_pictures", message.language)
        return []
    deadline = asyncio.get_running_loop().time() + SECONDS
    for picture in message.pictures[:MOST_ATTACHMENTS]:
        try:
            async with asyncio.timeout_at(deadline):
                content = await platform.download(message, picture)
                # Nobody can delete a conversation here, and direct messages are one thread that never ends.
                await runtime.library.attachments.make_room(user, quota, thread_id, len(content), keep=ids)
                ids.append((await runtime.attach(picture.name, content, user, thread_id)).id)
        except (DeskhandError, TimeoutError) as error:
            log.warning("A picture on %s is not read. %s", platform.name, describe(error))
            unread.append(picture)
    names = ", ".join(picture.name for picture in unread)
    message.unread_pictures = names and say("unread_pictures", message.language, names)
    return ids


def on_host_of(base: str, url: str, *domains: str) -> str:
    """Return `url`, or raise unless it is on the server of `base`, or under one of these domains over HTTPS.

    A message's writer may be able to choose the address of its file, and the request may carry our token.
    """
    try:
        ours, theirs = urlsplit(base), urlsplit(url)
    except ValueError:
        raise Rejected("Its address is not valid.") from None
    host = theirs.netloc.lower()
    is_under = (
        theirs.scheme == "https"
        and re.fullmatch(r"[a-z0-9.-]+", host)
        and host.endswith(tuple(f".{one}" for one in domains))
    )
    if not (is_under or (theirs.scheme, host) == (ours.scheme, ours.netloc.lower())):
        raise Rejected(f"It is on {theirs.hostname}, which is not one of the platform's own servers.")
    return url

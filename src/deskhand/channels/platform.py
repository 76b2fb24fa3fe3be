"""The base class `Platform`, which Slack and Teams implement, and the messages that are exchanged with one."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, Protocol

from pydantic import BaseModel

from deskhand.config.channels import ChatOptions, chat_realm
from deskhand.core.email import plain_address
from deskhand.core.errors import ServiceError
from deskhand.core.events import Id, Text
from deskhand.core.retries import seconds_asked
from deskhand.core.text.language import Language
from deskhand.core.user import User

Json = dict[str, Any]
NO_ADDRESSES = "people have no e-mail address here, and find no document that is shared with one"
Action = Literal["approve", "decline", "up", "down", "ask_person", "leave_person"]


class SentPicture(BaseModel):
    """A picture that came with a message, and that the platform holds."""

    name: Text
    url: Text


class Message(BaseModel):
    """What somebody wrote to the team."""

    id: Text
    """The message's id within its room. It is the same each time the platform delivers the message."""
    room: Text
    thread: Text = ""
    """The thread's id within its room. It is empty if the whole room is one conversation."""
    reply_to: dict[str, str] = {}
    """Whatever else the platform needs in order to post a reply in the same place."""
    shared: bool
    """Whether people other than the writer can read the room."""
    with_outsiders: bool = False
    """Whether people of other companies can be in the room."""
    user_id: Id
    user_name: Text = ""
    text: Text
    pictures: list[SentPicture] = []
    has_files: bool = False
    """Whether it came with files that are no pictures, which are not read."""
    unread_pictures: str = ""
    """If some of its pictures could not be attached, a sentence that tells the writer so."""
    language: Language | None = None
    refusal: str = ""
    """If the message gets no run, the reason why."""


class Press(BaseModel):
    """What a button stands for. The platform sends it back when the button is pressed."""

    action: Action
    target: Id
    """The id of the approval or run that the button acts on."""
    language: Language | None = None


@dataclass(frozen=True)
class Post:
    """One message of ours, short enough for any platform."""

    text: str = ""
    """The body, as Markdown in which mentions have been disabled."""
    details: str = ""
    """Plain text that is shown exactly as it is. The labels in the fields below are plain text too."""
    notes: list[tuple[str, str | None]] = field(default_factory=list)
    """Lines of small print, each with a URL if it has one."""
    question: str = ""
    """The label of a box to write in."""
    buttons: list[tuple[str, Press]] = field(default_factory=list)


class Inbox(Protocol):
    async def receive(self, message: Message, *, only_if_following: bool = False) -> None:
        """Store a message to answer. With `only_if_following`, do so only if its writer has asked in that thread."""

    async def press(self, press: Press, message: Message) -> str:
        """Act on a button, and return what to tell the person who pressed it.

        The message says who pressed it, where, and what they wrote in its box.
        """


class Rejected(ServiceError):
    """The platform will never take this request."""


class RateLimited(ServiceError):
    def __init__(self, message: str, retry_after: str | None) -> None:
        super().__init__(message)
        self.seconds = seconds_asked(retry_after)


class Platform(ABC):
    """A chat platform. Its methods raise `ServiceError` for what may work later, and `Rejected` for what will not."""

    name: ClassVar[str]
    pause: ClassVar[float]
    """The least time between two posts in one room, in seconds."""
    options: ChatOptions

    @property
    def realm(self) -> str:
        return chat_realm(self.name)

    def person(self, user_id: str, name: str = "") -> User:
        return User(id=user_id, realm=self.realm).described(name, {})

    async def member(self, user_id: str, name: str) -> User:
        """Return the user, with their e-mail address and the Deskhand groups that their groups on the platform map to.

        This is never the asker in a room that others can read.
        """
        theirs = await self.groups_of(user_id) if self.options.groups else ()
        ours = {group for each in theirs for group in self.options.groups.get(each, ())}
        email = plain_address(await self.email_of(user_id))
        return self.person(user_id, name).model_copy(update={"groups": tuple(sorted(ours)), "email": email})

    async def name_of(self, message: Message) -> str:
        return message.user_name

    async def has_outsiders(self, message: Message) -> bool:
        """Return whether people of other companies can now be in the room of an earlier message."""
        return message.with_outsiders

    async def listen(self, inbox: Inbox) -> None:  # noqa: B027
        """Fetch events until cancelled, if the platform does not send them to `handle`."""

    @abstractmethod
    async def handle(self, inbox: Inbox, body: bytes, headers: Mapping[str, str]) -> Json:
        """Check that a request is the platform's own, act on it, and return the body of the reply."""

    @abstractmethod
    async def is_from_guest(self, message: Message) -> bool:
        """Return whether the message's writer is a guest, or belongs to another company."""

    @abstractmethod
    async def has_left(self, message: Message) -> bool:
        """Return whether the writer of an earlier message has since lost their account. It may raise `Rejected`."""

    @abstractmethod
    async def groups_of(self, user_id: str) -> Collection[str]:
        """Return the platform's groups that this person is in. Only the keys of `options.groups` need be checked."""

    @abstractmethod
    async def email_of(self, user_id: str) -> str | None:
        """Return this person's e-mail address, if the platform vouches for it and the app is allowed to read it."""

    @abstractmethod
    async def download(self, message: Message, picture: SentPicture) -> bytes:
        """Fetch one of the message's pictures. Raise `Rejected` if its address is not the platform's own."""

    @abstractmethod
    def render(self, post: Post) -> list[Json]:
        """Convert a post to one or more messages in the platform's format."""

    @abstractmethod
    async def send(self, beside: Message, content: Json, replacing: str | None) -> str:
        """Post a message, or edit the one whose id is `replacing`. Return its id."""

    @abstractmethod
    def check(self) -> AsyncIterator[str]:
        """Yield a line for each thing that works, and raise at the first that does not. `deskhand doctor` uses this."""

    @abstractmethod
    async def close(self) -> None: ...

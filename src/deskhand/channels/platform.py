"""What a chat platform gives and takes. All that differs between platforms is behind `Platform`."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Literal, Protocol

from pydantic import BaseModel

from deskhand.config.channels import ChatOptions, chat_realm
from deskhand.core.errors import ServiceError
from deskhand.core.events import Id, Text
from deskhand.core.retries import seconds_asked
from deskhand.core.text.language import Language
from deskhand.core.user import User

Json = dict[str, Any]
Action = Literal["approve", "decline", "up", "down", "ask_person", "leave_person"]


class Message(BaseModel):
    """What somebody wrote to the team."""

    id: Text
    """Within its room. Each delivery of the message has the same."""
    room: Text
    thread: Text = ""
    """Within its room. Empty if the whole room is one conversation."""
    reply_to: dict[str, str] = {}
    """Whatever else the platform needs to post beside it."""
    shared: bool
    """Others can read the room."""
    with_outsiders: bool = False
    """The room is one that other companies can be part of."""
    user_id: Id
    user_name: Text = ""
    text: Text
    has_files: bool = False
    language: Language | None = None
    refusal: str = ""
    """Why it gets no run."""


class Press(BaseModel):
    """What a button stands for. The platform sends it back when the button is pressed."""

    action: Action
    target: Id
    """An approval, or a run."""
    language: Language | None = None


@dataclass(frozen=True)
class Post:
    """One message of ours, short enough for any platform."""

    text: str = ""
    """Markdown, in which nothing can mention anybody."""
    details: str = ""
    """To be shown exactly as it is, and so are the labels below."""
    notes: list[tuple[str, str | None]] = field(default_factory=list)
    """Small print, each line with an address if it has one."""
    question: str = ""
    """The label of a box to write in."""
    buttons: list[tuple[str, Press]] = field(default_factory=list)


class Inbox(Protocol):
    async def receive(self, message: Message, *, only_if_following: bool = False) -> None:
        """Store it, to be answered. With `only_if_following`, only if its writer has asked in its thread before."""

    async def press(self, press: Press, message: Message) -> str:
        """Act on a button. The message says who pressed it, where, and what they wrote in its box.

        Returns what to tell whoever pressed it.
        """


class Rejected(ServiceError):
    """The platform will never take this request."""


class RateLimited(ServiceError):
    def __init__(self, message: str, retry_after: str | None) -> None:
        super().__init__(message)
        self.seconds = seconds_asked(retry_after)


class Platform(ABC):
    """Its methods raise `ServiceError` for what may work later, and `Rejected` for what will not."""

    name: ClassVar[str]
    pause: ClassVar[float]
    """Seconds between two posts in one room."""
    options: ChatOptions

    @property
    def realm(self) -> str:
        return chat_realm(self.name)

    def person(self, user_id: str, name: str = "") -> User:
        return User(id=user_id, realm=self.realm).described(name, {})

    async def member(self, user_id: str, name: str) -> User:
        """The person, with our groups for those that they have on the platform."""
        theirs = await self.groups_of(user_id) if self.options.groups else ()
        ours = {group for each in theirs for group in self.options.groups.get(each, ())}
        return self.person(user_id, name).model_copy(update={"groups": tuple(sorted(ours))})

    async def name_of(self, message: Message) -> str:
        return message.user_name

    async def listen(self, inbox: Inbox) -> None:  # noqa: B027
        """Fetch events until cancelled, if the platform does not send them to `handle`."""

    @abstractmethod
    async def handle(self, inbox: Inbox, body: bytes, headers: Mapping[str, str]) -> Json:
        """Check that a request is the platform's own, act on it, and return the body of the reply."""

    @abstractmethod
    async def is_from_guest(self, message: Message) -> bool:
        """Whether its writer is a guest, or belongs to another company."""

    @abstractmethod
    async def groups_of(self, user_id: str) -> Collection[str]:
        """Which keys of `options.groups` this person is in."""

    @abstractmethod
    def render(self, post: Post) -> list[Json]:
        """As one or more of the platform's messages."""

    @abstractmethod
    async def send(self, beside: Message, content: Json, replacing: str | None) -> str:
        """Post a message, or change an earlier one. Returns its id."""

    @abstractmethod
    def check(self) -> AsyncIterator[str]:
        """For `deskhand doctor`: say what works, and raise at the first thing that does not."""

    @abstractmethod
    async def close(self) -> None: ...

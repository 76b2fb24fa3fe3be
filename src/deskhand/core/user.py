"""Define `User`, the person who asks a question or calls the API."""

from collections.abc import Mapping
from typing import Literal, Self

from pydantic import BaseModel, Field

from deskhand.core.text import clean

Role = Literal["user", "service", "admin"]

MOST_ATTRIBUTES, DETAIL_CHARACTERS = 20, 200
VISITORS, CUSTOMERS = "channel:visitors", "channel:customers"
"""The realms of the widget's users: anonymous visitors, and customers whom the host site has signed in."""


class User(BaseModel, frozen=True):
    """A person, who is identified by realm and id together: the same id in another realm is somebody else."""

    id: str = ""
    realm: str = "local"
    groups: tuple[str, ...] = ()
    role: Role = "user"
    name: str = ""
    email: str = Field(default="", exclude_if=lambda email: not email)
    """The person's verified e-mail address, in lower case."""
    attributes: dict[str, str] = {}
    """Facts about the person. A run keeps only those that the team's `user_attributes` names."""
    stands_in_for: str = Field(default="", exclude_if=lambda realm: not realm)
    """The original asker's realm, when an admin asks their question again. That realm's limits then apply."""

    def __hash__(self) -> int:
        return hash(self.person)

    def described(self, name: object, attributes: Mapping[str, object] | None) -> Self:
        """Return a copy with this name and these attributes, each cut to one short line.

        Empty attributes are dropped.
        """
        lines = {key: line for key, value in (attributes or {}).items() if (line := _line(value))}
        return self.model_copy(update={"name": _line(name), "attributes": lines})

    @property
    def person(self) -> tuple[str, str]:
        return self.realm, self.id

    @property
    def anonymous(self) -> bool:
        """Whether this is a visitor of the widget who has not signed in."""
        return self.realm == VISITORS

    @property
    def public(self) -> bool:
        """Whether this person came through the widget, as a visitor or as a signed-in customer."""
        return (self.stands_in_for or self.realm) in (VISITORS, CUSTOMERS)


def _line(value: object) -> str:
    if isinstance(value, list | tuple):
        value = ", ".join(str(item) for item in value if not isinstance(item, dict | list))
    text = "" if value is None or isinstance(value, dict) else str(value)
    return clean(" ".join(text.split()))[:DETAIL_CHARACTERS]


OPERATOR = User(role="admin")
"""The user who runs the process. The terminal, the Python API and a server without authentication act as this user."""

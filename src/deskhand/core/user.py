"""Who is asking."""

from collections.abc import Collection, Mapping
from typing import Literal, Self

from pydantic import BaseModel, Field

from deskhand.core.text import clean

Role = Literal["user", "service", "admin"]

MOST_ATTRIBUTES, DETAIL_CHARACTERS = 20, 200
VISITORS, CUSTOMERS = "channel:visitors", "channel:customers"
"""The realms of the widget's users: those whom nobody knows, and those whom the host site vouches for."""


class User(BaseModel, frozen=True):
    """A person is (realm, id): the same id in another realm is somebody else."""

    id: str = ""
    realm: str = "local"
    groups: tuple[str, ...] = ()
    role: Role = "user"
    name: str = ""
    email: str = Field(default="", exclude_if=lambda email: not email)
    """The address that the operator gave this person's key."""
    attributes: dict[str, str] = {}
    """In a run, only those that the team's `user_attributes` names."""
    stands_in_for: str = Field(default="", exclude_if=lambda realm: not realm)
    """When an admin asks somebody's question again, that person's realm. Its channel's limits then apply."""

    def __hash__(self) -> int:
        return hash(self.person)

    def described(self, name: object, attributes: Mapping[str, object] | None) -> Self:
        """This person with a name and attributes, each made one short line of text. Empty ones are left out."""
        lines = {key: line for key, value in (attributes or {}).items() if (line := _line(value))}
        return self.model_copy(update={"name": _line(name), "attributes": lines})

    @property
    def person(self) -> tuple[str, str]:
        return self.realm, self.id

    @property
    def anonymous(self) -> bool:
        """Whether this is a visitor of the widget whom nobody knows."""
        return self.realm == VISITORS

    @property
    def public(self) -> bool:
        """Whether this person came through the widget, as a visitor or as a signed-in customer."""
        return (self.stands_in_for or self.realm) in (VISITORS, CUSTOMERS)

    def may_see(self, groups: Collection[str]) -> bool:
        """Whether a document or specialist that is kept to these groups reaches this user."""
        return not groups or self.role == "admin" or not set(groups).isdisjoint(self.groups)


def _line(value: object) -> str:
    if isinstance(value, list | tuple):
        value = ", ".join(str(item) for item in value if not isinstance(item, dict | list))
    text = "" if value is None or isinstance(value, dict) else str(value)
    return clean(" ".join(text.split()))[:DETAIL_CHARACTERS]


OPERATOR = User(role="admin")
"""Whoever runs the process: the terminal, the Python API, and the caller of an open server."""

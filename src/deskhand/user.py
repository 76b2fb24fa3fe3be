"""Who is asking."""

from collections.abc import Collection
from typing import Literal

from pydantic import BaseModel

Role = Literal["user", "service", "admin"]


class User(BaseModel, frozen=True):
    """A person is (realm, id): the same id in another realm is somebody else."""

    id: str = ""
    realm: str = "local"
    groups: tuple[str, ...] = ()
    role: Role = "user"

    @property
    def person(self) -> tuple[str, str]:
        return self.realm, self.id

    def may_see(self, groups: Collection[str]) -> bool:
        """Whether a document or specialist that is kept to these groups reaches this user."""
        return not groups or self.role == "admin" or not set(groups).isdisjoint(self.groups)


OPERATOR = User(role="admin")
"""Whoever runs the process: the terminal, the Python API, and the caller of an open server."""

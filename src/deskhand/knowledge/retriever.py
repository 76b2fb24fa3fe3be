"""The interface of a search, which the built-in library and a remote service both implement."""

from collections.abc import Sequence
from typing import Protocol, Self

from pydantic import BaseModel, Field, SkipValidation

from deskhand.core.document_dates import DocumentDate, date_of
from deskhand.core.labels import Audience
from deskhand.core.user import User
from deskhand.store.passages import StoredPassage


class Passage(BaseModel, frozen=True):
    text: str
    source: str
    """The file's name, with its path inside a synced folder."""
    heading: str = ""
    place: str = ""
    """The page, slide or sheet, in words."""
    page: int | None = None
    collection: str = ""
    document_id: str | None = None
    url: str | None = None
    date: DocumentDate | None = None
    """The date of its document, if that is known."""
    superseded: bool = False
    score: float = 0
    """How well the passage matches the query. Higher is better."""
    id: int = Field(default=0, exclude=True, repr=False)
    digest: str = Field(default="", exclude=True, repr=False)
    """The version of its document that it is from."""
    audience: SkipValidation[Audience] = Field(default=Audience(), exclude=True, repr=False)
    """Who could read its document when the text was read. It is never dumped: no client may learn who else reads it."""

    @classmethod
    def of(cls, stored: StoredPassage, score: float = 0) -> Self:
        date = date_of(stored.own_date, stored.source, stored.changed_on)
        return cls(**stored._asdict(), date=date, superseded=bool(stored.superseded_by), score=score)


class Retriever(Protocol):
    async def search(self, query: str, *, user: User, collections: Sequence[str], limit: int) -> list[Passage]:
        """Return the best passages that this user may read, best first. Raise `ServiceError` if the search fails."""

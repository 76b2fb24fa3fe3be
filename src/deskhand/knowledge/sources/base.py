"""What a source of documents yields, and what a sync expects of it."""

from collections.abc import AsyncIterator, Callable
from pathlib import PurePath
from typing import Annotated, Any, ClassVar

from pydantic import AfterValidator, BeforeValidator, Field
from pydantic.dataclasses import dataclass

from deskhand.options import Groups, Section
from deskhand.text import clean, web_address

_TEXT_FORMATS = (".csv", ".eml", ".htm", ".html", ".json", ".markdown", ".mdx", ".rst", ".rtf", ".tsv", ".txt")


def _link(url: str) -> str:
    if not (safe := web_address(url.replace(" ", "%20"))):
        raise ValueError("give an http:// or https:// address")
    return safe


@dataclass(frozen=True)
class Document:
    """One document of a source."""

    name: Annotated[str, Field(min_length=1), BeforeValidator(lambda name: clean(name) if type(name) is str else name)]
    """Unique within its source. Citations show it, and its suffix says how bytes are read."""
    content: Annotated[str | bytes | Callable[[], Any], Field(repr=False)]
    """Text, bytes, or a function (plain or async) that returns them. That is called only if `version` has changed."""
    url: Annotated[str, AfterValidator(_link)] | None = None
    """Where a person can open the original."""
    groups: Groups | None = None
    """Who may read it. If it names none, those of the source's entry in the team file apply."""
    version: Annotated[Any, AfterValidator(lambda version: None if version is None else clean(str(version)))] = None
    """Anything that changes when the content does, such as a date. With none, the content is compared."""


@dataclass(frozen=True)
class Unreachable:
    """A part of a source that could not be listed. What was indexed from it is kept."""

    path: str
    """The documents at or under this path. An empty one is the whole source."""
    label: str
    cause: str


class DocumentSource(Section):
    """An entry under `documents:`. Each kind is a subclass, whose fields are the entry's keys."""

    key: ClassVar[str]
    """The key that shows an entry to be of this kind."""
    fetch_later: ClassVar[bool] = False
    """Contents can still be fetched when the listing is over. Then deletions need not wait for slow reading."""

    groups: Groups = []

    @property
    def id(self) -> str:
        """Stored with its documents, so it must stay the same from one start to the next."""
        raise NotImplementedError

    def documents(self, siblings: "list[DocumentSource]") -> AsyncIterator[Document | Unreachable]:
        """Everything that it holds now. `siblings` are all the sources of its collection."""
        raise NotImplementedError

    def check(self) -> None:
        """Raise a `ConfigError` if this entry cannot work. It contacts nothing."""


def format_of(name: str, content: str | bytes) -> str:
    """The suffix by which to read it. Text is Markdown unless its name says that it is another kind of text."""
    suffix = PurePath(name).suffix.lower()
    return suffix if isinstance(content, bytes) or suffix in _TEXT_FORMATS else ".md"

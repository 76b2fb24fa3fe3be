"""What a source of documents yields, and what a sync expects of it."""

from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass as plain_dataclass
from datetime import timedelta
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, ClassVar, Protocol, Self

from pathspec import GitIgnoreSpec
from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, model_validator
from pydantic.dataclasses import dataclass

from deskhand.config.sections import Duration, Groups, Listed, Section, link
from deskhand.core.text import clean
from deskhand.readers.formats import PICTURE_SUFFIXES, SUFFIXES, suffix_of

_TEXT_FORMATS = (".csv", ".eml", ".htm", ".html", ".json", ".markdown", ".mdx", ".rst", ".rtf", ".tsv", ".txt")


Patterns = Annotated[tuple[str, ...], Listed]


@dataclass(frozen=True)
class Document:
    """One document of a source."""

    name: Annotated[str, Field(min_length=1), BeforeValidator(lambda name: clean(name) if type(name) is str else name)]
    """Unique within its source. Citations show it, and its suffix says how bytes are read."""
    content: Annotated[str | bytes | Callable[[], Any], Field(repr=False)]
    """Text, bytes, or a function (plain or async) that returns them. That is called only if `version` has changed."""
    url: Annotated[str, AfterValidator(link)] | None = None
    """Where a person can open the original."""
    groups: Groups | None = None
    """Who may read it. If it names none, those of the source's entry in the team file apply."""
    version: Annotated[Any, AfterValidator(lambda version: None if version is None else clean(str(version)))] = None
    """Anything that changes when the content does, such as a date. With none, the content is compared."""


@plain_dataclass(frozen=True)
class Unreachable:
    """A part of a source that could not be listed. What was indexed from it is kept."""

    path: str
    """The documents at or under this path. An empty one is the whole source."""
    label: str
    cause: str
    seems_empty: bool = False
    """The source said that nothing is there for us. That is believed after a day, or when an admin confirms it."""


@plain_dataclass(frozen=True)
class Closed:
    """A folder that a working source has refused to list. What was indexed from it leaves the search at once."""

    path: str


@plain_dataclass(frozen=True)
class Skipped:
    """Something that is left out on purpose, and counted. If it was indexed, it leaves the search at once."""

    name: str
    why: str = "unreadable"


@plain_dataclass(frozen=True)
class Remark:
    """For the operator, and no failure. With `partial`, the listing is not whole, so nothing is deleted."""

    text: str
    partial: bool = False


Item = Document | Unreachable | Closed | Skipped | Remark


class Notes(Protocol):
    """What a source remembers between syncs. After a whole listing, those that it did not ask for are dropped."""

    async def get(self, key: str) -> Any: ...

    async def put(self, key: str, value: JsonValue) -> None: ...


@plain_dataclass(frozen=True)
class SyncContext:
    siblings: Sequence["DocumentSource"]
    """All the sources of the collection."""
    notes: Notes
    cache: Path
    """A folder on this machine that is the source's own, and may not exist yet."""
    is_closed: Callable[[str], bool] = lambda place: False
    """Whether another source of the team keeps this place from this source's readers."""
    is_in_outage: bool = False
    """The last sync was not believed, so neither should the notes that it left be."""


class DocumentSource(Section):
    """An entry under `documents:`. Each kind is a subclass, whose fields are the entry's keys."""

    kind: ClassVar[str]
    local: ClassVar[bool] = False
    """Listing it is cheap, so that is done at every start."""
    fetch_later: ClassVar[bool] = False
    """Contents can still be fetched when the listing is over. Then deletions need not wait for slow reading."""
    own_groups: ClassVar[bool] = False
    """Its documents may name groups of their own."""
    has_scans: ClassVar[bool] = True
    """Otherwise its pictures are most likely illustrations, and are read only if `include` asks for them."""

    groups: Groups = []
    include: Patterns = ()
    exclude: Patterns = ()
    every: Duration = timedelta(hours=1)

    @classmethod
    def takes(cls, entry: dict[str, Any]) -> bool:
        """Whether an entry of the team file is of this kind."""
        return cls.kind in entry

    @property
    def id(self) -> str:
        """Stored with its documents and shown to admins, so it stays the same between starts, and holds no secret."""
        raise NotImplementedError

    @property
    def place(self) -> str:
        """Where its documents are: a path that is the same for every source that leads there. Empty if none does."""
        return ""

    @property
    def branch(self) -> str:
        """Two sources at one place hold the same files only if they agree on this."""
        return ""

    def place_of(self, name: str) -> str:
        return f"{self.place}/{name}"

    def documents(self, context: SyncContext) -> AsyncGenerator[Item]:
        """Everything that it holds now."""
        raise NotImplementedError

    def check(self) -> None:
        """Raise a `ConfigError` if this entry cannot work. It contacts nothing."""

    def excludes(self, name: str) -> bool:
        return bool(self.exclude) and _matcher(self.exclude).match_file(name)

    def selects(self, name: str) -> bool:
        """Whether the entry's keys ask for a document of this name."""
        return not self.excludes(name) and (not self.include or _matcher(self.include).match_file(name))

    def why_not(self, name: str) -> str | None:
        """The reason to skip a document of this name, if there is one."""
        if not self.selects(name):
            return "excluded"
        return None if self.can_read(name) else "unreadable"

    def can_read(self, name: str) -> bool:
        suffix = suffix_of(name)
        return suffix in SUFFIXES and (suffix not in PICTURE_SUFFIXES or self.has_scans or bool(self.include))


class SharedDrive(DocumentSource):
    """A service whose own permissions are not mirrored. Leaving `groups` out by mistake would publish all of it."""

    @model_validator(mode="before")
    @classmethod
    def _says_who_may_read(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.get("groups", []) in ([], ()):
            raise ValueError(
                "its own permissions are not mirrored, so give `groups`; `groups: everyone` opens it to all"
            )
        return given

    @model_validator(mode="after")
    def _opens_to_everyone(self) -> Self:
        self.groups = [] if self.groups == ["everyone"] else self.groups
        return self


@lru_cache(maxsize=256)
def _matcher(patterns: tuple[str, ...]) -> GitIgnoreSpec:
    return GitIgnoreSpec.from_lines(pattern.removeprefix("./") for pattern in patterns)


def without_slashes(title: str) -> str:
    """A title as one part of a name, where a slash would read as a folder."""
    return title.replace("/", "∕")


def distinct(name: str, id: str, taken: set[str]) -> str:
    """For services that let two things in one folder have one name."""
    path = PurePosixPath(name)
    taken.add(free := str(path.with_stem(f"{path.stem} ({id})")) if name in taken else name)
    return free


def format_of(name: str, content: str | bytes) -> str:
    """The suffix by which to read it. Text is Markdown unless its name says that it is another kind of text."""
    suffix = suffix_of(name)
    return suffix if isinstance(content, bytes) or suffix in _TEXT_FORMATS else ".md"

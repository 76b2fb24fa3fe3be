"""The base class of every source, and the items that a source yields to a sync."""

from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass as plain_dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache
from pathlib import Path, PurePosixPath
from typing import Annotated, Any, ClassVar, Literal, Protocol, Self

from pathspec import GitIgnoreSpec
from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, PlainValidator, model_validator
from pydantic.dataclasses import dataclass

from deskhand.config.sections import GUARDS, Duration, Groups, Listed, Section, link
from deskhand.core.labels import Readers
from deskhand.core.text import clean
from deskhand.knowledge.sharing import checked_readers
from deskhand.readers import ocr
from deskhand.readers.formats import SUFFIXES, is_picture, suffix_of

_TEXT_FORMATS = (".csv", ".eml", ".htm", ".html", ".json", ".markdown", ".mdx", ".rst", ".rtf", ".tsv", ".txt")


Patterns = Annotated[tuple[str, ...], Listed]


@dataclass(frozen=True, config={"extra": "forbid"})  # A misspelt `readers` must not leave a document open.
class Document:
    """One document of a source."""

    name: Annotated[str, Field(min_length=1), BeforeValidator(lambda name: clean(name) if type(name) is str else name)]
    """A name that is unique within the source. Citations show it, and its suffix says how bytes are read."""
    content: Annotated[str | bytes | Callable[[], Any], Field(repr=False)]
    """Text, bytes, or a function (plain or async) that returns them. That is called only if `version` has changed."""
    url: Annotated[str, AfterValidator(link)] | None = None
    """Where a person can open the original."""
    groups: Groups | None = None
    """Who may read it. If it names none, those of the source's entry in the team file apply."""
    version: Annotated[Any, AfterValidator(lambda version: None if version is None else clean(str(version)))] = None
    """Anything that changes when the content does, such as a date. With none, the content is compared."""
    readers: Annotated[Readers, PlainValidator(checked_readers)] = ()
    """Lists of e-mail addresses, `@domain`s and groups. A reader must match an entry of every list."""
    changed: datetime | date | None = None
    """When it was last changed. That is its date, unless its text or its name gives one."""


@plain_dataclass(frozen=True)
class Unreachable:
    """A part of a source that could not be listed. What was indexed from it is kept."""

    path: str
    """The path that could not be listed, which covers all documents under it. Empty means the whole source."""
    label: str
    cause: str
    seems_empty: bool = False
    """Whether the source answered that it is empty. That is believed after a day, or when an admin confirms it."""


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
    """A message for the operator that is no failure. `partial` marks an incomplete listing, so nothing is deleted."""

    text: str
    partial: bool = False


Item = Document | Unreachable | Closed | Skipped | Remark


class Notes(Protocol):
    """What a source remembers between syncs. After a complete listing, notes that it did not read are dropped."""

    async def get(self, key: str) -> Any: ...

    async def put(self, key: str, value: JsonValue) -> None: ...


@plain_dataclass(frozen=True)
class SyncContext:
    """What a sync gives to the source that it lists."""

    siblings: Sequence["DocumentSource"]
    """All the sources of the collection."""
    notes: Notes
    cache: Path
    """A local folder for this source alone. It may not exist yet."""
    is_closed: Callable[[str], bool] = lambda place: False
    """Tells whether another source of the team restricts a place, so that this source's readers may not see it."""
    is_in_outage: bool = False
    """Whether the last sync was taken for an outage, in which case the notes that it left are not to be trusted."""


class DocumentSource(Section):
    """An entry under `documents:`. Each kind is a subclass, whose fields are the entry's keys."""

    kind: ClassVar[str]
    local: ClassVar[bool] = False
    """Whether listing the source is cheap, so that it is done at every start."""
    fetch_later: ClassVar[bool] = False
    """Whether contents can be fetched after the listing ends, so that deletions need not wait for slow reading."""
    own_groups: ClassVar[bool] = False
    """Whether its documents may name groups of their own."""
    nests_by_id: ClassVar[bool] = False
    """Whether its place is an id, so that only a listing shows which other sources of its kind lie inside it."""
    has_scans: ClassVar[bool] = True
    """Whether its pictures are likely to be scans. If not, they are read only if `include` asks for them."""

    groups: Groups = []
    """The groups that may read these documents. With none, everyone who may use the specialist reads them.

    Confluence, SharePoint and Drive require this key or `permissions`. There, `everyone` opens the documents to all.
    """
    include: Patterns = ()
    """Patterns as in `.gitignore`. If any are given, only documents whose names match are read."""
    exclude: Patterns = ()
    """Patterns as in `.gitignore`. Documents whose names match are left out."""
    every: Duration = timedelta(hours=1)
    """The time from the end of one sync to the start of the next, such as `90s`, `15m`, `24h` or `7d`."""

    @classmethod
    def takes(cls, entry: dict[str, Any]) -> bool:
        """Return whether an entry of the team file is of this kind."""
        return cls.kind in entry

    @property
    def id(self) -> str:
        """The source's id. It is stored with documents and shown to admins, so it is stable and holds no secret."""
        raise NotImplementedError

    @property
    def place(self) -> str:
        """The location of the documents, as a path that is the same for all sources that lead there.

        It is used to find sources that overlap, and is empty for a kind that cannot overlap.
        """
        return ""

    @property
    def branch(self) -> str:
        """The branch of a repository. Two sources at one place hold the same files only if their branches agree."""
        return ""

    @property
    def mirrors(self) -> bool:
        """Whether its documents get their readers from the service. Any that a sync does not list is then closed."""
        return False

    def place_of(self, name: str) -> str:
        return f"{self.place}/{name}"

    def documents(self, context: SyncContext) -> AsyncGenerator[Item]:
        """Yield every document that the source holds, and an item for each part that is skipped or cannot be listed."""
        raise NotImplementedError

    def check(self) -> None:
        """Raise a `ConfigError` if this entry cannot work. It contacts nothing."""

    def excludes(self, name: str) -> bool:
        return bool(self.exclude) and _matcher(self.exclude).match_file(name)

    def selects(self, name: str) -> bool:
        """Return whether the entry's keys, such as `include` and `exclude`, ask for a document of this name."""
        return not self.excludes(name) and (not self.include or _matcher(self.include).match_file(name))

    def why_not(self, name: str) -> str | None:
        """Return the reason to skip a document of this name, or None if it should be read."""
        if not self.selects(name):
            return "excluded"
        return None if self.can_read(name) else "unreadable"

    def can_read(self, name: str) -> bool:
        if is_picture(name):
            return ocr.installed() and (self.has_scans or bool(self.include))
        return suffix_of(name) in SUFFIXES


class SharedDrive(DocumentSource):
    """A service with permissions of its own. It requires `permissions` or `groups`, so nothing is opened by mistake."""

    guards = GUARDS | {"permissions"}

    permissions: Literal["mirror"] | None = None
    """`mirror` lets each person read what the service lets them read. With `groups` too, a reader must pass both."""

    @property
    def mirrors(self) -> bool:
        return self.permissions == "mirror"

    @model_validator(mode="before")
    @classmethod
    def _says_who_may_read(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.get("groups", []) in ([], ()) and not given.get("permissions"):
            raise ValueError(
                "say who may read it, with `permissions: mirror` or with `groups`; `groups: everyone` opens it to all"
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
    """Replace the slashes in a title with a lookalike, since in a document's name they would read as folders."""
    return title.replace("/", "∕")


def distinct(name: str, id: str, taken: set[str]) -> str:
    """Return `name`, with `id` added if it is taken, and mark it taken. Some services allow duplicate names."""
    path = PurePosixPath(name)
    taken.add(free := str(path.with_stem(f"{path.stem} ({id})")) if name in taken else name)
    return free


def format_of(name: str, content: str | bytes) -> str:
    """Return the suffix that chooses a document's reader. A string is Markdown unless named as another text format."""
    suffix = suffix_of(name)
    return suffix if isinstance(content, bytes) or suffix in _TEXT_FORMATS else ".md"

"""The evidence that tools return and answers cite."""

from dataclasses import dataclass, field
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field

from deskhand.core.document_dates import DocumentDate, age_in_words
from deskhand.core.labels import Label
from deskhand.core.text import clip

Kind = Literal["document", "web", "sql", "table", "python", "function", "mcp", "workflow"]
ExtentKind = Literal["search", "excerpt", "document", "list", "pictures"]
"""The kinds of partial result: a search's best matches, a page or section, a document read in order, a list, or text
without the pictures that go with it."""


@dataclass(frozen=True)
class Picture:
    """A picture that a model may be shown: a page of a stored file, or a picture that a tool returned."""

    version: str
    """The start of the digest of the file that it is from."""
    page: int = 1
    collection: str = ""
    """The collection of its document. It is empty for a tool's picture, which is stored nowhere."""
    content: Annotated[bytes, Field(exclude=True)] = field(default=b"", compare=False, repr=False)
    """The picture's file. It is left out of checkpoints, so a run that resumes must draw the page again."""


class Evidence(BaseModel, frozen=True):
    """One thing that a tool found. The run numbers it, and models see it after its marker, `[n]`."""

    text: str
    title: str = ""
    location: str = ""
    """Where a person can find the evidence: a file name with its page, a URL, or a tool's name."""
    kind: Kind = "workflow"
    request: str = ""
    """The SQL, code or arguments that a model wrote to get the evidence. A figure in here supports no claim."""
    document_id: str | None = None
    url: str | None = None
    """The address of the original, where it has one."""
    date: DocumentDate | None = None
    """The date of its document, by which a model tells the newer of two that disagree."""
    superseded: bool = False
    """Whether an admin has put another document in the place of its own."""
    cut: bool = False
    """Whether the end of the result is missing from `text`. It then supports no claim about all or none of it."""
    empty: bool = False
    """Whether it is the result of a query that returned no rows, or only one row of NULLs."""
    computed: bool = False
    """Whether its text may have been composed by a model or its code, so that no address in it counts as sourced."""
    addresses: tuple[str, ...] = ()
    """For text that is `computed`, the addresses in it that count all the same, since the code read them from data."""
    table: str | None = None
    """The id of the stored `WholeTable` that its rows are from, if there is one."""
    picture: Picture | None = None
    """If this is set, the evidence is a picture, and `text` only says so."""
    label: Label = Label()
    """Who may read it, and whether it is outside or private text. The turn adds what it knows of the tool."""

    def labelled(self, label: Label) -> Self:
        """Return a copy that has this label as well as its own."""
        return self.model_copy(update={"label": self.label | label})

    def clipped(self, limit: int) -> Self:
        """Return a copy whose text is cut to `limit` characters, and which is marked as `cut` if anything was lost."""
        return self.model_copy(update={"text": clip(self.text, limit), "cut": self.cut or len(self.text) > limit})

    @property
    def origin(self) -> str:
        """A value that is the same for all the passages of one document or web page."""
        return self.document_id or self.url or self.location.partition(", ")[0]

    @property
    def age(self) -> str:
        """What a model is told of its document's date, and of whether that is still current."""
        return age_in_words(self.date, superseded=self.superseded)

    @property
    def caption(self) -> str:
        """The line that a model is shown above the text."""
        return " | ".join(dict.fromkeys(filter(None, (self.location, self.title, self.age))))

    @property
    def searched(self) -> bool:
        """Whether this is a passage of a document or web page, which a search may have found and may be irrelevant."""
        return self.kind in ("document", "web")

    @property
    def may_have_acted(self) -> bool:
        """Whether this comes from a kind of tool that can change things."""
        return self.kind in ("function", "mcp", "workflow")


class Extent(BaseModel, frozen=True):
    """Describes a result that is only part of a document, a list or a search's matches."""

    kind: ExtentKind
    text: str
    """Tells the model how much there is in all, and how to get the rest."""
    of: str = ""
    """The name of the document or list. Extents with the same name are added up to see what has been shown."""
    shown: list[int] = []
    total: int = 0
    """How many passages or entries there are in all. `shown` has the indexes of those in this result."""
    asked_for: list[int] = []
    """For an excerpt, the indexes of all the passages of its page or section. For pictures, their pages."""


class Chart(BaseModel, frozen=True):
    title: str
    svg: str
    untitled: bool = False
    """Whether the title was made from the names of the series, so that another chart may have the same one."""
    translations: dict[str, str] = {}
    """The labels that a model has translated, each with the text that is shown in its place."""

"""What tools return, and answers cite."""

from typing import Literal, Self

from pydantic import BaseModel

from deskhand.core.text import clip

Kind = Literal["document", "web", "sql", "python", "function", "mcp", "workflow"]
ExtentKind = Literal["search", "excerpt", "document", "list"]
"""The best matches of a search, a page or section that was asked for, a document read in order, or a list of them."""


class Evidence(BaseModel, frozen=True):
    """One thing that a tool found. The run numbers it, and models see it after its marker, `[n]`."""

    text: str
    title: str = ""
    location: str = ""
    """Where a person finds it: a file name with its page, a URL, or a tool's name."""
    kind: Kind = "workflow"
    request: str = ""
    """The SQL, code or arguments that a model wrote to get it. A figure in here is an input, never support."""
    document_id: str | None = None
    url: str | None = None
    """The address of the original, where it has one."""
    cut: bool = False
    """Whether the end of the result is missing from `text`. It then supports no claim about all or none of it."""
    empty: bool = False
    """Whether it is the result of a query that returned no rows, or only one row of NULLs."""

    def clipped(self, limit: int) -> Self:
        """Return a copy whose text is cut to `limit` characters, and which is marked as `cut` if anything was lost."""
        return self.model_copy(update={"text": clip(self.text, limit), "cut": self.cut or len(self.text) > limit})

    @property
    def searched(self) -> bool:
        """It is a passage that a search found, and so may be beside the point."""
        return self.kind in ("document", "web")

    @property
    def may_have_acted(self) -> bool:
        """It comes from a kind of tool that can change things."""
        return self.kind in ("function", "mcp", "workflow")


class Extent(BaseModel, frozen=True):
    """Says that a result is only part of what there is."""

    kind: ExtentKind
    text: str
    """For models: how much there is in all, and how to get the rest."""
    of: str = ""
    """The document or list. Results that have the same one add up."""
    shown: list[int] = []
    total: int = 0
    """How many passages or entries there are in all. `shown` has the indexes of those in this result."""
    asked_for: list[int] = []
    """For an excerpt, the indexes of all the passages of its page or section."""


class Chart(BaseModel, frozen=True):
    title: str
    svg: str
    untitled: bool = False
    """Its title was made from the names of its series, so another chart may have the same."""

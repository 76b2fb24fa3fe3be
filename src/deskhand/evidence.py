"""What tools return, and answers cite."""

from typing import Literal

from pydantic import BaseModel

Kind = Literal["document", "web", "sql", "python", "function", "mcp", "workflow"]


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

    @property
    def searched(self) -> bool:
        """It is a passage that a search found, and so may be beside the point."""
        return self.kind in ("document", "web")


class Chart(BaseModel, frozen=True):
    title: str
    svg: str

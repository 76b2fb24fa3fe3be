"""`{source: …}`: a user's function that yields documents."""

from collections.abc import AsyncGenerator, AsyncIterable
from datetime import timedelta
from pathlib import PurePath

from pydantic import Field

from deskhand.config.sections import Duration, Reference
from deskhand.core import user_code
from deskhand.core.errors import ConfigError
from deskhand.knowledge.sources.base import Document, DocumentSource, Item, SyncContext


class FunctionSource(DocumentSource):
    kind = "source"
    local = own_groups = True

    source: Reference = Field(repr=False)
    """A function that yields each `deskhand.Document`, written as `file.py:name` or `package.module:name`."""
    every: Duration = timedelta(minutes=1)
    """The time from the end of one sync to the start of the next."""

    @property
    def id(self) -> str:
        """The function's reference without its folder, which differs from one machine to the next."""
        if isinstance(self.source, str):
            return PurePath(self.source).name
        return f"function:{user_code.name_of(self.source)}"

    def check(self) -> None:
        user_code.resolve_function(self.source)

    def can_read(self, name: str) -> bool:
        """Accept any name, since a function may give text under a name that has no known suffix."""
        return True

    async def documents(self, context: SyncContext) -> AsyncGenerator[Item]:
        items = await user_code.call(user_code.resolve_function(self.source))
        if items is None:
            raise ConfigError("It returned None. A source must yield each `deskhand.Document`, or return a list.")
        async for item in items if isinstance(items, AsyncIterable) else user_code.iterate(items):
            if not isinstance(item, Document):
                raise ConfigError(f"It yielded a {type(item).__name__}. A source must yield `deskhand.Document`.")
            yield item

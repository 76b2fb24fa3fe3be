"""The `toolsets` key: a user's own subclasses of `Toolset`."""

from typing import Annotated, Any

from deskhand.config.sections import Listed, Reference
from deskhand.core.errors import ConfigError
from deskhand.core.user_code import resolve
from deskhand.tools.base import Toolset
from deskhand.tools.setup import Setup


class UserToolsets(Toolset):
    Options = Annotated[list[Reference], Listed]
    default = []

    @classmethod
    def from_options(cls, options: list[Any], setup: Setup) -> list[Toolset]:
        return [_toolset(reference) for reference in options]


def _toolset(reference: Any) -> Toolset:
    found = resolve(reference)
    if isinstance(found, type) and issubclass(found, Toolset):
        return found()
    if not isinstance(found, Toolset):
        raise ConfigError(f"{reference} must be a `deskhand.Toolset`: a subclass, or an instance of one.")
    return found

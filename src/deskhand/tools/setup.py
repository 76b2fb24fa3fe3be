"""From a specialist's keys in the team file to its toolsets."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from deskhand.config import tool_kinds
from deskhand.config.settings import Settings
from deskhand.config.team import Specialist, TeamConfig
from deskhand.core.errors import ConfigError
from deskhand.knowledge.retriever import Retriever

if TYPE_CHECKING:
    from deskhand.tools.base import Toolset


@dataclass(frozen=True)
class Setup:
    """What a kind of tool may need besides its own options."""

    name: str
    specialist: Specialist
    settings: Settings
    retriever: Retriever
    toolsets: list["Toolset"] = field(default_factory=list)
    """Those that have been made so far."""
    team: TeamConfig | None = None

    def make_toolsets(self) -> list["Toolset"]:
        for key in self.specialist.kinds:
            try:
                self.toolsets.extend(tool_kinds.load(key).from_options(getattr(self.specialist, key), self))
            except ConfigError as error:
                raise ConfigError(f"specialists.{self.name}: {error}") from error
            except Exception as error:
                raise ConfigError(f"specialists.{self.name}.{key}: {type(error).__name__}: {error}") from error
        return self.toolsets

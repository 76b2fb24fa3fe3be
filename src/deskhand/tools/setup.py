"""What `Toolset.from_options` is given besides the options."""

from collections.abc import Sequence
from dataclasses import dataclass

from deskhand.config.settings import Settings
from deskhand.config.team import Specialist, TeamConfig
from deskhand.knowledge.retriever import Retriever


@dataclass(frozen=True)
class Setup:
    """The specialist that a toolset is being made for, and the services that the toolset may use."""

    name: str
    specialist: Specialist
    settings: Settings
    retriever: Retriever
    toolsets: Sequence[object] = ()
    """The toolsets that have been made for the specialist's earlier keys."""
    team: TeamConfig | None = None

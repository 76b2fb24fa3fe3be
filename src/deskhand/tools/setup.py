"""From a specialist's keys in the team file to its toolsets."""

from collections.abc import Sequence
from dataclasses import dataclass

from deskhand.config.settings import Settings
from deskhand.config.team import Specialist, TeamConfig
from deskhand.knowledge.retriever import Retriever


@dataclass(frozen=True)
class Setup:
    """What a kind of tool may need besides its own options."""

    name: str
    specialist: Specialist
    settings: Settings
    retriever: Retriever
    toolsets: Sequence[object] = ()
    """Those that have been made so far."""
    team: TeamConfig | None = None

"""Look back over everybody's runs, and over the groups that people and documents have."""

from collections.abc import AsyncIterator

from deskhand.config.team import TeamConfig
from deskhand.core.user import User
from deskhand.knowledge.index.terms import fold
from deskhand.runs.feedback import RatedRun, rated
from deskhand.runs.runtime import Runtime
from deskhand.store import documents, keys, run_search
from deskhand.store.database import Connection
from deskhand.store.paging import Cursor
from deskhand.store.run_search import RunFilter


async def find_runs(runtime: Runtime, admin: User, wanted: RunFilter) -> tuple[AsyncIterator[RatedRun], Cursor | None]:
    """Return a page of the team's runs, and the cursor of the next page."""
    words = fold(wanted.q).split()

    def has_words(text: str) -> bool:
        return all(map(fold(text).__contains__, words))

    ids, cursor = await runtime.database.search(
        lambda connection: run_search.page(connection, runtime.team.name, wanted, has_words if words else None)
    )
    return rated(runtime, ids, admin), cursor


def known_groups(team: TeamConfig, connection: Connection) -> list[str]:
    """Return the groups that the team file, keys, documents, approved answers and recent askers have."""
    finders = run_search.recent_groups, documents.groups_in_use, keys.groups_in_use
    return sorted(team.groups.union(*(find(connection, team.name) for find in finders)))

"""Tell whether a text has become private since it was written, because a source was restricted or deleted."""

from collections.abc import Sequence

from deskhand.access.clearance import Clearance
from deskhand.config.team import TeamConfig
from deskhand.core.labels import Label
from deskhand.core.user import VISITORS, User
from deskhand.store.database import Connection


def as_of_today(connection: Connection, team: TeamConfig, labels: Sequence[Label]) -> list[Label]:
    """Return the labels, each marked as private if it names a source that not everybody may read today."""
    stranger = User(realm=VISITORS) if team.channels.widget else User()
    clearance = Clearance.of(connection, team, stranger, [label for label in labels if not label.private])
    return [label | Label(private=bool(clearance.closed_documents(label))) for label in labels]

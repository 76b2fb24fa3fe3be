"""The repository of attachments: who attached each, and to which thread."""

import sqlalchemy as sa

from deskhand.store.tables.channels import handovers
from deskhand.store.tables.documents import ATTACHED, attachments

__all__ = ["ATTACHED", "is_in_handover"]


def is_in_handover(connection: sa.Connection, team: str, id: str) -> bool:
    """Return whether the attachment belongs to a thread that is now handed over to a person."""
    same = (handovers.c[name] == attachments.c[name] for name in ("realm", "user_id", "thread_id"))
    return bool(
        connection.scalar(sa.select(sa.exists().where(attachments.c.id == id, handovers.c.team == team, *same)))
    )

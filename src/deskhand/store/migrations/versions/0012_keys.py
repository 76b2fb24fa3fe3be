"""A key has an e-mail address and an expiry. A key that opened every team is kept to its own, where that is clear."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

NO_TEAM = {"", "(several teams)"}
UNNAMED = "deskhand"


def upgrade() -> None:
    op.add_column("deskhand_keys", sa.Column("email", sa.Text, nullable=False, server_default=""))
    op.add_column("deskhand_keys", sa.Column("expires_at", sa.Double))

    connection = op.get_bind()
    tables = "runs", "usage", "documents", "answers", "workers", "keys"
    stored = " UNION ".join(f"SELECT team FROM deskhand_{table} WHERE team IS NOT NULL" for table in tables)
    teams = set(connection.scalars(sa.text(stored))) - NO_TEAM
    for key in connection.execute(
        sa.text("SELECT digest, name, role, realm FROM deskhand_keys WHERE team IS NULL")
    ).all():
        asked = _teams_asked(connection, key.role, key.realm, key.name)
        # The unnamed team may be only a trial, with the key made for a team that has stored nothing yet.
        is_only_team = len(teams) == 1 and (asked or teams != {UNNAMED})
        # An admin may manage a team without asking it anything, so their questions do not tell.
        theirs = teams if is_only_team else set() if key.role == "admin" else asked
        if len(theirs) == 1:
            keep = sa.text("UPDATE deskhand_keys SET team = :team WHERE digest = :digest")
            connection.execute(keep, {"team": min(theirs), "digest": key.digest})


def _teams_asked(connection: sa.Connection, role: str, realm: str, name: str) -> set[str]:
    """Return the teams that a key's holder has asked. The table of usage has those whose threads were deleted."""
    theirs = "realm = :realm" if role == "service" else "realm = :realm AND user_id = :name"
    query = " UNION ".join(f"SELECT team FROM deskhand_{table} WHERE {theirs}" for table in ("runs", "usage"))
    return set(connection.scalars(sa.text(query), {"realm": realm, "name": name}))

"""The tables of what people ask the team to keep for them: notes and schedules."""

import sqlalchemy as sa

from deskhand.store.tables.runs import metadata

memories = sa.Table(
    "deskhand_memories",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("team", sa.Text, nullable=False),
    sa.Column("realm", sa.Text, nullable=False),
    sa.Column("user_id", sa.Text, nullable=False),
    sa.Column("fact", sa.Text, nullable=False),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Index("deskhand_memories_person", "team", "realm", "user_id"),
)

schedules = sa.Table(
    "deskhand_schedules",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("team", sa.Text, nullable=False),
    sa.Column("realm", sa.Text, nullable=False),
    sa.Column("user_id", sa.Text, nullable=False),
    sa.Column("thread_id", sa.Text, nullable=False),
    sa.Column("question", sa.Text, nullable=False),
    sa.Column("label", sa.Text, nullable=False),  # A labels.Label: the kinds of text that the question came from.
    sa.Column("cron", sa.Text, nullable=False),
    sa.Column("timezone", sa.Text, nullable=False),
    sa.Column("owner", sa.Text, nullable=False),  # A user.User, with the rights that they were last seen with.
    sa.Column("credential", sa.Text, nullable=False),  # How the owner proved who they are.
    sa.Column("seen_at", sa.Double, nullable=False),
    # These three are copied from the delivery that asked, if it was asked for on a chat platform.
    sa.Column("platform", sa.Text),
    sa.Column("room", sa.Text),
    sa.Column("message", sa.Text),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("next_at", sa.Double),  # Null once it has stopped.
    sa.Column("last_at", sa.Double),
    sa.Column("last_run_id", sa.Text),  # It has no foreign key, since a schedule outlives its runs.
    sa.Column("stopped_at", sa.Double),
    sa.Column("stopped_because", sa.Text),
    sa.Index("deskhand_schedules_person", "team", "realm", "user_id"),
    sa.Index("deskhand_schedules_due", "team", "next_at"),
)

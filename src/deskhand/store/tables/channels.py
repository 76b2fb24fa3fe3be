"""The tables of channels and of handover."""

import sqlalchemy as sa

from deskhand.store.tables.runs import metadata, runs

# A row lasts from the request for a person until the conversation is back with the team. Its runs are the record.
handovers = sa.Table(
    "deskhand_handovers",
    metadata,
    sa.Column("id", sa.Text, sa.ForeignKey(runs.c.id, ondelete="CASCADE"), primary_key=True),  # The run that asked.
    sa.Column("team", sa.Text, nullable=False),
    sa.Column("realm", sa.Text, nullable=False),
    sa.Column("user_id", sa.Text, nullable=False),
    sa.Column("thread_id", sa.Text, nullable=False),
    sa.Column("requested_at", sa.Double, nullable=False),
    sa.Column("announced", sa.Boolean, nullable=False, server_default=sa.true()),  # The webhook need not be told.
    sa.Column("body", sa.Text, nullable=False),  # A runs.handover.desk.Handover.
    sa.Index("deskhand_handovers_thread", "team", "realm", "user_id", "thread_id"),
)

# When each person who takes handovers last had the console in view.
presence = sa.Table(
    "deskhand_presence",
    metadata,
    sa.Column("team", sa.Text, primary_key=True),
    sa.Column("realm", sa.Text, primary_key=True),
    sa.Column("user_id", sa.Text, primary_key=True),
    sa.Column("seen_at", sa.Double, nullable=False),
)

# A message from a chat platform, and what has been posted in reply.
deliveries = sa.Table(
    "deskhand_deliveries",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("team", sa.Text, nullable=False),
    sa.Column("platform", sa.Text, nullable=False),
    sa.Column("room", sa.Text, nullable=False),
    sa.Column("run_id", sa.Text, sa.ForeignKey(runs.c.id, ondelete="CASCADE")),
    sa.Column("message", sa.Text, nullable=False),  # A channels.platform.Message, without its text once it has a run.
    sa.Column("posted", sa.JSON, nullable=False),  # For each post, its id and a digest of its content.
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("changes", sa.Integer, nullable=False),  # How often its run has changed since the last post.
    sa.Column("failures", sa.Integer, nullable=False),
    sa.Index("deskhand_deliveries_run", "run_id"),
    sa.Index("deskhand_deliveries_due", "changes"),
)

# What the widget's visitors have used in a day. `who` is a digest of an address or a customer, or a whole realm.
allowances = sa.Table(
    "deskhand_allowances",
    metadata,
    sa.Column("team", sa.Text, primary_key=True),
    sa.Column("day", sa.Text, primary_key=True),
    sa.Column("who", sa.Text, primary_key=True),
    *(sa.Column(name, sa.Double, nullable=False) for name in ("runs", "attachments", "megabytes", "tokens", "dollars")),
)

# Each secret is made at its first use.
secrets = sa.Table(
    "deskhand_secrets",
    metadata,
    sa.Column("name", sa.Text, primary_key=True),
    sa.Column("value", sa.Text, nullable=False),
)

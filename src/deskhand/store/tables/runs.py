"""The tables of runs, their events, approvals and usage, and of workers, keys and rates."""

import sqlalchemy as sa

metadata = sa.MetaData()

ABANDONED = "abandoned"
"""As a run's `worker`, this names no live process, so the next server to look takes the run over."""
BEHIND = "behind"
"""As a run's `worker`, this says that the run waits for its turn in its thread. With no worker, it is in the queue."""
UNFINISHED = ("running", "waiting")
"""The statuses of a run that has not ended."""
DISMISSED = "dismissed"
"""As a run's `gap`, this says that an admin has dismissed the gap."""
ALL_MODELS = ""
"""As the `model` of a row of usage, this marks the run's total."""

runs = sa.Table(
    "deskhand_runs",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("team", sa.Text, nullable=False),
    sa.Column("realm", sa.Text, nullable=False),
    sa.Column("user_id", sa.Text, nullable=False),
    sa.Column("thread_id", sa.Text, nullable=False),
    sa.Column("title", sa.Text),  # The thread's title, if its owner has given one.
    sa.Column("groups", sa.JSON(none_as_null=True)),  # The asker's groups, or null for an admin.
    sa.Column("email", sa.Text),  # The asker's verified address, if they have one.
    sa.Column("idempotency_key", sa.Text),
    sa.Column("request_digest", sa.Text),  # A hash of the request that came with that key.
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("resumed_at", sa.Double),  # When a worker last took it from the queue, as after an approval.
    sa.Column("include_steps", sa.Boolean, nullable=False),
    sa.Column("drafts", sa.Boolean, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    # A run is worked on in attempts. A pause, a takeover or a cancel ends one, and only the current attempt may write.
    sa.Column("attempt", sa.Integer, nullable=False),
    sa.Column("worker", sa.Text),
    sa.Column("takeovers", sa.Integer, nullable=False),
    sa.Column("last_event", sa.Integer, nullable=False),
    sa.Column("verdict", sa.Text),
    sa.Column("outcome", sa.Text),
    sa.Column("cause", sa.Text),
    sa.Column("handover", sa.Text),  # The kind of step, if it is a step of a handover.
    sa.Column("gap", sa.Text),  # DISMISSED, or the id of the run with which an admin asked the question again.
    sa.Column("vote", sa.Text),
    sa.Column("comment", sa.Text),
    sa.Column("question", sa.Text, nullable=False),
    sa.Column("answer", sa.Text, nullable=False),
    sa.Column("result", sa.Text, nullable=False),  # An events.Run.
    sa.Column("charts", sa.JSON),
    sa.Column("label", sa.Text),  # A labels.Label of all that its turn has read. Null until the run first stops.
    sa.Column("state", sa.Text),  # An agents.state.State, until the run ends.
    sa.Index("deskhand_runs_thread", "realm", "user_id", "thread_id", "created_at"),
    sa.Index("deskhand_runs_idempotency", "team", "realm", "user_id", "idempotency_key", unique=True),
    sa.Index("deskhand_runs_status", "status", "worker"),
    sa.Index("deskhand_runs_unfinished", "status", "realm", "user_id", "thread_id"),
    sa.Index("deskhand_runs_age", "created_at"),
)

events = sa.Table(
    "deskhand_events",
    metadata,
    sa.Column("run_id", sa.Text, sa.ForeignKey(runs.c.id, ondelete="CASCADE"), primary_key=True),
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("type", sa.Text, nullable=False),
    sa.Column("body", sa.Text),  # Null for `done` and `error`, which are the run's `result`.
)

whole_tables = sa.Table(
    "deskhand_whole_tables",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("run_id", sa.Text, sa.ForeignKey(runs.c.id, ondelete="CASCADE"), nullable=False, index=True),
    sa.Column("body", sa.Text, nullable=False),  # A core.tables.WholeTable.
)

approvals = sa.Table(
    "deskhand_approvals",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("team", sa.Text, nullable=False),
    sa.Column("run_id", sa.Text, nullable=False),  # It has no foreign key, since the record outlives its run.
    sa.Column("realm", sa.Text, nullable=False),
    sa.Column("user_id", sa.Text, nullable=False),
    sa.Column("deciders", sa.Text),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("requested_at", sa.Double, nullable=False),
    sa.Column("expires_at", sa.Double),
    sa.Column("announced", sa.Boolean, nullable=False, server_default=sa.true()),  # The webhook need not be told.
    sa.Column("body", sa.Text, nullable=False),  # An events.Approval.
    sa.Index("deskhand_approvals_run", "run_id"),
    sa.Index("deskhand_approvals_status", "status", "expires_at"),
    sa.Index("deskhand_approvals_announced", "announced"),
)

# A run has a row for each model that it called, and one for ALL_MODELS. They hold no text, and outlive the run.
usage = sa.Table(
    "deskhand_usage",
    metadata,
    sa.Column("run_id", sa.Text, primary_key=True),
    sa.Column("model", sa.Text, primary_key=True),
    sa.Column("team", sa.Text, nullable=False),
    sa.Column("day", sa.Text, nullable=False),  # The day on which the run was asked, by UTC, as 2026-12-30.
    sa.Column("realm", sa.Text, nullable=False),
    sa.Column("user_id", sa.Text, nullable=False),
    sa.Column("user_name", sa.Text, nullable=False),
    sa.Column("status", sa.Text, nullable=False),
    sa.Column("verdict", sa.Text),
    sa.Column("outcome", sa.Text),
    sa.Column("vote", sa.Text),
    sa.Column("seconds", sa.Double, nullable=False),
    sa.Column("input_tokens", sa.BigInteger, nullable=False),
    sa.Column("output_tokens", sa.BigInteger, nullable=False),
    sa.Column("cost", sa.Double),
    sa.Index("deskhand_usage_day", "team", "day", "model", "realm", "user_id"),
)

workers = sa.Table(
    "deskhand_workers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("team", sa.Text, nullable=False),
    sa.Column("serving", sa.Boolean, nullable=False),
    sa.Column("seen_at", sa.Double, nullable=False),
)

keys = sa.Table(
    "deskhand_keys",
    metadata,
    sa.Column("digest", sa.Text, primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("team", sa.Text),  # Null for a key that every team on the database accepts.
    sa.Column("role", sa.Text, nullable=False),
    sa.Column("realm", sa.Text, nullable=False),
    sa.Column("groups", sa.JSON, nullable=False),
    sa.Column("rate_limit", sa.Integer),
    sa.Column("created_at", sa.Double, nullable=False),
    sa.Column("revoked_at", sa.Double),
    sa.Column("email", sa.Text, nullable=False),
    sa.Column("expires_at", sa.Double),
)

first_realms = sa.Table(
    "deskhand_first_realms",
    metadata,
    sa.Column("team", sa.Text, primary_key=True),
    sa.Column("realm", sa.Text, nullable=False),
)

rates = sa.Table(
    "deskhand_rates",
    metadata,
    sa.Column("caller", sa.Text, primary_key=True),
    sa.Column("since", sa.Double, nullable=False),
    sa.Column("runs", sa.Integer, nullable=False),
)


def worker_is_alive(now: sa.ColumnElement[float], takeover_seconds: float) -> sa.ColumnElement[bool]:
    """Match the workers with a heartbeat in the last `takeover_seconds`. Any other is taken to have died."""
    return workers.c.seen_at > now - takeover_seconds

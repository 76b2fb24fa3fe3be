"""Titles of threads, gaps, approved answers, dates of documents, and usage that outlives its runs."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    for name, kind in {"title": sa.Text, "groups": sa.JSON, "cause": sa.Text, "gap": sa.Text}.items():
        op.add_column("deskhand_runs", sa.Column(name, kind))
    op.add_column("deskhand_documents", sa.Column("indexed_at", sa.Double))
    op.create_table(
        "deskhand_answers",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("team", sa.Text, nullable=False, index=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("question", "answer", "groups", "author")),
        sa.Column("approved_at", sa.Double, nullable=False),
    )
    usage = op.create_table(
        "deskhand_usage",
        sa.Column("run_id", sa.Text, primary_key=True),
        sa.Column("model", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("team", "day", "realm", "user_id", "user_name")),
        sa.Column("status", sa.Text, nullable=False),
        *(sa.Column(name, sa.Text) for name in ("verdict", "outcome", "vote")),
        sa.Column("seconds", sa.Double, nullable=False),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("input_tokens", "output_tokens")),
        sa.Column("cost", sa.Double),
        sa.Index("deskhand_usage_day", "team", "day", "model", "realm", "user_id"),
    )
    batch = sa.text(
        "SELECT id, team, realm, user_id, created_at, status, verdict, outcome, vote, result FROM deskhand_runs "
        "WHERE id > :after AND status != 'running' ORDER BY id LIMIT 200"
    )
    after = ""
    while rows := op.get_bind().execute(batch, {"after": after}).all():
        op.bulk_insert(usage, [_usage_of(row) for row in rows])
        after = rows[-1].id


def _usage_of(row: Any) -> dict[str, Any]:
    """Return a run's total usage, since its models were not stored. A run with a damaged result gets no tokens."""
    spent = {"seconds": 0, "input_tokens": 0, "output_tokens": 0, "cost": None}
    with suppress(ValueError, LookupError, TypeError):
        run = json.loads(row.result)
        spent = {name: run["time_response"] if name == "seconds" else run["usage"][name] for name in spent}
    same = {name: getattr(row, name) for name in ("team", "realm", "user_id", "status", "verdict", "outcome", "vote")}
    day = datetime.fromtimestamp(row.created_at, UTC).date().isoformat()
    return {"run_id": row.id, "model": "", "day": day, "user_name": "", **same, **spent}

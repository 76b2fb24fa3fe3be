"""Give each run a label of what it has read, and a column for its asker's address.

Earlier releases recorded only what an answer cited. So a finished run that used a specialist is taken to have read
outside and private text, and anything that its asker's groups could. Later runs of its thread inherit that. An
unfinished run still has all its evidence on record.
"""

import json
from contextlib import suppress
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"

ADMINS = "(admins)"
SHARED_REALMS = ("channel:slack", "channel:teams")
"""In these realms, several people can ask in one thread."""
BATCH = 200

_PLAIN = ("id", "team", "realm", "user_id", "thread_id", "created_at", "handover", "result", "state", "label")
runs = sa.table("deskhand_runs", *map(sa.column, _PLAIN), sa.column("groups", sa.JSON))
documents = sa.table("deskhand_documents", *map(sa.column, ("id", "digest", "groups")))

Parts = dict[str, set[Any]]


def upgrade() -> None:
    op.add_column("deskhand_runs", sa.Column("email", sa.Text))
    op.add_column("deskhand_runs", sa.Column("label", sa.Text))
    connection = op.get_bind()
    restricted = sa.select(*documents.c["id", "digest"]).where(documents.c.groups != "[]")
    versions = {row.id: row.digest[:12] for row in connection.execute(restricted)}
    owner = sa.case((runs.c.realm.in_(SHARED_REALMS), ""), else_=runs.c.user_id).label("owner")
    thread = runs.c.team, runs.c.realm, owner, runs.c.thread_id
    in_order = sa.select(runs.c.id).where(runs.c.handover.is_(None)).order_by(*thread, runs.c.created_at)
    ids, current, read = connection.scalars(in_order).all(), None, _nothing()
    for start in range(0, len(ids), BATCH):
        columns = sa.select(*thread, *runs.c["id", "groups", "result", "state"])
        rows = {row.id: row for row in connection.execute(columns.where(runs.c.id.in_(ids[start : start + BATCH])))}
        changes = []
        for row in (rows[id] for id in ids[start : start + BATCH]):
            if current != row[:4]:
                current, read = row[:4], _nothing()
            state = _add_run(read, row)
            label = _label(read, versions)
            stored = json.dumps(state | {"label": label}) if state else row.state
            changes.append({"run": row.id, "label": json.dumps(label, separators=(",", ":")), "state": stored})
        connection.execute(runs.update().where(runs.c.id == sa.bindparam("run")), changes)


def _nothing() -> Parts:
    return {"kinds": set(), "specialists": set(), "documents": set(), "groups": set()}


def _add_run(read: Parts, row: sa.Row[Any]) -> dict[str, Any] | None:
    """Add what the run may have read to what its thread has. Return its state, if it is unfinished and undamaged."""
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        result, state = json.loads(row.result), row.state and json.loads(row.state)
        if state:
            handoffs = (call.get("work") for round in state["work"]["rounds"] for call in round.get("calls", ()))
            specialists, found = [work["agent"] for work in handoffs if work], state["evidence"]
        else:
            specialists, found = result.get("specialists", []), result.get("sources", [])
        read["specialists"].update(specialists)
        read["documents"].update(item["document_id"] for item in found if item.get("document_id"))
        if specialists or (state or result).get("attachments") or (state and state.get("history")):
            read["kinds"] |= {"outside", "private"}
        if specialists and not state:
            read["groups"].update([ADMINS] if row.groups is None else row.groups)
        return state or None
    read["kinds"] |= {"outside", "private"}
    read["groups"].add(ADMINS)
    return None


def _label(read: Parts, versions: dict[str, str]) -> dict[str, Any]:
    label: dict[str, Any] = dict.fromkeys(sorted(read["kinds"]), True)
    label |= {key: sorted(read[key]) for key in ("specialists", "documents", "groups")}
    return label | {"versions": [[id, versions[id]] for id in label["documents"] if id in versions]}

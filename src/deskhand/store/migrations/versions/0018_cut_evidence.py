"""Give the evidence of unfinished runs the fields `cut` and `empty`.

Earlier releases recorded these facts only as sentences in the evidence's text. A damaged state is left as it is.
"""

import json
import re
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"

runs = sa.table("deskhand_runs", *map(sa.column, ("id", "status", "state")))

_CUT = re.compile(r"^Only the first \d+ rows are shown|^… \(cut: the rest is too long to show\)\Z", re.MULTILINE)
_EMPTY = re.compile(r"^No rows match\.$|---\|\n(?:\| NULL )+\|\Z", re.MULTILINE)


def upgrade() -> None:
    connection = op.get_bind()
    is_unfinished = runs.c.status.not_in(("completed", "cancelled", "failed"))
    for id in connection.scalars(sa.select(runs.c.id).where(is_unfinished)).all():
        stored = connection.execute(sa.select(runs.c.state).where(runs.c.id == id)).scalar_one()
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            state = json.loads(stored)
            for item in state["evidence"]:
                item["cut"] = bool(_CUT.search(item["text"]))
                item["empty"] = item.get("kind") == "sql" and bool(_EMPTY.search(item["text"]))
            if state["evidence"]:
                connection.execute(runs.update().where(runs.c.id == id).values(state=json.dumps(state)))

"""Stored runs as cases."""

from collections.abc import Sequence

import sqlalchemy as sa
import yaml

from deskhand.admin.gaps import Gap
from deskhand.core.errors import NotFound
from deskhand.core.text import clean, figures
from deskhand.core.user import User
from deskhand.evals.cases import Case, Earlier
from deskhand.runs.history import stored
from deskhand.runs.stored import RUN_COLUMNS, run_in
from deskhand.runs.threads import owned_by
from deskhand.runs.transitions import Row
from deskhand.store.tables.runs import runs

_STORED = sa.select(*RUN_COLUMNS, *runs.c["team", "realm", "user_id", "groups", "vote", "comment"])


def export(connection: sa.Connection, run_ids: Sequence[str], *, voted_down_in: str | None) -> str:
    """YAML that can be appended to a file of cases: these runs, then those of the named team that were voted down."""
    rows = []
    for run_id in run_ids:
        if not (row := connection.execute(_STORED.where(runs.c.id == clean(run_id))).first()):
            raise NotFound(f"There is no run {run_id}. Use the same DESKHAND_HOME or database as the server.")
        rows.append(row)
    if voted_down_in:
        down = _STORED.where(runs.c.team == voted_down_in, runs.c.vote == "down", runs.c.id.not_in(run_ids))
        rows += connection.execute(down.order_by(runs.c.created_at))
    return _as_yaml([_case(connection, row) for row in rows])


def export_gap(gap: Gap, connection: sa.Connection) -> str:
    """A closed gap expects the answer that closed it, an open one any answer, and a dismissed one a refusal."""
    rows = {row.id: row for row in connection.execute(_STORED.where(runs.c.id.in_([gap.id, gap.retry_id])))}
    if gap.id not in rows:
        raise NotFound("There is no such gap.")
    first = _case(connection, rows[gap.id])
    case = Case(**{key: getattr(first, key) for key in ("question", "history", "user", "groups", "admin", "note")})
    if gap.status != "dismissed" or "voted_down" not in gap.reasons:
        case.refusal = gap.status == "dismissed"
    if gap.status == "closed" and gap.retry_id in rows:
        closing = _case(connection, rows[gap.retry_id])
        documents = {
            source.location.partition(", ")[0] for source in run_in(rows[gap.retry_id]).sources if source.document_id
        }
        case.facts, case.sources = closing.facts, [name for name in closing.sources if name in documents]
    return _as_yaml([case])


def _as_yaml(cases: list[Case]) -> str:
    plain = [case.model_dump(exclude_defaults=True) for case in cases]
    return yaml.safe_dump(plain, allow_unicode=True, sort_keys=False, width=120) if plain else ""


def _case(connection: sa.Connection, row: Row) -> Case:
    """What a good run did is expected again. What a bad one should have done, only a person can say."""
    run = run_in(row)
    note = [f"Run {run.run_id} ({run.verdict or run.status}{f', voted {row.vote}' if row.vote else ''})."]
    note += [f"{name}: {text}" for name, text in (("Comment", row.comment), ("Answer", run.answer)) if text]
    case = Case(question=run.question, history=_history(connection, row), user=row.user_id, note=" ".join(note))
    if row.groups is not None:
        case.groups = row.groups
    case.admin = row.groups is None and bool(row.user_id)
    if row.vote == "down":
        return case
    if gated := [each.tool for each in (*run.decisions, *run.approvals)]:
        case.approval = gated[:1]
    elif run.verdict == "PASS":
        case.specialists, case.refusal = run.specialists, run.outcome != "answered"
        if not case.refusal:
            case.facts = [figure.text for figure in figures.claimed(run.answer)]
            cited = [source.location.partition(", ")[0] for source in run.sources if source.kind != "web"]
            case.sources = list(dict.fromkeys(filter(None, cited)))
    return case


def _history(connection: sa.Connection, row: Row) -> list[Earlier]:
    thread = owned_by(row.team, User(realm=row.realm, id=row.user_id), row.thread_id)
    before = stored(connection, sa.and_(thread, runs.c.created_at < row.created_at), row.created_at)
    return [Earlier.from_exchange(exchange) for exchange in before]

"""Turn stored runs and gaps into cases for `deskhand eval`."""

from collections.abc import Sequence

import yaml

from deskhand.admin.gaps import Gap
from deskhand.core.errors import NotFound
from deskhand.core.text import clean, figures
from deskhand.evals.cases import Case, Earlier
from deskhand.runs.history import stored
from deskhand.runs.stored import run_in
from deskhand.store import run_search, runs
from deskhand.store.database import Connection, Row
from deskhand.store.threads import ThreadKey

_COLUMNS = (*runs.RESULT_COLUMNS, "team", "realm", "user_id", "groups", "email", "vote", "comment")


def export(connection: Connection, run_ids: Sequence[str], *, voted_down_in: str | None) -> str:
    """Return these runs, then the named team's runs that were voted down, as YAML to append to a file of cases."""
    voted_down = run_search.voted_down(connection, voted_down_in) if voted_down_in else []
    rows = []
    for run_id in [*run_ids, *(id for id in voted_down if id not in run_ids)]:
        if not (row := runs.find(connection, clean(run_id), *_COLUMNS)):
            raise NotFound(f"There is no run {run_id}. Use the same DESKHAND_HOME or database as the server.")
        rows.append(row)
    return _as_yaml([_case(connection, row) for row in rows])


def export_gap(gap: Gap, connection: Connection) -> str:
    """Return the gap as a case in YAML.

    A closed gap expects the answer that closed it, an open one any answer, and a dismissed one a refusal.
    """
    rows = runs.by_id(connection, [gap.id, gap.retry_id or gap.id], *_COLUMNS)
    if gap.id not in rows:
        raise NotFound("There is no such gap.")
    first = _case(connection, rows[gap.id])
    case = Case(
        **{key: getattr(first, key) for key in ("question", "history", "user", "groups", "email", "admin", "note")}
    )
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


def _case(connection: Connection, row: Row) -> Case:
    """Return a case that expects what a good run did. For a bad run, a person must fill in what to expect."""
    run = run_in(row)
    note = [f"Run {run.run_id} ({run.verdict or run.status}{f', voted {row.vote}' if row.vote else ''})."]
    note += [f"{name}: {text}" for name, text in (("Comment", row.comment), ("Answer", run.answer)) if text]
    case = Case(question=run.question, history=_history(connection, row), user=row.user_id, note=" ".join(note))
    if row.groups is not None:
        case.groups, case.email = row.groups, row.email or ""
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


def _history(connection: Connection, row: Row) -> list[Earlier]:
    before = stored(connection, ThreadKey.of(row), row.created_at, only_before=True)
    return [Earlier.from_exchange(exchange) for exchange in before]

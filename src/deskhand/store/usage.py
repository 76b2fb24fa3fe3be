"""The repository of usage: the tokens and money that each run spent. The record outlives the run."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any, Literal

import sqlalchemy as sa

from deskhand.core.events import Usage
from deskhand.store.database import Connection, Row
from deskhand.store.tables.runs import ALL_MODELS, usage
from deskhand.store.threads import Person

By = Literal["day", "user", "model"]

_FOUND = usage.c.outcome.is_distinct_from("not_found")
_COUNTS = {
    "passed": sa.and_(usage.c.verdict == "PASS", _FOUND),
    "not_found": usage.c.outcome == "not_found",
    "not_passed": sa.and_(usage.c.verdict.in_(("FAIL", "AMBIGUOUS")), _FOUND),
    "failed": usage.c.status == "failed",
    "votes_up": usage.c.vote == "up",
    "votes_down": usage.c.vote == "down",
    "unpriced": sa.and_(usage.c.cost.is_(None), usage.c.input_tokens > 0),
}


def save(
    connection: Connection, run: dict[str, Any], total: Usage, by_model: Mapping[str, Usage], *, replacing: bool
) -> None:
    """Store a row for each model that a run called, and one for its total. `run` has the columns that they share."""
    spent = {ALL_MODELS: total, **by_model}
    if replacing:
        connection.execute(usage.delete().where(usage.c.run_id == run["run_id"], usage.c.model.in_(spent)))
    rows = [run | {"model": model} | used.model_dump(exclude={"model_calls"}) for model, used in spent.items()]
    connection.execute(usage.insert(), rows)


def lock_total(connection: Connection, run_id: str) -> Row | None:
    total = usage.select().where(usage.c.run_id == run_id, usage.c.model == ALL_MODELS)
    return connection.execute(total.with_for_update()).first()


def set_vote(connection: Connection, run_id: str, vote: str | None) -> None:
    connection.execute(usage.update().where(usage.c.run_id == run_id), {"vote": vote})


def was_answered(connection: Connection, run_id: str) -> bool:
    """Return whether the run gave an answer that passed. This is known even after the run is erased."""
    passed = usage.c.run_id == run_id, usage.c.verdict == "PASS", usage.c.outcome == "answered"
    return bool(connection.scalar(sa.select(sa.exists().where(*passed))))


def cost_on(connection: Connection, team: str, day: str, person: Person | None = None) -> float:
    """Return the dollars that the team, or one person in it, spent on that day."""
    whose = (usage.c.realm == person[0], usage.c.user_id == person[1]) if person else ()
    that_day = usage.c.team == team, usage.c.day == day, usage.c.model == ALL_MODELS
    return connection.scalar(sa.select(sa.func.sum(usage.c.cost)).where(*that_day, *whose)) or 0


def totals(connection: Connection, team: str, by: By, since: date | None, until: date | None) -> Sequence[Row]:
    """Return counts and sums for each day, person or model, in the order of their `key`. Both dates are included."""
    key = usage.c[{"day": "day", "user": "user_id", "model": "model"}[by]]
    query = sa.select(
        key.label("key"),
        sa.func.count().label("runs"),
        *(sa.func.count().filter(condition).label(name) for name, condition in _COUNTS.items()),
        sa.func.avg(usage.c.seconds).label("seconds"),
        *(sa.func.sum(usage.c[name]).label(name) for name in ("input_tokens", "output_tokens", "cost")),
    )
    query = query.where(usage.c.team == team, usage.c.day.between(str(since or date.min), str(until or date.max)))
    query = query.where(usage.c.model != ALL_MODELS if by == "model" else usage.c.model == ALL_MODELS).group_by(key)
    if by == "user":
        query = query.add_columns(usage.c.realm, sa.func.max(usage.c.user_name).label("name")).group_by(usage.c.realm)
    return connection.execute(query.order_by(key)).all()

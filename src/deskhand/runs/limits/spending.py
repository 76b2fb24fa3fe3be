"""The record of what each run used, and the budgets that are held to it. The database has it, so replicas share it."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from deskhand.config.team import Budget
from deskhand.core.errors import OverBudget
from deskhand.core.events import Run, Usage
from deskhand.store.tables.runs import ALL_MODELS, usage

DAY_SECONDS = 86400


def day_of(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


def seconds_left_today(moment: float) -> int:
    return DAY_SECONDS - int(moment) % DAY_SECONDS


def record(connection: sa.Connection, row: Any, run: Run, by_model: Mapping[str, Usage]) -> None:
    """When a run ends or waits. It replaces what was recorded at an earlier wait."""
    shared = {name: getattr(row, name) for name in ("team", "realm", "user_id", "vote")}
    shared |= run.model_dump(include={"run_id", "user_name", "status", "verdict", "outcome"})
    shared |= {"day": day_of(row.created_at), "seconds": run.time_response}
    _store(connection, shared, {ALL_MODELS: run.usage, **by_model}, replacing=bool(row.attempt))


def raise_to(connection: sa.Connection, run_id: str, total: Usage, by_model: Mapping[str, Usage]) -> Usage | None:
    """Correct the record of a run that has ended, if it used more than that says. Returns how much more."""
    recorded = usage.select().where(usage.c.run_id == run_id, usage.c.model == ALL_MODELS).with_for_update()
    if not (row := connection.execute(recorded).first()) or total.tokens <= row.input_tokens + row.output_tokens:
        return None
    _store(connection, row._asdict(), {ALL_MODELS: total, **by_model}, replacing=True)
    return Usage(
        input_tokens=total.input_tokens - row.input_tokens,
        output_tokens=total.output_tokens - row.output_tokens,
        cost=(total.cost or 0) - (row.cost or 0),
    )


def _store(connection: sa.Connection, shared: dict[str, Any], spent: Mapping[str, Usage], *, replacing: bool) -> None:
    if replacing:
        connection.execute(usage.delete().where(usage.c.run_id == shared["run_id"], usage.c.model.in_(spent)))
    rows = [shared | {"model": model} | used.model_dump(exclude={"model_calls"}) for model, used in spent.items()]
    connection.execute(usage.insert(), rows)


def refusal(connection: sa.Connection, budget: Budget, run: Any) -> OverBudget | None:
    """Why this run may not start, if a budget of its day is spent."""
    if budget.per_day is None and budget.per_user_per_day is None:
        return None
    today = usage.c.team == run.team, usage.c.day == day_of(run.created_at), usage.c.model == ALL_MODELS
    everybody = sa.select(sa.func.coalesce(sa.func.sum(usage.c.cost), 0)).where(*today)
    person = everybody.where(usage.c.realm == run.realm, usage.c.user_id == run.user_id)
    for whose, limit, spent in ("Your", budget.per_user_per_day, person), ("The team's", budget.per_day, everybody):
        if limit is not None and connection.execute(spent).scalar_one() >= limit:
            wait = seconds_left_today(run.created_at)
            return OverBudget(f"{whose} budget for today is spent. It starts again at 00:00 UTC.", wait)
    return None

"""Record what each run used, and refuse a run when a day's budget is spent."""

import time
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any

from deskhand.config.team import Budget
from deskhand.core.errors import OverBudget
from deskhand.core.events import Run, Usage
from deskhand.store import usage
from deskhand.store.database import Connection

DAY_SECONDS = 86400


def day_of(moment: float) -> str:
    return datetime.fromtimestamp(moment, UTC).date().isoformat()


def today() -> str:
    return day_of(time.time())


def seconds_left_today(moment: float) -> int:
    return DAY_SECONDS - int(moment) % DAY_SECONDS


def record(connection: Connection, row: Any, run: Run, by_model: Mapping[str, Usage]) -> None:
    """Record the usage of a run that ends or waits, in place of what was recorded at an earlier wait."""
    shared = {name: getattr(row, name) for name in ("team", "realm", "user_id", "vote")}
    shared |= run.model_dump(include={"run_id", "user_name", "status", "verdict", "outcome"})
    shared |= {"day": day_of(row.created_at), "seconds": run.time_response}
    usage.save(connection, shared, run.usage, by_model, replacing=bool(row.attempt))


def raise_to(connection: Connection, run_id: str, total: Usage, by_model: Mapping[str, Usage]) -> Usage | None:
    """Correct the record of a run that has ended, if it used more than that says. Return how much more."""
    if not (row := usage.lock_total(connection, run_id)) or total.tokens <= row.input_tokens + row.output_tokens:
        return None
    usage.save(connection, row._asdict(), total, by_model, replacing=True)
    return Usage(
        input_tokens=total.input_tokens - row.input_tokens,
        output_tokens=total.output_tokens - row.output_tokens,
        cost=(total.cost or 0) - (row.cost or 0),
    )


def refusal(connection: Connection, budget: Budget, run: Any) -> OverBudget | None:
    """Return why this run may not start, if its asker's or its team's budget for the day is spent."""
    limits = ("Your", budget.per_user_per_day, (run.realm, run.user_id)), ("The team's", budget.per_day, None)
    for whose, limit, person in limits:
        if limit is not None and usage.cost_on(connection, run.team, day_of(run.created_at), person) >= limit:
            wait = seconds_left_today(run.created_at)
            return OverBudget(f"{whose} budget for today is spent. It starts again at 00:00 UTC.", wait)
    return None

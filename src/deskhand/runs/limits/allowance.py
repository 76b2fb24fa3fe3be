"""What the widget's visitors may use in a day. Tokens are free, so it is counted by address, and overall."""

import time
from collections.abc import Mapping, Sequence

import sqlalchemy as sa

from deskhand.config.channels import Allowance, WidgetOptions
from deskhand.core.errors import OverBudget
from deskhand.runs.limits.spending import day_of, seconds_left_today
from deskhand.store.database import insert_in
from deskhand.store.tables.channels import allowances

NOTHING = dict.fromkeys(Allowance.model_fields, 0)


def charge(connection: sa.Connection, team: str, realm: str, visitor: str, **amounts: float) -> None:
    _add(connection, team, (visitor, realm), amounts)


def take(
    connection: sa.Connection, team: str, limits: WidgetOptions, realm: str, visitor: str, **amounts: float
) -> None:
    """Charge these, or raise if that passes a limit. The error undoes the transaction, and so the charge."""
    charge(connection, team, realm, visitor, **amounts)
    for used, limit, whose in _standing(connection, team, limits, realm, visitor):
        if over := [name for name in amounts if getattr(used, name) > getattr(limit, name)]:
            raise _refusal(f"{whose} limit of {getattr(limit, over[0]):g} {over[0]} a day is reached.")


def take_one(connection: sa.Connection, team: str, what: str, who: str, limit: int, whose: str) -> None:
    """Count one of something that is no run of the team's, in a row of its own. Raise if that passes the limit."""
    _add(connection, team, [key := f"{what} {who}"], {"runs": 1})
    if connection.execute(sa.select(allowances.c.runs).where(*_today(team, [key]))).scalar_one() > limit:
        raise _refusal(f"{whose} limit of {limit} {what} a day is reached.")


def refusal(connection: sa.Connection, team: str, limits: WidgetOptions, realm: str, visitor: str) -> OverBudget | None:
    """Why no model may be called for this visitor. What a run spends is known only when it ends."""
    for used, limit, whose in _standing(connection, team, limits, realm, visitor):
        if used.tokens >= limit.tokens or used.dollars >= limit.dollars:
            return _refusal(f"{whose} budget for today is spent.")
    return None


def _add(connection: sa.Connection, team: str, whom: Sequence[str], amounts: Mapping[str, float]) -> None:
    rows = [{"team": team, "day": day_of(time.time()), "who": who, **NOTHING, **amounts} for who in whom]
    insert = insert_in(connection.dialect.name, allowances)
    added = {name: allowances.c[name] + insert.excluded[name] for name in amounts}
    connection.execute(insert.on_conflict_do_update(index_elements=["team", "day", "who"], set_=added), rows)


def _today(team: str, whom: Sequence[str]) -> list[sa.ColumnElement[bool]]:
    return [allowances.c.team == team, allowances.c.day == day_of(time.time()), allowances.c.who.in_(whom)]


def _standing(
    connection: sa.Connection, team: str, limits: WidgetOptions, realm: str, visitor: str
) -> list[tuple[sa.Row[tuple[float]], Allowance, str]]:
    return [
        (used, limits.overall, "The site's") if used.who == realm else (used, limits.per_address, "Your")
        for used in connection.execute(sa.select(allowances).where(*_today(team, (visitor, realm))))
    ]


def _refusal(reason: str) -> OverBudget:
    return OverBudget(f"{reason} It starts again at 00:00 UTC.", seconds_left_today(time.time()))

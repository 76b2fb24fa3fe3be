"""What the widget's visitors may use in a day.

Anybody can get a new visitor's token, so use is counted for each network address, and for the whole site.
"""

import time

from deskhand.config.channels import Allowance, WidgetOptions
from deskhand.core.errors import OverBudget
from deskhand.runs.limits.spending import seconds_left_today, today
from deskhand.store import allowances
from deskhand.store.database import Connection, Row


def charge(connection: Connection, team: str, realm: str, visitor: str, **amounts: float) -> None:
    allowances.add(connection, team, today(), (visitor, realm), amounts)


def take(connection: Connection, team: str, limits: WidgetOptions, realm: str, visitor: str, **amounts: float) -> None:
    """Charge these amounts, and raise if that passes a limit. The error rolls the transaction and the charge back."""
    charge(connection, team, realm, visitor, **amounts)
    for used, limit, whose in _standing(connection, team, limits, realm, visitor):
        if over := [name for name in amounts if getattr(used, name) > getattr(limit, name)]:
            raise _refusal(f"{whose} limit of {getattr(limit, over[0]):g} {over[0]} a day is reached.")


def take_one(connection: Connection, team: str, what: str, who: str, limit: int, whose: str) -> None:
    """Count one of `what`, such as messages to a person, apart from runs. Raise if that passes the limit."""
    day, keys = today(), [f"{what} {who}"]
    allowances.add(connection, team, day, keys, {"runs": 1})
    if allowances.used(connection, team, day, keys)[0].runs > limit:
        raise _refusal(f"{whose} limit of {limit} {what} a day is reached.")


def refusal(connection: Connection, team: str, limits: WidgetOptions, realm: str, visitor: str) -> OverBudget | None:
    """Return why no model may be called for this visitor, if their tokens or money for today are spent."""
    for used, limit, whose in _standing(connection, team, limits, realm, visitor):
        if used.tokens >= limit.tokens or used.dollars >= limit.dollars:
            return _refusal(f"{whose} budget for today is spent.")
    return None


def _standing(
    connection: Connection, team: str, limits: WidgetOptions, realm: str, visitor: str
) -> list[tuple[Row, Allowance, str]]:
    """Return what the visitor and the whole site have used today, each with its limit and the words that name it."""
    return [
        (used, limits.overall, "The site's") if used.who == realm else (used, limits.per_address, "Your")
        for used in allowances.used(connection, team, today(), (visitor, realm))
    ]


def _refusal(reason: str) -> OverBudget:
    return OverBudget(f"{reason} It starts again at 00:00 UTC.", seconds_left_today(time.time()))

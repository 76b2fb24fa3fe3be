"""Limits on asking for a person, and on writing to one. These call no model, so only a flood reaches their limits."""

from typing import Any

from deskhand.config.team import TeamConfig
from deskhand.runs.intake import Origin
from deskhand.runs.limits import allowance, rates
from deskhand.store.database import Connection

MESSAGES_A_MINUTE, MESSAGES_A_DAY = 30, 500
REQUESTS_A_DAY, ALL_REQUESTS_A_DAY = 20, 400
"""The most conversations that one visitor, and all visitors together, may put in the staff's inbox in a day."""
RUNS_A_REQUEST = 5
"""If the widget's daily limit of runs, divided by this, is above a limit of requests, it replaces that limit."""


def take(connection: Connection, team: TeamConfig, origin: Origin, row: Any, *, is_request: bool) -> None:
    """Count one message, or raise if it passes a limit. A caller whose runs have no limit has none here either."""
    if origin.runs_a_minute:
        limit = max(MESSAGES_A_MINUTE, origin.runs_a_minute)
        rates.take(connection, f"messages {origin.caller(row)}", limit, "messages to a person")
    if not (origin.visitor and (widget := team.channels.widget)):
        return
    limit = max(MESSAGES_A_DAY, widget.per_address.runs)
    allowance.take_one(connection, team.name, "messages to a person", origin.visitor, limit, "Your")
    if is_request:
        for who, least, runs, whose in (
            (origin.visitor, REQUESTS_A_DAY, widget.per_address.runs, "Your"),
            (row.realm, ALL_REQUESTS_A_DAY, widget.overall.runs, "The site's"),
        ):
            limit = max(least, runs // RUNS_A_REQUEST)
            allowance.take_one(connection, team.name, "requests for a person", who, limit, whose)

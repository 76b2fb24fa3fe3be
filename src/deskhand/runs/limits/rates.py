"""Limit what one caller may do in a minute."""

import math

from deskhand.core.errors import Busy
from deskhand.store import rates
from deskhand.store.database import Connection


def take(connection: Connection, caller: str, limit: int, what: str) -> None:
    """Count one more of `what`, or raise if that passes the limit."""
    count, seconds_left = rates.count_one(connection, caller)
    if count > limit:
        wait = max(1, math.ceil(seconds_left))
        raise Busy(f"The limit is {limit} {what} a minute. Try again in {wait} s.", wait)

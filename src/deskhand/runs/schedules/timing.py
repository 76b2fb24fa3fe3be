"""Read a cron expression in a time zone, and find the times that it names."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache
from typing import Annotated
from zoneinfo import ZoneInfo, available_timezones

from cronsim import CronSim, CronSimError
from pydantic import AfterValidator, Field

from deskhand.core.events import Text

_FIELDS = "Give five fields: minute, hour, day of the month, month and day of the week, as in `0 9 * * MON`."


def times_after(cron: str, timezone: str, moment: float) -> Iterator[datetime]:
    """Yield the times after a moment, which is in seconds since 1970.

    When the clocks go forward, a time of day that is skipped comes straight after the change. When they go back, one
    that occurs twice comes only the first time, which may be before a moment in the repeated hour.
    """
    times = CronSim(cron, datetime.fromtimestamp(moment, ZoneInfo(timezone)))
    return (time for time in times if time.timestamp() > moment)


def next_after(cron: str, timezone: str, moment: float) -> float | None:
    return next((time.timestamp() for time in times_after(cron, timezone, moment)), None)


def _checked_cron(cron: str) -> str:
    if len(fields := cron.split()) != 5:
        raise ValueError(_FIELDS)
    try:
        if not next(CronSim(cron, datetime.now()), None):
            raise ValueError("No date matches this.")
    except CronSimError as error:
        raise ValueError(f"{error}. {_FIELDS}") from None
    return " ".join(fields)


def _checked_zone(name: str) -> str:
    if not (zone := _zones().get(name.strip().casefold())):
        raise ValueError(f"There is no time zone named `{name}`. Give an IANA name, such as Asia/Ho_Chi_Minh.")
    return zone


@cache
def _zones() -> dict[str, str]:
    """Return the zones' names by their lower case. `localtime` is left out, since replicas may differ in it."""
    return {name.casefold(): name for name in available_timezones() - {"localtime"}}


Cron = Annotated[Text, Field(max_length=200), AfterValidator(_checked_cron)]
TimeZone = Annotated[Text, Field(max_length=200), AfterValidator(_checked_zone)]

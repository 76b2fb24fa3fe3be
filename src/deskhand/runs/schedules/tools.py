"""The supervisor's tools that make, list and stop the asker's schedules."""

import time
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

from deskhand.agents.state import State
from deskhand.core.labels import Label
from deskhand.runs import stored
from deskhand.runs.own_tools import current_state, reporting
from deskhand.runs.schedules.book import Recurring, Schedule, Schedules
from deskhand.runs.schedules.timing import times_after
from deskhand.tools.base import Result, Tool, ToolContext, ToolError, Toolset, as_text

SCHEDULING = "Have a self-contained question answered here at set times. Ask for the user's IANA time zone if unknown."
_TEXT = {"type": "string"}
_RECURRING = {
    "type": "object",
    "properties": dict.fromkeys(Recurring.model_fields, _TEXT),
    "required": ["question", "cron"],
}
_ID = {"type": "object", "properties": {"id": _TEXT}, "required": ["id"]}
_NOTHING = {"type": "object", "properties": {}}


class ScheduleTools(Toolset):
    approved = ("schedule",)

    def __init__(self, schedules: Schedules) -> None:
        self._schedules = schedules

    async def tools(self, context: ToolContext) -> Sequence[Tool]:
        """Return no tools unless a later answer can reach the asker.

        It cannot in the widget, or in a client that keeps the history itself. A gap's question and a scheduled one
        also come with a history of their own, so neither can make a schedule.
        """
        state = current_state.get()
        if not state or state.own_history or state.user.public:
            return ()
        listing, is_private = partial(self._list, state), not state.shared_thread
        return [
            Tool("schedule", SCHEDULING, _RECURRING, partial(self._add, state), convert=_as_approved),
            Tool(
                "list_schedules", "List the user's schedules.", _NOTHING, listing, read_only=True, personal=is_private
            ),
            Tool("stop_schedule", "Stop one.", _ID, partial(self._stop, state), idempotent=True),
        ]

    async def _add(self, state: State, given: dict[str, Any], _: ToolContext) -> Result:
        schedule = await self._schedules.add_in_turn(_wanted(given), state)
        return reporting("schedule", f"It is scheduled: {_described(schedule)}")

    async def _list(self, state: State, *_: object) -> Result:
        rows = await self._schedules.seen_from(state)
        listed = "\n".join(_described(Schedule(**row._asdict())) for row in rows) or "There are no schedules."
        if state.shared_thread:
            listed += "\nOnly those of this room are listed. The user can ask for all of them in a direct message."
        return reporting("list_schedules", listed, Label.joined(map(stored.label_in, rows)))

    async def _stop(self, state: State, given: dict[str, Any], _: ToolContext) -> Result:
        if (id := given.get("id")) not in [row.id for row in await self._schedules.seen_from(state)]:
            raise ToolError("There is no such schedule. `list_schedules` gives their ids.")
        await self._schedules.delete(state.user, str(id))
        return reporting("stop_schedule", "The schedule is stopped and deleted.")


def _wanted(given: dict[str, Any]) -> Recurring:
    """Validate the arguments. Some models send null or a blank for an argument that they mean to leave out."""
    return Recurring.model_validate({name: value for name, value in given.items() if value})


def _as_approved(given: dict[str, Any]) -> dict[str, Any]:
    """Return what the asker is shown. Few people read cron, so this includes the first times that it names."""
    wanted = _wanted(given)
    first = islice(times_after(wanted.cron, wanted.timezone, time.time()), 3)
    return wanted.model_dump() | {"first_times": list(map(_written, first))}


def _described(schedule: Schedule) -> str:
    shown = schedule.model_dump(include={"id", *Recurring.model_fields, "stopped_because"}, exclude_none=True)
    if schedule.next_at:
        shown["next"] = _written(schedule.next_at.astimezone(ZoneInfo(schedule.timezone)))
    return as_text(shown)


def _written(moment: datetime) -> str:
    return f"{moment:%a %Y-%m-%d %H:%M}"

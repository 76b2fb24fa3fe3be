"""Routes for a person's schedules."""

from fastapi import APIRouter
from pydantic import BaseModel, Field

from deskhand.core.events import OptionalId
from deskhand.core.text import clean
from deskhand.runs.schedules.book import Recurring, Schedule
from deskhand.server.auth.access import Naming, UserDetails
from deskhand.server.context import NamedInQuery, Person, Presented, TheRuntime

router = APIRouter(prefix="/schedules", tags=["schedules"])


class ScheduleList(BaseModel):
    schedules: list[Schedule]


class NewSchedule(Recurring, Naming, UserDetails):
    thread_id: OptionalId = Field(default=None, description="Where the answers arrive. By default, in a new thread.")


@router.post("")
async def add_schedule(runtime: TheRuntime, credential: Presented, new: NewSchedule, named: NamedInQuery) -> Schedule:
    """Have a question asked at the times that `cron` names in `timezone`. Each firing is a run of the caller's."""
    user = credential.asker(*named.or_body(new), new)
    return await runtime.schedules.add(new, user, credential.origin, new.thread_id)


@router.get("")
async def list_schedules(runtime: TheRuntime, user: Person) -> ScheduleList:
    """List the caller's own schedules, oldest first."""
    return ScheduleList(schedules=await runtime.schedules.of(user))


@router.delete("/{schedule_id}")
async def delete_schedule(runtime: TheRuntime, user: Person, schedule_id: str) -> dict[str, str]:
    """Stop a schedule, and delete it. The answers that it has given stay in their thread."""
    await runtime.schedules.delete(user, clean(schedule_id))
    return {"deleted": clean(schedule_id)}

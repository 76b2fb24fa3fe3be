"""Routes that describe the team, take feedback, and look back over runs."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from deskhand.access import reading
from deskhand.admin import review, waiting_tools
from deskhand.admin.waiting_tools import WaitingTool
from deskhand.core.events import Id
from deskhand.core.user import User
from deskhand.diagrams import drawing
from deskhand.readers import MAX_BYTES, SUFFIXES
from deskhand.runs import feedback
from deskhand.runs.feedback import Feedback, RatedRun
from deskhand.server.context import Admin, Caller, Limit, Offset, Person, Presented, TheRuntime
from deskhand.server.long_list import long_list
from deskhand.server.routes.runs import INERT
from deskhand.store.run_search import RunFilter

router = APIRouter(tags=["review"])


class SpecialistSummary(BaseModel):
    name: str
    description: str
    examples: list[str]
    kinds: list[str] = Field(description="The keys of the team file that give it something to work with.")


class TeamSummary(BaseModel):
    name: str
    specialists: list[SpecialistSummary]
    upload_bytes: int = Field(default=MAX_BYTES, description="The size of the largest document that it takes.")
    attachment_bytes: int = Field(description="The size of the largest attachment, or 0 if the team takes none.")
    upload_suffixes: list[str] = sorted(SUFFIXES)
    handover: str | None = Field(description="The group that takes conversations over, if there is one.")


class Runs(BaseModel):
    runs: list[RatedRun] = Field(description="The runs, newest first.")


class PageOfRuns(Runs):
    next: str | None = Field(description="Send it as `after`, for the next page.")


class WaitingTools(BaseModel):
    tools: list[WaitingTool]


class GroupNames(BaseModel):
    groups: list[str]
    has_internal_specialists: bool = Field(
        default=False, exclude_if=lambda has: not has, description="The team has a widget that leaves a specialist out."
    )


@router.get("/me")
async def who_am_i(user: Caller) -> User:
    return user


@router.get("/team")
async def describe_team(runtime: TheRuntime, user: Caller, credential: Presented) -> TeamSummary:
    """Describe the team, with only the specialists that the caller may use."""
    specialists = [
        SpecialistSummary(
            name=name, description=specialist.description, examples=specialist.examples, kinds=specialist.kinds
        )
        for name, specialist in reading.specialists_for(runtime.team, user).items()
    ]
    team = runtime.team
    largest = min(team.attachments.megabytes * 2**20, MAX_BYTES) if team.attachments.files else 0
    if credential.origin.visitor and (widget := team.channels.widget):
        largest = min(largest, widget.per_address.megabytes * 2**20) if widget.per_address.attachments else 0
    handover = team.handover.by if team.handover else None
    return TeamSummary(name=team.name, specialists=specialists, attachment_bytes=int(largest), handover=handover)


@router.get("/team/groups")
async def list_groups(runtime: TheRuntime, _: Admin) -> GroupNames:
    """List the groups of the team file, keys, documents and recent askers. An identity provider may know others."""
    groups = await runtime.database.search(partial(review.known_groups, runtime.team))
    return GroupNames(groups=groups, has_internal_specialists=runtime.team.has_internal_specialists)


@router.get("/team/waiting-tools")
async def list_waiting_tools(runtime: TheRuntime, _: Admin) -> WaitingTools:
    """List the tools whose calls can wait for a person, each with the lines that would change that."""
    return WaitingTools(tools=await waiting_tools.of_team(runtime.agents))


@router.get("/team/diagram", response_class=Response)
async def draw_team(runtime: TheRuntime, user: Admin) -> Response:
    """Draw the team as SVG."""
    return Response(drawing.of_team(runtime.team, user).svg(), media_type="image/svg+xml", headers=INERT)


@router.get("/runs/{run_id}/feedback")
async def read_feedback(runtime: TheRuntime, user: Person, run_id: str) -> Feedback:
    return await feedback.read_feedback(runtime, run_id, user)


@router.put("/runs/{run_id}/feedback")
async def give_feedback(runtime: TheRuntime, user: Person, run_id: str, given: Feedback) -> Feedback:
    """Rate an answer, in place of any earlier rating. A null `vote` takes the vote back."""
    return await feedback.give_feedback(runtime, run_id, user, given)


@router.get("/runs", response_model=Runs)
async def list_thread_runs(
    runtime: TheRuntime, user: Person, thread_id: Id, limit: Limit = 100, offset: Offset = 0
) -> Response:
    """List the runs of one of the caller's threads, with their sources and feedback."""
    return long_list("runs", await feedback.of_thread(runtime, user, thread_id, limit, offset))


@router.get("/team/runs", response_model=PageOfRuns)
async def list_team_runs(runtime: TheRuntime, admin: Admin, search: Annotated[RunFilter, Query()]) -> Response:
    """List everybody's runs, newest first."""
    found, cursor = await review.find_runs(runtime, admin, search)
    return long_list("runs", found, next=cursor)

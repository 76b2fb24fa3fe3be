"""Admins' routes for the questions that went unanswered, and the approved answers that close them."""

from functools import partial
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel

from deskhand.admin import gaps
from deskhand.admin.gaps import Gap, Status
from deskhand.core.events import Id, Run
from deskhand.evals.export import export_gap
from deskhand.knowledge.answers import ApprovedAnswer, NewAnswer
from deskhand.server.context import Admin, TheRuntime
from deskhand.server.downloads import attachment

router = APIRouter(prefix="/team", tags=["gaps"])


class GapList(BaseModel):
    gaps: list[Gap]


class GapChange(BaseModel):
    status: Literal["open", "dismissed"]


class AnswerList(BaseModel):
    answers: list[ApprovedAnswer]


@router.get("/gaps")
async def list_gaps(runtime: TheRuntime, _: Admin, status: Status = "open") -> GapList:
    """List the gaps, most often asked first."""
    return GapList(gaps=[gap for gap in await gaps.of_team(runtime) if gap.status == status])


@router.get("/gaps/{gap_id}")
async def read_gap(runtime: TheRuntime, _: Admin, gap_id: Id) -> Gap:
    return await gaps.find(runtime, gap_id)


@router.patch("/gaps/{gap_id}")
async def change_gap(runtime: TheRuntime, _: Admin, gap_id: Id, change: GapChange) -> Gap:
    """Dismiss the gap, or open it again."""
    await gaps.set_dismissed(runtime, await gaps.find(runtime, gap_id), dismissed=change.status == "dismissed")
    return await gaps.find(runtime, gap_id)


@router.post("/gaps/{gap_id}/runs", status_code=202)
async def ask_gap_again(runtime: TheRuntime, admin: Admin, gap_id: Id) -> Run:
    """Ask the gap's question with its first asker's groups. If the answer passes the check, the gap is closed."""
    return await gaps.ask_again(runtime, await gaps.find(runtime, gap_id), admin)


@router.get("/gaps/{gap_id}/case", response_class=Response)
async def export_gap_as_case(runtime: TheRuntime, _: Admin, gap_id: Id) -> Response:
    """Export the gap as YAML that can be appended to a file of cases for `deskhand eval`."""
    gap = await gaps.find(runtime, gap_id)
    case = await runtime.database.read(partial(export_gap, gap))
    return Response(case, headers=attachment(f"case-{gap.id[:8]}.yaml"), media_type="application/yaml")


@router.get("/answers")
async def list_answers(runtime: TheRuntime, _: Admin) -> AnswerList:
    return AnswerList(answers=await runtime.answers.all())


@router.post("/answers")
async def approve_answer(runtime: TheRuntime, admin: Admin, answer: NewAnswer) -> ApprovedAnswer:
    """Add an answer as evidence for questions like its own. It replaces one to that question for the same groups."""
    return await runtime.answers.approve(answer, admin)


@router.put("/answers/{answer_id}")
async def replace_answer(runtime: TheRuntime, admin: Admin, answer_id: Id, answer: NewAnswer) -> ApprovedAnswer:
    return await runtime.answers.approve(answer, admin, answer_id)


@router.delete("/answers/{answer_id}")
async def delete_answer(runtime: TheRuntime, _: Admin, answer_id: Id) -> dict[str, str]:
    await runtime.answers.delete(answer_id)
    return {"deleted": answer_id}

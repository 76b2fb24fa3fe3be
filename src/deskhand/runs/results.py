"""Build the `Run` that callers get from the state of its turn, for each status that a run can take."""

from typing import Any

from deskhand.agents import final_answer
from deskhand.agents.notices import notice
from deskhand.agents.state import GradedDraft, State
from deskhand.core.events import Cause, ChartLink, FileLink, Run, Status
from deskhand.core.file_names import export_name
from deskhand.core.text import markers, paragraphs
from deskhand.runs.stored import UNREADABLE


def completed(run: Run, state: State, draft: GradedDraft) -> Run:
    charts = [
        ChartLink(id=number, title=chart.title, url=f"/runs/{run.run_id}/charts/{number}")
        for number, chart in enumerate([] if draft.withheld else state.charts, 1)
    ]
    checked = draft.model_dump(include={"verdict", "outcome", "unverified", "unsupported"})
    checked["proofs"], checked["cut_short"] = draft.proofs, state.cut_short
    checked["detail"] = draft.error or None
    cause = "check_failed" if draft.error else state.cause
    if cause and not (draft.verdict in ("PASS", "UNCHECKED") and draft.outcome != "not_found"):
        checked["cause"], checked["notice"] = cause, notice(cause, state.language)
    checked["sources"] = [] if draft.withheld else final_answer.sources(state, draft.text)
    checked["files"] = [] if draft.withheld else [_link(state, draft, at) for at in range(len(state.files))]
    return _with(run, state, "completed", answer=draft.text, charts=charts, **checked)


def _link(state: State, draft: GradedDraft, at: int) -> FileLink:
    """Return the link to a file. Unless the model said otherwise, a reply with nothing of its own saves the last."""
    file, last = state.files[at], state.last_answer
    is_bare = not (state.handoffs or state.charts or markers.cited(draft.text))
    run_id, question = state.run_id, state.question
    if last and not file.evidence and (is_bare if file.last_answer is None else file.last_answer):
        run_id, question = last.run_id, last.question
    url = f"/runs/{run_id}/export?format={file.format}" + (f"&source={file.evidence}" if file.evidence else "")
    return FileLink(id=at + 1, name=export_name(question, file.format), url=url)


def waiting(run: Run, state: State) -> Run:
    approvals = [call.approval for call in state.open_calls if call.approval and call.approval.status == "open"]
    tools = ", ".join(dict.fromkeys(f"`{approval.tool}`" for approval in approvals))
    reasons = dict.fromkeys(approval.reason for approval in approvals)
    answer = paragraphs(*reasons, notice("waiting", state.language, tools))
    return _with(run, state, "waiting", answer=answer, approvals=approvals)


def resumed(run: Run, state: State) -> Run:
    return _with(run, state, "running", answer="")


def cancelled(run: Run, state: State) -> Run:
    return _with(run, state, "cancelled", answer=final_answer.action_report(state, cancelled=True))


def failed(run: Run, state: State, detail: str, cause: Cause) -> Run:
    report = final_answer.action_report(state)
    why = {"detail": f"{detail} {report}".strip(), "cause": cause, "notice": notice(cause, state.language)}
    return _with(run, state, "failed", answer=report, **why)


def lost(run: Run, status: Status) -> Run:
    """Return the ending of a run whose state is damaged. Its `actions` stay as they last were."""
    why = {"detail": UNREADABLE, "cause": "ended" if status == "failed" else None}
    return run.model_copy(update={"status": status, "answer": "", "approvals": [], **why})


def _with(run: Run, state: State, status: Status, **fields: Any) -> Run:
    actions = state.actions(ended=status not in ("running", "waiting"))
    so_far = {"usage": state.usage, "time_response": state.seconds, "specialists": state.specialists}
    return run.model_copy(update={"status": status, "actions": actions, "approvals": [], **so_far, **fields})

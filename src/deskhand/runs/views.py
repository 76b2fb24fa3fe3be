"""From a turn's state to the run that callers get, and what each caller may see of it."""

import logging
from functools import partial
from typing import Any, TypeVar, assert_never, cast

from deskhand.agents import final_answer
from deskhand.agents.context import Paused, Turn
from deskhand.agents.notices import notice
from deskhand.agents.state import GradedDraft, State
from deskhand.agents.turn import take_turn
from deskhand.config.team import TeamConfig
from deskhand.core.errors import DeskhandError, ModelError
from deskhand.core.events import Cause, ChartLink, Event, Reset, Run, Source, Started, Status, Step, Token
from deskhand.core.text import clean, paragraphs, redact
from deskhand.core.user import User
from deskhand.runs.excerpts import with_only_what_is_used
from deskhand.runs.stored import UNREADABLE

Shown = TypeVar("Shown", bound=Event | Run)

log = logging.getLogger(__name__)


async def of_turn(turn: Turn, run: Run) -> Run:
    """Carry the turn on until it ends, waits or fails."""
    try:
        result = partial(_completed, draft=await take_turn(turn))
    except Paused:
        result = partial(_waiting)
    except DeskhandError as error:
        result = partial(
            failed, detail=clean(redact(str(error))), cause=error.cause if isinstance(error, ModelError) else "internal"
        )
    except Exception as error:
        log.exception("The run failed")
        detail = f"Internal error ({type(error).__name__}). The log has the cause."
        result = partial(failed, detail=detail, cause="internal")
    turn.clock()
    return result(run, turn.state)


def _completed(run: Run, state: State, draft: GradedDraft) -> Run:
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
    sources = final_answer.sources(state, draft.text)
    return _with(run, state, "completed", answer=draft.text, sources=sources, charts=charts, **checked)


def _waiting(run: Run, state: State) -> Run:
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
    """A run whose state is damaged. Its `actions` stay as they last were."""
    why = {"detail": UNREADABLE, "cause": "ended" if status == "failed" else None}
    return run.model_copy(update={"status": status, "answer": "", "approvals": [], **why})


def _with(run: Run, state: State, status: Status, **fields: Any) -> Run:
    actions = state.actions(ended=status not in ("running", "waiting"))
    so_far = {"usage": state.usage, "time_response": state.seconds, "specialists": state.specialists}
    return run.model_copy(update={"status": status, "actions": actions, "approvals": [], **so_far, **fields})


def as_seen_by(viewer: User, team: TeamConfig, shown: Shown) -> Shown:
    """A user sees who worked on an answer and what it cites, but not tools' arguments or raw results.

    The public sees only as much of a source's rows as the answer uses.
    """
    if viewer.role == "user" and isinstance(shown, Run) and shown.detail and shown.cause != "ended":
        shown = cast(Shown, shown.model_copy(update={"detail": _plain_detail(shown)}))
    if team.handover and isinstance(shown, Run) and _did_not_help(shown):
        shown = cast(Shown, shown.model_copy(update={"offers_handover": True}))
    if not team.shows_steps_to(viewer):
        shown = cast(Shown, _for_a_user(shown))
    return cast(Shown, _for_the_public(shown, team, viewer)) if viewer.public and isinstance(shown, Run) else shown


def _did_not_help(run: Run) -> bool:
    return run.status == "failed" or run.outcome == "not_found" or run.verdict in ("FAIL", "AMBIGUOUS")


def _plain_detail(run: Run) -> str:
    """The operator's version names addresses and settings. A failed run's `answer` says what became of its calls."""
    plain = run.notice or notice("internal", None)
    return f"{plain} {run.answer}".strip() if run.status == "failed" else plain


def _for_a_user(shown: Event | Run) -> Event | Run:
    match shown:
        case Started() | Token() | Reset():
            return shown
        case Step():
            return shown.model_copy(update={"content": ""})
        case Run():
            steps, sources = list(map(_for_a_user, shown.steps)), list(map(_plain, shown.sources))
            hidden = {source.id for source in sources if not source.excerpt}
            # A sum with no single source may have operands from any of them.
            proofs = [
                one.model_copy(update={"place": None, "sum": ""}) if hidden and one.source in {None, *hidden} else one
                for one in shown.proofs
            ]
            return shown.model_copy(update={"steps": steps, "sources": sources, "proofs": proofs})
        case _:
            assert_never(shown)


def _for_the_public(run: Run, team: TeamConfig, viewer: User) -> Run:
    """If a specialist has since been taken out of the widget, its answers stay, without their sources."""
    if not team.specialists_for(viewer).keys() >= set(run.specialists):
        run = run.model_copy(update={"sources": [], "proofs": []})
    return with_only_what_is_used(run)


def _plain(source: Source) -> Source:
    """What a workflow chose to cite is shown. The result of a tool that a graph called has a request, and is not."""
    raw = source.kind in ("function", "mcp") or (source.kind == "workflow" and source.request)
    return source.model_copy(update={"request": "", "excerpt": "" if raw else source.excerpt})

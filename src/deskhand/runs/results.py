"""From a turn's state to the run that callers get, and what each caller may see of it."""

import logging
from functools import partial
from typing import Any, TypeVar

from deskhand.agents import ending
from deskhand.agents.context import Paused, Turn
from deskhand.agents.language import notice
from deskhand.agents.state import Draft, State
from deskhand.agents.turn import take_turn
from deskhand.errors import DeskhandError
from deskhand.events import ChartLink, Run, Source, Status, Step
from deskhand.team import TeamConfig
from deskhand.text import clean, redact
from deskhand.user import User

Shown = TypeVar("Shown")

log = logging.getLogger(__name__)


async def of_turn(turn: Turn, run: Run) -> Run:
    """Carry the turn on until it ends, waits or fails."""
    try:
        result = partial(_completed, draft=await take_turn(turn))
    except Paused:
        result = partial(_waiting)
    except DeskhandError as error:
        result = partial(failed, detail=clean(redact(str(error))))
    except Exception as error:
        log.exception("The run failed")
        result = partial(failed, detail=f"Internal error ({type(error).__name__}). The log has the cause.")
    turn.clock()
    return result(run, turn.state)


def _completed(run: Run, state: State, draft: Draft) -> Run:
    charts = [
        ChartLink(id=number, title=chart.title, url=f"/runs/{run.run_id}/charts/{number}")
        for number, chart in enumerate([] if draft.withheld else state.charts, 1)
    ]
    checked = draft.model_dump(include={"verdict", "outcome", "unverified", "unsupported"})
    sources = ending.sources(state, draft.text)
    return _with(run, state, "completed", answer=draft.text, sources=sources, charts=charts, **checked)


def _waiting(run: Run, state: State) -> Run:
    approvals = [call.approval for call in state.open_calls if call.approval and call.approval.status == "open"]
    tools = ", ".join(dict.fromkeys(f"`{approval.tool}`" for approval in approvals))
    return _with(run, state, "waiting", answer=notice("waiting", state.language, tools), approvals=approvals)


def resumed(run: Run, state: State) -> Run:
    return _with(run, state, "running", answer="")


def cancelled(run: Run, state: State) -> Run:
    return _with(run, state, "cancelled", answer=ending.account(state))


def failed(run: Run, state: State, detail: str) -> Run:
    account = ending.account(state)
    return _with(run, state, "failed", answer=account, detail=f"{detail} {account}".strip())


def _with(run: Run, state: State, status: Status, **fields: Any) -> Run:
    actions = state.actions(ended=status not in ("running", "waiting"))
    so_far = {"usage": state.usage, "time_response": state.seconds, "specialists": state.specialists}
    return run.model_copy(update={"status": status, "actions": actions, "approvals": [], **so_far, **fields})


def as_seen_by(viewer: User, team: TeamConfig, shown: Shown) -> Shown:
    """A user sees who worked on an answer and what it cites, but not tools' arguments or raw results."""
    if viewer.role != "user" or team.show_steps:
        return shown
    if isinstance(shown, Step):
        return shown.model_copy(update={"content": ""})
    if isinstance(shown, Run):
        steps = [as_seen_by(viewer, team, step) for step in shown.steps]
        return shown.model_copy(update={"steps": steps, "sources": list(map(_plain, shown.sources))})
    return shown


def _plain(source: Source) -> Source:
    raw = source.kind in ("function", "mcp")
    return source.model_copy(update={"request": "", "excerpt": "" if raw else source.excerpt})

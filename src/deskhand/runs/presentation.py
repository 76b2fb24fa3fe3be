"""Remove from a run, or from one of its events, whatever a given viewer may not see."""

from typing import TypeVar, assert_never, cast

from deskhand.access import reading
from deskhand.agents.notices import notice
from deskhand.config.team import TeamConfig
from deskhand.core.events import Event, Reset, Run, Source, Started, Step, Token
from deskhand.core.user import User
from deskhand.runs.excerpts import with_only_what_is_used

Shown = TypeVar("Shown", bound=Event | Run)


def as_seen_by(viewer: User, team: TeamConfig, shown: Shown) -> Shown:
    """Return the run or event as this viewer may see it.

    A user sees who worked on an answer and what it cites, but not tools' arguments or raw results. The public sees
    only as much of a source's rows as the answer uses.
    """
    if viewer.role == "user" and isinstance(shown, Run) and shown.detail and shown.cause != "ended":
        shown = cast(Shown, shown.model_copy(update={"detail": _plain_detail(shown)}))
    if team.handover and isinstance(shown, Run) and _did_not_help(shown):
        shown = cast(Shown, shown.model_copy(update={"offers_handover": True}))
    if not reading.sees_steps(team, viewer):
        shown = cast(Shown, _for_a_user(shown))
    return cast(Shown, _for_the_public(shown, team, viewer)) if viewer.public and isinstance(shown, Run) else shown


def _did_not_help(run: Run) -> bool:
    return run.status == "failed" or run.outcome == "not_found" or run.verdict in ("FAIL", "AMBIGUOUS")


def _plain_detail(run: Run) -> str:
    """Return why a run failed and what became of its calls, without the addresses and settings that operators get."""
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
    """Cut the sources down to what the answer uses, or drop them if a specialist has since left the widget."""
    if not reading.specialists_for(team, viewer).keys() >= set(run.specialists):
        run = run.model_copy(update={"sources": [], "proofs": []})
    return with_only_what_is_used(run)


def _plain(source: Source) -> Source:
    """Remove a source's request, and its text if that is a tool's raw result.

    What a workflow chose to cite is kept. It can be told from the result of a tool that a graph called, because only
    that has a request.
    """
    raw = source.kind in ("function", "mcp") or (source.kind == "workflow" and source.request)
    return source.model_copy(update={"request": "", "excerpt": "" if raw else source.excerpt})

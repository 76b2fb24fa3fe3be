"""Remove from a run, from one of its events or from an approval, whatever a given viewer may not see."""

from dataclasses import dataclass
from typing import Any, TypeVar, assert_never, cast

from deskhand.access import reading
from deskhand.access.clearance import Clearance
from deskhand.agents.notices import notice
from deskhand.config.team import TeamConfig
from deskhand.core.events import Approval, Event, Reset, Run, Source, Started, Step, Token
from deskhand.core.text.language import Language, language_of
from deskhand.core.user import User
from deskhand.runs import rights
from deskhand.runs.excerpts import with_only_what_is_used
from deskhand.runs.stored import label_in
from deskhand.store.database import Connection, Row

Shown = TypeVar("Shown", bound=Event | Run)


@dataclass(frozen=True)
class RunView:
    """One run, as one person may see it today."""

    viewer: User
    team: TeamConfig
    is_closed: bool = False
    """Whether the run rests on something that the viewer may not read."""
    open_documents: frozenset[str] = frozenset()
    """If it is closed, the ids of those of its documents that the viewer may read all the same."""

    def of(self, shown: Shown) -> Shown:
        """Return the run or one of its events, without what is not for this viewer.

        A user sees who worked on an answer and what it cites, but not tools' arguments or raw results. The public sees
        only as much of a source's rows as the answer uses.
        """
        viewer, team = self.viewer, self.team
        if self.is_closed:
            shown = cast(Shown, self._only_the_answer(shown))
        if viewer.role == "user" and isinstance(shown, Run) and shown.detail and shown.cause != "ended":
            shown = cast(Shown, shown.model_copy(update={"detail": _plain_detail(shown)}))
        if team.handover and isinstance(shown, Run) and _did_not_help(shown):
            shown = cast(Shown, shown.model_copy(update={"offers_handover": True}))
        if not reading.sees_steps(team, viewer):
            shown = cast(Shown, _for_a_user(shown))
        return cast(Shown, with_only_what_is_used(shown)) if viewer.public and isinstance(shown, Run) else shown

    def of_approval(self, approval: Approval, language: Language | None = None) -> Approval:
        """Return the approval. If the run is closed, only the arguments that no model chose are kept."""
        own = {name: origin for name, origin in approval.origins.items() if origin in ("asker", "team")}
        if not self.is_closed or approval.arguments.keys() <= own.keys():
            return approval
        arguments = {name: value for name, value in approval.arguments.items() if name in own}
        hidden = {"arguments": arguments, "origins": own, "restricted": True}
        return approval.model_copy(update={**hidden, "reason": notice("hidden_arguments", language)})

    def _only_the_answer(self, shown: Event | Run) -> Event | Run:
        """Keep the answer that was given, and the passages of the documents that are still open to the viewer."""
        if isinstance(shown, Step):
            return _bare(shown)
        if not isinstance(shown, Run):
            return shown
        sources = [source for source in shown.sources if source.document_id in self.open_documents]
        cited, language = {source.id for source in sources}, language_of(shown.question)
        kept: dict[str, Any] = {
            "sources": sources,
            "proofs": [proof for proof in shown.proofs if proof.source in cited],
            "charts": [],
            "files": [],
            "steps": list(map(_bare, shown.steps)),
            "actions": [action.model_copy(update={"arguments": {}}) for action in shown.actions],
            "approvals": [self.of_approval(approval, language) for approval in shown.approvals],
            "decisions": [self.of_approval(approval, language) for approval in shown.decisions],
        }
        return shown.model_copy(update={**kept, "restricted": True})


def view_of(connection: Connection, team: TeamConfig, viewer: User, row: Row, deciding_for: str = "") -> RunView:
    """Return the viewer's view of the run in a row of `RIGHTS_COLUMNS`, by today's rights.

    `deciding_for` names the specialist of a call that a group decides. It adds nothing to the asker's rights.
    """
    if viewer.role == "admin" or not row.label:
        return RunView(viewer, team)
    label, user = label_in(row), rights.as_viewer(connection, team, viewer, row)
    if viewer.person == (row.realm, row.user_id):
        clearance = Clearance.of(connection, team, user, [label])
    else:
        clearance = Clearance.of(connection, team, user, [label], deciding_for).as_onlooker()
    if clearance.may_read(label):
        return RunView(viewer, team)
    return RunView(viewer, team, True, label.documents - clearance.closed_documents(label))


def _did_not_help(run: Run) -> bool:
    return run.status == "failed" or run.outcome == "not_found" or run.verdict in ("FAIL", "AMBIGUOUS")


def _plain_detail(run: Run) -> str:
    """Return why a run failed and what became of its calls, without the addresses and settings that operators get."""
    plain = run.notice or notice("internal", None)
    return f"{plain} {run.answer}".strip() if run.status == "failed" else plain


def _bare(step: Step) -> Step:
    return step.model_copy(update={"content": "", "title": "", "progress": None})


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


def _plain(source: Source) -> Source:
    """Remove a source's request, and its text if that is a tool's raw result.

    What a workflow chose to cite is kept. It can be told from the result of a tool that a graph called, because only
    that has a request.
    """
    raw = source.kind in ("function", "mcp") or (source.kind == "workflow" and source.request)
    return source.model_copy(update={"request": "", "excerpt": "" if raw else source.excerpt})

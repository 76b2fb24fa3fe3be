"""All that a turn knows, as versioned JSON. Any process can load it and carry on from there."""

from collections.abc import Iterator
from typing import Any, Literal, Self
from uuid import uuid4

from pydantic import BaseModel, Field, JsonValue

from deskhand.core.events import (
    Action,
    ActionOutcome,
    Approval,
    Attachment,
    Cause,
    HandoverStep,
    Outcome,
    Proof,
    Run,
    Source,
    Usage,
    Verdict,
)
from deskhand.core.evidence import Chart, Evidence, Extent
from deskhand.core.text import clip, paragraphs
from deskhand.core.text.language import Language, language_of
from deskhand.core.user import User

SUPERVISOR, VALIDATOR = "supervisor", "validator"
MOST_SOURCES, LOCATION_CHARACTERS, CODE_CHARACTERS = 8, 200, 1500
"""What the history keeps of one answer's sources."""
HeldBack = Literal["sign_in", "ask_privately", "no_writes"]
GAPS_REALM = "(gaps)"
"""The realm of the runs that ask a gap's question again."""
SUSPECT_CRASHES = 2
"""One death of the process during a run's call is most likely chance. After this many, the run is a suspect."""


class Cited(BaseModel):
    """A source of an earlier answer: where it is, and never what it says."""

    location: str
    code: str = ""
    """The SQL or Python that a model wrote to get it."""
    document_id: str | None = None

    @classmethod
    def of(cls, source: Source) -> Self:
        location = " ".join(source.label.split())[:LOCATION_CHARACTERS]
        code = clip(source.request, CODE_CHARACTERS) if source.kind in ("sql", "python") else ""
        return cls(location=location, code=code, document_id=source.document_id)


class Exchange(BaseModel):
    """An earlier turn. Later turns see nothing else of it, so text that a tool returned cannot steer them."""

    question: str
    answer: str
    passed: bool = False
    topic: str = ""
    """The title of the document that it cited first."""
    sources: list[Cited] = []
    specialists: list[str] = []
    stopped: bool = False
    """The user cancelled it."""
    handover: HandoverStep | None = None
    unknown_actions: list[Action] = []
    """Its calls that may or may not have taken effect. No model is shown them."""

    @classmethod
    def of(cls, run: Run) -> Self:
        titles = [source.title for source in run.sources if source.kind == "document"]
        sources = {(cited.location, cited.code): cited for cited in map(Cited.of, run.sources)}
        return cls(
            question=run.question,
            answer=run.answer,
            passed=run.verdict == "PASS",
            topic=titles[0].partition(" > ")[0] if titles else "",
            sources=list(sources.values())[:MOST_SOURCES],
            specialists=run.specialists,
            stopped=run.status == "cancelled",
            handover=run.handover,
            unknown_actions=[action for action in run.actions if action.outcome == "unknown"],
        )

    def without_code(self) -> Self:
        return self.model_copy(update={"sources": [cited.model_copy(update={"code": ""}) for cited in self.sources]})


class Call(BaseModel):
    """A tool call or a handoff."""

    tool: str
    arguments: dict[str, Any]
    bound: dict[str, Any] = {}
    """The arguments that the run fills in. No model sees them."""
    id: str = Field(default_factory=lambda: f"call_{uuid4().hex[:12]}")
    key: str = Field(default_factory=lambda: uuid4().hex)
    result: str | None = None
    """None until the call is over. The model reads this after the call's evidence."""
    evidence: list[int] = []
    extents: list[Extent] = []
    failed: bool = False
    work: "Work | None" = None
    """For a handoff, what the specialist has done so far."""
    approval: Approval | None = None
    fingerprint: str = ""
    """The database's, when the approval was asked for. See `store/restores.py`."""
    started: bool = False
    """Saved before a call that was approved or may write. If it is set and there is no result, the call was cut off."""
    outcome: ActionOutcome | None = None
    hindrance: str | None = None
    """Why it could not be made at all."""
    held_back: HeldBack | None = None
    """The notice that tells the user why it was refused."""
    saved: JsonValue = None
    """An external agent's own state, while it waits for a person's reply."""

    @property
    def name(self) -> str:
        """As the user is told of it: the tool's name, or for a handoff the specialist's."""
        return self.work.agent if self.work else self.tool

    @property
    def gate_approval(self) -> Approval | None:
        """Its approval, unless that is a workflow's question, whose answer does not decide whether the call is made."""
        return None if self.work and self.approval and self.approval.is_question else self.approval

    def action(self, *, ended: bool) -> Action | None:
        """What became of it, if it needed approval or its outcome is unknown.

        When the run has ended, a call that has no outcome never will.
        """
        outcome = self.outcome or (self._unfinished_outcome() if ended and self.result is None else None)
        gated = self.gate_approval
        if not outcome or not (gated or (self.started and outcome == "unknown")):
            return None
        arguments = gated.arguments if gated else self.arguments
        return Action(tool=self.name, arguments=arguments, outcome=outcome, detail=self.hindrance)

    def _unfinished_outcome(self) -> ActionOutcome:
        if self.started:
            return "unknown"
        return "rejected" if self.approval and self.approval.status == "rejected" else "expired"


class Round(BaseModel):
    """One model call: what is said to the model first, its reply, and the calls that it makes."""

    prompt: str = ""
    query: str = ""
    """What to search for before the model is asked: its task at first, then the validator's better query."""
    prefetched: list[Call] = []
    """The searches for `query`."""
    text: str | None = None
    """None until the model has replied."""
    calls: list[Call] = []
    raw: JsonValue = None
    """The provider's reply, whole. Some must get opaque parts of it back, such as thought signatures."""
    stopped: bool = False
    """We cut the reply off, since it was sure to fail the check."""


class Work(BaseModel):
    """One agent's work on one task."""

    agent: str
    rounds: list[Round]
    closed: bool = False
    """It may only write from now on: its budget is spent, or something was done that must not be done again."""
    plan: list[tuple[str, str]] = []
    """A small model's handoffs, as (specialist, task), all chosen at the start."""
    tool_instructions: str = ""
    """What a small model was told of its tools, kept so that the validator's prompt can begin as its own did."""

    @property
    def task(self) -> str:
        return self.rounds[0].prompt

    @property
    def calls(self) -> list[Call]:
        return [call for round in self.rounds for call in (*round.prefetched, *round.calls)]


class GradedDraft(BaseModel):
    author: str
    text: str
    verdict: Verdict = "AMBIGUOUS"
    outcome: Outcome = "answered"
    reason: str = ""
    query: str = ""
    unverified: list[str] = []
    unsupported: list[str] = []
    proofs: list[Proof] = []
    retry: bool = False
    """It did not pass, and its author may be able to mend it."""
    error: str = ""
    """Which checks broke, if any did."""
    stopped: bool = False
    """It is only the start of an answer."""
    refused: bool = False
    """One of the team's own checks failed it or broke on it, so the user must never see it."""
    withheld: bool = False
    """It is our own notice, in the place of an answer."""


class State(BaseModel):
    version: Literal[1] = 1
    run_id: str
    thread_id: str
    user: User
    by_key: bool = False
    """The user's role and groups came from an API key, which can be looked up again."""
    visitor: str | None = None
    """Whose allowance it counts against, if it came from the widget."""
    is_eval: bool = False
    """It is a case of `deskhand eval`, whose asker is whoever the case names."""
    no_writes: bool = False
    shared_thread: bool = False
    """Others can read the thread and ask in it, so their turns are part of its history."""
    history: list[Exchange] = []
    own_history: bool = False
    """The caller sent the history, so the thread's is not used."""
    attachments: list[Attachment] = []
    """All of the thread's, when the question was asked."""
    work: Work
    """The supervisor's. Specialists' work hangs from its handoffs."""
    evidence: list[Evidence] = []
    """Marker `[n]` names item n, counted from 1."""
    charts: list[Chart] = []
    drafts: list[GradedDraft] = []
    usage: Usage = Usage()
    usage_by_model: dict[str, Usage] = {}
    cause: Cause | None = None
    """The latest outage that the turn met. It matters only if the turn ends without a good answer."""
    seconds: float = 0
    routed: bool = False
    """The router made the handoff, and the supervisor has not been asked."""
    cut_short: bool = False
    """A limit stopped the work, or cut a model's reply off."""
    calls_under_way: int = 0
    """Of tools and of the team's checks. If the process dies during one, that counts among the run's `crashes`."""
    crashes: int = 0

    @classmethod
    def asking(cls, question: str, **fields: Any) -> Self:
        return cls(work=Work(agent=SUPERVISOR, rounds=[Round(prompt=question)]), **fields)

    @property
    def question(self) -> str:
        return self.work.task

    @property
    def is_opening(self) -> bool:
        """Whether this is a thread's first question, with no attachments, and the supervisor has yet to reply.

        Only then can a specialist be chosen without the supervisor, which must say what a follow-up refers to.
        """
        return self.work.rounds[0].text is None and not (self.history or self.drafts or self.attachments)

    @property
    def is_gap(self) -> bool:
        """Whether an admin is asking somebody else's unanswered question again."""
        return self.user.realm == GAPS_REALM

    @property
    def may_write(self) -> bool:
        """A question that is asked only to test the team must not have its request carried out."""
        return not (self.no_writes or self.is_gap)

    @property
    def language(self) -> Language | None:
        """A follow-up that is too short to tell is in the language of the thread."""
        earlier = [exchange.question for exchange in self.history[-3:]] if len(self.question) < 20 else []
        return next(filter(None, map(language_of, [self.question, *reversed(earlier)])), None)

    @property
    def conversation(self) -> str:
        """What the user has said, and the earlier answers that passed."""
        earlier = (text for one in self.history for text in (one.question, one.answer if one.passed else ""))
        return paragraphs(*earlier, self.question)

    @property
    def handoffs(self) -> list[Call]:
        return [call for call in self.work.calls if call.work]

    @property
    def specialists(self) -> list[str]:
        return list(dict.fromkeys(call.work.agent for call in self.work.calls if call.work))

    @property
    def tool_calls(self) -> Iterator[Call]:
        return (inner for call in self.work.calls if call.work for inner in call.work.calls)

    @property
    def calls(self) -> list[Call]:
        return [*self.handoffs, *self.tool_calls]

    @property
    def open_calls(self) -> list[Call]:
        """The calls that have asked for a decision, and have not acted on one."""
        return [call for call in self.calls if call.approval and call.result is None]

    @property
    def acted(self) -> bool:
        """Something may have been changed, or was put to a person, and a retry must not do that again."""
        return any(call.approval or call.started for call in self.calls)

    def actions(self, *, ended: bool) -> list[Action]:
        return [action for call in self.calls if (action := call.action(ended=ended))]

    @property
    def unknown_actions(self) -> list[Action]:
        """The calls that may or may not have taken effect, in this turn and in the earlier ones."""
        earlier = [action for exchange in self.history for action in exchange.unknown_actions]
        return [*earlier, *(action for action in self.actions(ended=False) if action.outcome == "unknown")]

    def outcomes(self, *, ended: bool) -> dict[str, ActionOutcome]:
        """What has become of each approved call, by its approval's id."""
        return {
            gated.id: action.outcome
            for call in self.calls
            if (gated := call.gate_approval) and gated.status == "approved" and (action := call.action(ended=ended))
        }

    def give_up(self, reason: str) -> None:
        """The gated calls that could still have been made never will be."""
        for call in self.open_calls:
            if call.approval and call.approval.status in ("open", "approved") and not call.started:
                call.outcome, call.hindrance = "failed", reason

    def has_evidence(self, number: int) -> bool:
        return 0 < number <= len(self.evidence)

    def cite(self, evidence: Evidence) -> int:
        """Evidence that is found twice keeps its number."""
        if evidence not in self.evidence:
            self.evidence.append(evidence)
        return self.evidence.index(evidence) + 1

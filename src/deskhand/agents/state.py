"""The state of a turn, which is stored as versioned JSON. Any process can load it and continue the turn."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, Literal, NamedTuple, Self
from uuid import uuid4

from pydantic import BaseModel, Field, JsonValue

from deskhand.access import links
from deskhand.core.events import (
    Action,
    ActionOutcome,
    Approval,
    Attachment,
    Cause,
    FileFormat,
    HandoverStep,
    Outcome,
    Proof,
    Run,
    Source,
    Usage,
    Verdict,
)
from deskhand.core.evidence import Chart, Evidence, Extent
from deskhand.core.labels import Label
from deskhand.core.text import clip, paragraphs
from deskhand.core.text.language import Language, language_of
from deskhand.core.text.markdown import blanked
from deskhand.core.user import User

SUPERVISOR, VALIDATOR = "supervisor", "validator"
HANDOFF = "handoff_to_"
MOST_SOURCES, LOCATION_CHARACTERS, CODE_CHARACTERS = 8, 200, 1500
"""The history keeps this many of an answer's sources, and this much of each one's location and code."""
HeldBack = Literal["sign_in", "ask_privately", "no_writes", "nobody_to_ask"]
GAPS_REALM = "(gaps)"
"""The realm of the runs in which an admin asks an unanswered question (a gap) again."""
FIRST_EARLIER, LAST_EARLIER = 901, 999
"""Models know the evidence of earlier answers by markers in this range. See `earlier.py`."""
SUSPECT_CRASHES = 2
"""A run is suspected of causing crashes once the process has died this often during its calls. Once may be chance."""


class Cited(BaseModel):
    """A source of an earlier answer. It records where the source is, and never its text."""

    location: str
    code: str = ""
    """The SQL or Python that a model wrote to get this source."""
    document_id: str | None = None

    @classmethod
    def of(cls, source: Source) -> Self:
        location = " ".join(source.label.split())[:LOCATION_CHARACTERS]
        code = clip(source.request, CODE_CHARACTERS) if source.kind in ("sql", "python") else ""
        return cls(location=location, code=code, document_id=source.document_id)


class EarlierWork(BaseModel):
    """What an earlier answer cited and drew, which a later turn may use again."""

    asked_at: datetime
    answer: str
    """The answer with its markers, which are the keys of `evidence`."""
    evidence: dict[int, Evidence]
    charts: list[Chart] = []


class Exchange(BaseModel):
    """An earlier turn of the thread. The supervisor sees only this summary, so a tool's output cannot steer it."""

    question: str
    answer: str
    passed: bool = False
    topic: str = ""
    """The title of the first document that the answer cited."""
    sources: list[Cited] = []
    work: EarlierWork | None = None
    run_id: str = ""
    """The id of its run, if that is the asker's own and has an answer that can be saved as a file."""
    specialists: list[str] = []
    attached: list[str] = []
    """The ids of the files that came with the question."""
    stopped: bool = False
    """Whether the user cancelled the turn."""
    handover: HandoverStep | None = None
    unknown_actions: list[Action] = []
    """The turn's calls that may or may not have taken effect. No model is shown them."""
    closed: bool = False
    """Whether the answer is left out, because it rests on something that the asker may no longer read."""
    addresses: list[str] | None = None
    """The `vouched_addresses` of the answer as it was given, if it has been shortened since."""
    label: Label = Field(default=Label(), exclude=True)
    """What the answer rests on. It is not stored here, since the turn's own label includes it."""

    @classmethod
    def of(cls, run: Run, label: Label | None = None) -> Self:
        titles = [source.title for source in run.sources if source.kind == "document"]
        sources = {(cited.location, cited.code): cited for cited in map(Cited.of, run.sources)}
        return cls(
            question=run.question,
            answer=run.answer,
            passed=run.verdict == "PASS",
            topic=titles[0].partition(" > ")[0] if titles else "",
            sources=list(sources.values())[:MOST_SOURCES],
            specialists=run.specialists,
            attached=[one.id for one in run.attachments],
            stopped=run.status == "cancelled",
            handover=run.handover,
            unknown_actions=[action for action in run.actions if action.outcome == "unknown"],
            label=label or Label(),
        )

    @property
    def vouched_addresses(self) -> list[str]:
        """The addresses that a later answer may repeat. One that did not pass may hold any, and so may its code."""
        if self.addresses is not None:
            return self.addresses
        has_any = (self.passed or self.handover) and links.addresses_in(self.answer)
        return links.addresses_in(blanked(self.answer, ["code", "block"])) if has_any else []

    def shortened(self, question: str, answer: str) -> Self:
        """Return a copy with these words. Cutting a text or its markers can make an address, which has no source."""
        return self.model_copy(update={"question": question, "answer": answer, "addresses": self.vouched_addresses})

    def without_answer(self) -> "Exchange":
        label = Label(outside=self.label.outside)  # In a shared thread, the question may be somebody else's.
        kept = self.model_dump(include={"question", "attached", "unknown_actions"})
        return Exchange(**kept, answer="", closed=True, label=label)

    def without_code(self) -> Self:
        return self.model_copy(update={"sources": [cited.model_copy(update={"code": ""}) for cited in self.sources]})


class Call(BaseModel):
    """A tool call or a handoff."""

    tool: str
    arguments: dict[str, Any]
    bound: dict[str, Any] = {}
    """The arguments that `bind` fills in. No model sees them."""
    id: str = Field(default_factory=lambda: f"call_{uuid4().hex[:12]}")
    key: str = Field(default_factory=lambda: uuid4().hex)
    result: str | None = None
    """The text that the model reads after the call's evidence. It is None until the call has ended."""
    evidence: list[int] = []
    extents: list[Extent] = []
    estimate: int = 0
    """The tokens that the call was expected to have a model read."""
    noted: int = 0
    """How many pieces of the result have left the agent's conversation, after it took notes on them."""
    notes: str = ""
    """The agent's notes on the results up to this one."""
    failed: bool = False
    work: "Work | None" = None
    """For a handoff, what the specialist has done so far."""
    had_read: Label | None = None
    """The kinds of text that the turn had read when the arguments were written. With None, all of it counts."""
    approval: Approval | None = None
    fingerprint: str = ""
    """The database's fingerprint at the time when the approval was asked for. See `store/restores.py`."""
    started: bool = False
    """Set and saved just before an approved or writing call is made.

    If it is set and there is no `result`, the call was interrupted.
    """
    outcome: ActionOutcome | None = None
    hindrance: str | None = None
    """The reason why the call could not be made at all."""
    held_back: HeldBack | None = None
    """The name of the notice that tells the user why the call was refused."""
    saved: JsonValue = None
    """An external agent's own state, while it waits for a person's reply."""

    @property
    def name(self) -> str:
        """The name by which the user is told of the call: the tool's, or for a handoff the specialist's."""
        return self.work.agent if self.work else self.tool

    @property
    def is_handoff(self) -> bool:
        """For one of the supervisor's calls, whether it names a specialist and not a tool of the supervisor's own."""
        return self.tool.startswith(HANDOFF)

    @property
    def gate_approval(self) -> Approval | None:
        """The approval that decides whether the call is made. A workflow's question to a person is not one."""
        return None if self.work and self.approval and self.approval.is_question else self.approval

    @property
    def asked_to_act(self) -> bool:
        """Whether a person was asked about the call, other than about the words of a search or the cost of reading."""
        return self.approval is not None and self.approval.why not in ("private_text", "cost")

    def action(self, *, ended: bool) -> Action | None:
        """Return what became of the call, if it needed approval or its outcome is unknown.

        Pass `ended` if the run is over, so that an unfinished call is given its final outcome.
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


class Left(NamedTuple):
    """What an agent may yet spend on its task. The supervisor's `calls` are its handoffs."""

    calls: int
    tokens: int


class Round(BaseModel):
    """One model call: the prompt that is added for it, the model's reply, and the calls that the reply asks for."""

    prompt: str = ""
    query: str = ""
    """What to search for before the model is asked: the task at first, and on a retry the validator's better query."""
    prefetched: list[Call] = []
    """The searches that were made for `query`."""
    left: Left | None = None
    """What the model was told that it has left."""
    text: str | None = None
    """The text of the reply. It is None until the model has replied."""
    calls: list[Call] = []
    raw: JsonValue = None
    """The provider's whole reply. Some providers need opaque parts of it sent back, such as thought signatures."""
    stopped: bool = False
    """Whether the reply was stopped early because it was sure to fail the check."""


class Work(BaseModel):
    """One agent's work on one task."""

    agent: str
    rounds: list[Round]
    had_read: Label | None = None
    """The kinds of text that the turn had read when the task was written."""
    closed: bool = False
    """Whether the agent must stop calling tools, because it reached its limit or must not repeat an action."""
    is_unfinished: bool = False
    """Whether the agent ran out of calls, time or tokens before its task was done."""
    began: float = 0
    """The turn's seconds of work when this work began."""
    tokens: int = 0
    prompt_tokens: int = 0
    """The size of its latest prompt. `tokens` counts all that its model has read and written."""
    rewriting: list[int] = []
    """The indexes of the last draft's sections that it has been asked to write again, unless that is all of them."""
    plan: list[tuple[str, str]] = []
    """A small model's handoffs, as (specialist, task), all chosen at the start."""
    tool_instructions: str = ""
    """The tool instructions of a small model, kept so that the validator's prompt can begin with the same text."""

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
    sections: list[int] = []
    """For a report, the indexes of the sections that must be written again. It is empty if the whole must be."""
    retry: bool = False
    """Whether the draft did not pass, and its author may be able to correct it."""
    error: str = ""
    """The errors of any checks that raised an exception or timed out."""
    stopped: bool = False
    """Whether the draft was stopped early, and so is only the start of an answer."""
    refused: bool = False
    """Whether one of the team's own checks failed the draft or raised an error. The user must then never see it."""
    withheld: bool = False
    """Whether the text is a notice or the team's fallback, given in place of an answer."""


class SavedFile(BaseModel):
    """A file that the user asked for. It is made from the finished run each time that it is downloaded."""

    format: FileFormat
    evidence: int | None = None
    last_answer: bool | None = None


class State(BaseModel):
    version: Literal[1] = 1
    run_id: str
    thread_id: str
    user: User
    by_key: bool = False
    """Whether the user's role and groups came from an API key, which can be looked up again."""
    visitor: str | None = None
    """The widget visitor whose allowance the run counts against, if it came from the widget."""
    is_eval: bool = False
    """Whether the turn is a case of `deskhand eval`, whose asker is whoever the case names."""
    no_writes: bool = False
    """Whether tools that may write are held back, as they are in an evaluation by default."""
    shared_thread: bool = False
    """Whether other people can read the thread and ask in it, so that their turns are part of its history."""
    memories: list[str] = Field(default=[], exclude=True)
    """The notes that the user has asked to have kept. They are not stored here, so that a deleted one is gone."""
    history: list[Exchange] = []
    own_history: bool = False
    """Whether the caller sent the history, which is then used in place of the thread's."""
    attachments: list[Attachment] = []
    """All the files that were attached to the thread when the question was asked."""
    newly_attached: list[str] = []
    """The ids of those that came with this question."""
    attached_pictures: list[int] = []
    """The numbers of the evidence that is an attached picture, which every agent is shown with its task."""
    pictures_seen: set[int] = set()
    """The numbers of the pictures that the supervisor or a specialist has seen."""
    work: Work
    """The supervisor's work. Each specialist's work is nested in the handoff that started it."""
    evidence: list[Evidence] = []
    """All the evidence found so far. The marker `[n]` names item n, counted from 1."""
    label: Label = Label()
    """The labels of all that the turn has read, joined. Whatever the turn writes rests on it, cited or not."""
    outdated: set[int] = set()
    """The numbers of the passages that a small model is not shown, since a newer document answers its task too."""
    charts: list[Chart] = []
    files: list[SavedFile] = []
    drafts: list[GradedDraft] = []
    passed_parts: dict[str, dict[str, Any]] = {}
    """The validator's grades of the parts of reports that have passed, by a digest of their text."""
    reading_tokens: int = 0
    """The share of `usage` that went on reading documents for a table."""
    usage: Usage = Usage()
    usage_by_model: dict[str, Usage] = {}
    cause: Cause | None = None
    """The latest outage that the turn met. It matters only if the turn ends without a good answer."""
    seconds: float = 0
    reading_seconds: float = 0
    """The share of `seconds` that went on reading documents for a table, which no limit counts."""
    routed: bool = False
    """Whether the router made the handoff, so that the supervisor has not been asked."""
    cut_short: bool = False
    """Whether a limit stopped the work or cut off a model's reply."""
    calls_under_way: int = 0
    """The number of tool calls and team's checks in progress. If the process dies during one, `crashes` goes up."""
    crashes: int = 0

    @classmethod
    def asking(cls, question: str, **fields: Any) -> Self:
        return cls(work=Work(agent=SUPERVISOR, rounds=[Round(prompt=question)]), **fields)

    def remember(self, history: list[Exchange]) -> None:
        """Set the turn's history. The turn has then read whatever the earlier answers rest on."""
        self.history = history
        self.label = Label.joined([self.label, *(exchange.label for exchange in history)])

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
        """Whether tools may change anything. They may not if the question is asked only to test the team."""
        return not (self.no_writes or self.is_gap)

    @property
    def language(self) -> Language | None:
        """The language of the question. A follow-up that is too short to tell takes the language of the thread."""
        earlier = [exchange.question for exchange in self.history[-3:]] if len(self.question) < 20 else []
        return next(filter(None, map(language_of, [self.question, *reversed(earlier)])), None)

    @property
    def asked(self) -> str:
        """The user's own questions in this thread. In a shared thread, the earlier ones may be other people's."""
        return paragraphs(self.question, *(one.question for one in self.history if not self.shared_thread))

    @property
    def conversation(self) -> str:
        """The user's questions in this thread, and the earlier answers that passed the check."""
        earlier = (text for one in self.history for text in (one.question, one.answer if one.passed else ""))
        return paragraphs(*earlier, self.question)

    @property
    def handoffs(self) -> list[Call]:
        return [call for call in self.work.calls if call.work]

    @property
    def works(self) -> list[Work]:
        """The specialists' work, in the order of their handoffs."""
        return [call.work for call in self.work.calls if call.work]

    @property
    def has_unfinished_work(self) -> bool:
        """Whether a specialist ran out, and was given no task in a later round."""
        handed = [[call.work for call in round.calls if call.work] for round in self.work.rounds]
        last = {work.agent: works for works in handed for work in works}
        return any(work.is_unfinished for agent, works in last.items() for work in works if work.agent == agent)

    @property
    def last_answer(self) -> Exchange | None:
        """The asker's latest turn that can be saved as a file."""
        return next((exchange for exchange in reversed(self.history) if exchange.run_id), None)

    @property
    def specialists(self) -> list[str]:
        return list(dict.fromkeys(work.agent for work in self.works))

    @property
    def tool_calls(self) -> Iterator[Call]:
        """The calls of tools by the specialists and the supervisor."""
        for call in self.work.calls:
            yield from call.work.calls if call.work else () if call.is_handoff else [call]

    @property
    def calls(self) -> list[Call]:
        return [*self.handoffs, *self.tool_calls]

    @property
    def open_calls(self) -> list[Call]:
        """The calls that have asked for an approval, and have not yet ended."""
        return [call for call in self.calls if call.approval and call.result is None]

    @property
    def acted(self) -> bool:
        """Whether a call may have changed something or has asked for approval. A retry must not do either again."""
        return any(call.asked_to_act or call.started for call in self.calls)

    def actions(self, *, ended: bool) -> list[Action]:
        return [action for call in self.calls if (action := call.action(ended=ended))]

    @property
    def unknown_actions(self) -> list[Action]:
        """The calls that may or may not have taken effect, in this turn and in the earlier ones."""
        earlier = [action for exchange in self.history for action in exchange.unknown_actions]
        return [*earlier, *(action for action in self.actions(ended=False) if action.outcome == "unknown")]

    def outcomes(self, *, ended: bool) -> dict[str, ActionOutcome]:
        """Return the outcome of each approved call, by the id of its approval."""
        return {
            gated.id: action.outcome
            for call in self.calls
            if (gated := call.gate_approval) and gated.status == "approved" and (action := call.action(ended=ended))
        }

    def give_up(self, reason: str) -> None:
        """Mark as failed every call that awaits or has an approval but has not started, since it will never be made."""
        for call in self.open_calls:
            if call.approval and call.approval.status in ("open", "approved") and not call.started:
                call.outcome, call.hindrance = "failed", reason

    def read_before(self, call: Call) -> Label:
        """Return the kinds of text that the call's arguments may have been written from."""
        return call.had_read or self.label

    def has_evidence(self, number: int) -> bool:
        return 0 < number <= len(self.evidence)

    def cite(self, evidence: Evidence) -> int:
        """Add the evidence to the turn, and return its number. Evidence that is found twice keeps its first number."""
        self.label |= evidence.label
        for place, known in enumerate(self.evidence):
            if known.text == evidence.text and known == evidence.model_copy(update={"label": known.label}):
                self.evidence[place] = known.labelled(evidence.label)
                return place + 1
        self.evidence.append(evidence)
        return len(self.evidence)

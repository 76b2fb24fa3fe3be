"""Define a run as its callers see it: the request, the events that are streamed, and the result.

The classes' docstrings and the fields' descriptions appear in the HTTP API's schema.
"""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StringConstraints, TypeAdapter

from deskhand.core.document_dates import DocumentDate
from deskhand.core.errors import ModelCause
from deskhand.core.evidence import Kind
from deskhand.core.text import clean

ID_CHARACTERS = 200
MOST_ATTACHMENTS = 10
ONLY_FILES = "📎"
"""The question of a run whose asker sent files and no words. It is in no language, so the thread's own is kept."""
HUMAN_INPUT = "human_input"
"""The `tool` of an approval that is really a workflow's question to the user."""

Status = Literal["running", "waiting", "completed", "cancelled", "failed"]
Verdict = Literal["PASS", "FAIL", "AMBIGUOUS", "UNCHECKED"]
Outcome = Literal["answered", "needs_input", "not_found"]
ActionOutcome = Literal["done", "failed", "rejected", "expired", "unknown"]
ArgumentOrigin = Literal["asker", "team", "source", "model"]
Why = Literal["listed", "outside_text", "private_text", "repeated", "restored", "cost"]
FileFormat = Literal["docx", "xlsx", "csv", "md"]
Cause = Literal[ModelCause, "tool_failed", "check_failed", "budget", "ended", "internal"]
"""The fault that kept a run from answering. A gap in the sources is not a fault."""


def _cleaned(value: object) -> object:
    return clean(value) if isinstance(value, str) else value


Text = Annotated[str, BeforeValidator(_cleaned)]
Filled = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1), BeforeValidator(_cleaned)]
"""Text that is not blank."""
Id = Annotated[str, Field(max_length=ID_CHARACTERS, coerce_numbers_to_str=True), BeforeValidator(_cleaned)]
OptionalId = Annotated[Id | None, AfterValidator(lambda value: value or None)]
GroupList = Annotated[
    list[Annotated[Filled, Field(max_length=1000)]],
    Field(fail_fast=True, max_length=200),
]


class Ids(BaseModel):
    """Identifiers that the caller may send with a question. They are returned with the run."""

    thread_id: OptionalId = Field(default=None, description="The conversation. Without one, a new thread is made.")
    user_id: OptionalId = None
    channel: OptionalId = None
    channel_id: OptionalId = None
    session_id: OptionalId = None


class Request(Ids):
    """A question for the team."""

    question: Text
    include_steps: bool = Field(default=False, description="Whether to send `step` events, and fill in `steps`.")
    drafts: bool | None = Field(
        default=None, description="Whether to stream text before it is checked. The team file sets the default."
    )
    attachments: list[Id] = Field(
        default=[],
        fail_fast=True,
        max_length=MOST_ATTACHMENTS,
        description="The ids of files that were uploaded with `POST /attachments`.",
    )


class Attachment(BaseModel):
    """A file that was uploaded to go with a question."""

    id: str
    name: str
    size: int
    detail: str = Field(default="", description="A note on any part of the file that could not be read.")


class Source(BaseModel):
    """A piece of evidence that the answer cites, such as a passage or a query's result."""

    id: int
    kind: Kind
    title: str
    location: str
    excerpt: str
    request: str = Field(default="", description="The SQL, code or tool arguments that produced this evidence.")
    document_id: str | None = None
    url: str | None = Field(default=None, description="The web address of the original, if it has one.")
    date: DocumentDate | None = Field(default=None, description="The date of its document, if that is known.")
    superseded: bool = Field(default=False, description="Whether an admin had marked its document as superseded.")
    cut: bool = Field(
        default=False, exclude_if=lambda cut: not cut, description="Whether the result went on beyond `excerpt`."
    )
    table: str | None = Field(
        default=None,
        exclude_if=lambda id: not id,
        description="If its rows are from a table of documents, that table's id. An export has the whole table.",
    )
    picture: str | None = Field(
        default=None,
        exclude_if=lambda address: not address,
        description="If the source is a page that a model was shown as a picture, the path of that picture.",
    )

    @property
    def label(self) -> str:
        return self.location or self.title


ProofKind = Literal["found", "computed", "given", "judged", "seen"]


class Proof(BaseModel):
    """How one figure in the answer was confirmed. Positions count Unicode characters, from 0."""

    figure: str
    start: int = Field(description="The position of the figure's first character in the answer.")
    kind: ProofKind = Field(
        description="A `found` figure is in a source, and a `computed` one is the result of `sum`. A `given` one came "
        "from the user or from a model's own code. A `judged` one was left to the validator, which is a model. "
        "A `seen` one was read off a picture, and confirmed by the validator, which was shown that picture."
    )
    source: int | None = Field(
        default=None, description="The id of the source that holds the figure, or all of its operands."
    )
    place: tuple[int, int] | None = Field(
        default=None, description="The figure's start and end in that source's excerpt, if known."
    )
    sum: str = Field(default="", description="The arithmetic that gives a computed figure, such as `$2,000 × 5.5%`.")


class ChartLink(BaseModel):
    """A chart that the run drew, with the address of its SVG image."""

    id: int
    title: str
    url: str


class FileLink(BaseModel):
    """A file that the user asked for, with the address from which it is downloaded."""

    id: int
    name: str
    url: str


class Action(BaseModel):
    """The outcome of a tool call that needed approval, or that was interrupted after it may have changed something."""

    tool: str
    arguments: dict[str, Any]
    outcome: ActionOutcome
    detail: str | None = Field(
        default=None,
        exclude_if=lambda detail: not detail,
        description="The reason, if the call failed without being made.",
    )


class Approval(BaseModel):
    """A request for a person to approve a tool call, or to answer a workflow's question."""

    id: str
    run_id: str
    agent: str
    tool: str
    arguments: dict[str, Any]
    origins: dict[str, ArgumentOrigin] = Field(
        default={},
        description="Where each argument came from: the `asker`'s own words, the `team`'s `bind` or defaults, a "
        "`source` that the turn read, or else the `model`.",
    )
    why: Why = Field(
        default="listed",
        description="Why the call waits. It is `listed` under `approve`, may write after `outside_text` was read, may "
        "send `private_text` away, is `repeated` after it was cut off, was asked before the data was `restored`, or "
        "would `cost` more than the team's limit.",
    )
    reason: str = Field(
        default="", description="What the approver should know before deciding, in the question's language."
    )
    restricted: bool = Field(
        default=False,
        exclude_if=lambda restricted: not restricted,
        description="Whether arguments are left out, because they rest on something that the viewer may not read.",
    )
    user_id: str = Field(description="The id of the user who asked the question.")
    user_name: str = ""
    by: str | None = Field(default=None, description="The group whose members decide. It is null if the asker decides.")
    requested_at: datetime
    expires_at: datetime | None = None
    status: Literal["open", "approved", "rejected", "expired", "cancelled"] = "open"
    decided_by: str | None = None
    decided_by_name: str = ""
    decided_in: str | None = Field(default=None, description="The realm of the person who decided.")
    decided_at: datetime | None = None
    note: str | None = None
    outcome: ActionOutcome | None = Field(default=None, description="The outcome of the call, if it was approved.")

    @property
    def is_question(self) -> bool:
        return self.tool == HUMAN_INPUT


class HandoverStep(BaseModel):
    """A step in handing a thread over to a member of staff.

    No agent takes part in such a run, and it is not checked.
    """

    kind: Literal["asked", "taken", "message", "reply", "returned"] = Field(
        description="The asker's `message` is in the run's `question`, and the staff's `reply` is in its `answer`."
    )
    name: str = Field(default="", description="The name of the member of staff.")
    unattended: bool = Field(
        default=False, description="Whether no member of staff was available when the user asked for one."
    )


class Usage(BaseModel):
    """The model calls that a run made, with their tokens and cost."""

    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = Field(default=None, description="The cost in US dollars. It is null if no price is known.")

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def add_call(self, input_tokens: int, output_tokens: int, cost: float | None) -> None:
        self.model_calls += 1
        self.input_tokens += input_tokens
        self.output_tokens += output_tokens
        if cost is not None:
            self.cost = (self.cost or 0) + cost


class Started(BaseModel):
    """The first event of a stream, which identifies the run."""

    type: Literal["run"] = "run"
    run_id: str
    thread_id: str


class Token(BaseModel):
    """The next piece of the answer's text. The tokens since the last `reset` event join to make the answer."""

    type: Literal["token"] = "token"
    content: str
    agent: Literal["supervisor"] = "supervisor"
    author: str = "supervisor"


class Reset(BaseModel):
    """An event that tells the client to discard the text that it has received so far."""

    type: Literal["reset"] = "reset"
    reason: str


class Step(BaseModel):
    """A step of the work: a tool call started, made progress or ended, or an agent finished its part."""

    type: Literal["step"] = "step"
    status: Literal["tool_start", "progress", "tool_end", "node_end"]
    agent: str
    tool: str | None = None
    content: str = ""
    call: str | None = Field(default=None, description="An id that a call's `tool_start` and `tool_end` steps share.")
    handoff: str | None = Field(
        default=None,
        exclude_if=lambda id: not id,
        description="For a specialist's tool call, the `call` of its handoff, if that specialist has had several.",
    )
    at: float = Field(default=0, description="The seconds of work since the run began.")
    failed: bool = False
    grade: Verdict | None = None
    title: str = Field(
        default="",
        exclude_if=lambda title: not title,
        description="For a handoff that is one part of a plan, the name of that part.",
    )
    progress: tuple[int, int] | None = Field(
        default=None,
        exclude_if=lambda progress: not progress,
        description="In a `progress` step, how many documents the call has done, and how many there are in all.",
    )


class Run(Ids):
    """One question, with the state of the work on it and the answer once there is one."""

    run_id: str
    user_name: str = ""
    status: Status = "running"
    question: str
    attachments: list[Attachment] = Field(default=[], description="The files that were attached to this question.")
    created_at: datetime
    answer: str = ""
    verdict: Verdict | None = None
    outcome: Outcome | None = None
    cut_short: bool = Field(default=False, description="Whether a limit stopped the work or cut the answer off.")
    unverified: list[str] = Field(default=[], description="The figures in the answer that have no source.")
    unsupported: list[str] = Field(default=[], description="The sentences in the answer that the check doubts.")
    proofs: list[Proof] = []
    sources: list[Source] = []
    charts: list[ChartLink] = []
    files: list[FileLink] = []
    actions: list[Action] = []
    approvals: list[Approval] = []
    decisions: list[Approval] = Field(
        default=[], description="The run's approvals that have been decided, expired or cancelled."
    )
    specialists: list[str] = Field(default=[], description="The names of the specialists that worked on the question.")
    steps: list[Step] = []
    usage: Usage = Usage()
    time_response: float = Field(default=0, description="The seconds of work, not counting any wait for approval.")
    detail: str | None = Field(default=None, description="Why the run failed, or which of the team's checks broke.")
    cause: Cause | None = Field(default=None, description="The fault that kept the run from answering, if any.")
    notice: str | None = Field(default=None, description="The `cause` in plain words, in the question's language.")
    restricted: bool = Field(
        default=False,
        exclude_if=lambda restricted: not restricted,
        description="Whether parts are left out, because the run rests on something that the viewer may not read.",
    )
    handover: HandoverStep | None = Field(default=None, exclude_if=lambda step: not step)
    offers_handover: bool = Field(
        default=False,
        exclude_if=lambda offers: not offers,
        description="Whether to offer the user a member of staff, since the team could not help.",
    )


class Done(Run):
    """The last event of a stream whose run has ended or is waiting for approval. It has all the run's fields."""

    type: Literal["done"] = "done"


class Failed(Run):
    """The last event of a stream whose run failed. It has all the run's fields, and `detail` says why."""

    type: Literal["error"] = "error"


Event = Annotated[Started | Token | Reset | Step | Done | Failed, Field(discriminator="type")]
EVENT: TypeAdapter[Event] = TypeAdapter(Event)

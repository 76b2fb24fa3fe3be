"""A run as its callers see it: the request, the result, and the events that lead from one to the other."""

from datetime import datetime
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StringConstraints, TypeAdapter

from deskhand.core.errors import ModelCause
from deskhand.core.evidence import Kind
from deskhand.core.text import clean

ID_CHARACTERS = 200
MOST_ATTACHMENTS = 10
HUMAN_INPUT = "human_input"
"""As an approval's tool, this says that a workflow asks a question."""

Status = Literal["running", "waiting", "completed", "cancelled", "failed"]
Verdict = Literal["PASS", "FAIL", "AMBIGUOUS", "UNCHECKED"]
Outcome = Literal["answered", "needs_input", "not_found"]
ActionOutcome = Literal["done", "failed", "rejected", "expired", "unknown"]
Cause = Literal[ModelCause, "tool_failed", "check_failed", "budget", "ended", "internal"]
"""What kept a run from answering, when it was not a gap in the sources."""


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
    """The caller's own labels. They come back unchanged with the run."""

    thread_id: OptionalId = None
    user_id: OptionalId = None
    channel: OptionalId = None
    channel_id: OptionalId = None
    session_id: OptionalId = None


class Request(Ids):
    question: Text
    include_steps: bool = False
    drafts: bool | None = Field(default=None, description="False holds text back until the check is over.")
    attachments: list[Id] = Field(
        default=[], fail_fast=True, max_length=MOST_ATTACHMENTS, description="Ids from `POST /attachments`."
    )


class Attachment(BaseModel):
    id: str
    name: str
    size: int
    detail: str = Field(default="", description="What could not be read of it.")


class Source(BaseModel):
    id: int
    kind: Kind
    title: str
    location: str
    excerpt: str
    request: str = Field(default="", description="The SQL, code or arguments that produced it.")
    document_id: str | None = None
    url: str | None = Field(default=None, description="The address of the original, where it has one.")

    @property
    def label(self) -> str:
        return self.location or self.title


ProofKind = Literal["found", "computed", "given", "judged"]


class Proof(BaseModel):
    """How one figure of the answer was confirmed. Places count Unicode characters, from 0."""

    figure: str
    start: int = Field(description="Where it starts in the answer.")
    kind: ProofKind = Field(
        description="`given` came from the user or from a model's own code. `judged` was left to the validator."
    )
    source: int | None = Field(default=None, description="The evidence that holds it, or its operands.")
    place: tuple[int, int] | None = Field(default=None, description="Its start and end in that source's excerpt.")
    sum: str = Field(default="", description="How a computed figure follows from others.")


class ChartLink(BaseModel):
    id: int
    title: str
    url: str


class Action(BaseModel):
    """What became of a call that needed approval, or that may have written and was cut off."""

    tool: str
    arguments: dict[str, Any]
    outcome: ActionOutcome
    detail: str | None = Field(
        default=None, exclude_if=lambda detail: not detail, description="Why a call that failed was never made."
    )


class Approval(BaseModel):
    id: str
    run_id: str
    agent: str
    tool: str
    arguments: dict[str, Any]
    reason: str = Field(default="", description="What to know before deciding, in the question's language.")
    user_id: str = Field(description="Who asked.")
    user_name: str = ""
    by: str | None = Field(default=None, description="The group that decides, if not the asker.")
    requested_at: datetime
    expires_at: datetime | None = None
    status: Literal["open", "approved", "rejected", "expired", "cancelled"] = "open"
    decided_by: str | None = None
    decided_by_name: str = ""
    decided_in: str | None = Field(default=None, description="The realm of whoever decided.")
    decided_at: datetime | None = None
    note: str | None = None
    outcome: ActionOutcome | None = Field(default=None, description="What became of a call that was approved.")

    @property
    def is_question(self) -> bool:
        return self.tool == HUMAN_INPUT


class HandoverStep(BaseModel):
    """Marks a run that the team had no part in, and that nothing checked."""

    kind: Literal["asked", "taken", "message", "reply", "returned"] = Field(
        description="A `message` is the asker's, in `question`. A `reply` is the staff's, in `answer`."
    )
    name: str = Field(default="", description="Of the member of staff.")
    unattended: bool = Field(default=False, description="Nobody was there when it was `asked`.")


class Usage(BaseModel):
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = Field(default=None, description="US dollars; null where no price is known.")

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
    type: Literal["run"] = "run"
    run_id: str
    thread_id: str


class Token(BaseModel):
    type: Literal["token"] = "token"
    content: str
    agent: Literal["supervisor"] = "supervisor"
    author: str = "supervisor"


class Reset(BaseModel):
    """Discard the text so far."""

    type: Literal["reset"] = "reset"
    reason: str


class Step(BaseModel):
    type: Literal["step"] = "step"
    status: Literal["tool_start", "tool_end", "node_end"]
    agent: str
    tool: str | None = None
    content: str = ""
    call: str | None = Field(default=None, description="Pairs a tool_end with its tool_start.")
    at: float = Field(default=0, description="Seconds of work since the run began.")
    failed: bool = False
    grade: Verdict | None = None


class Run(Ids):
    run_id: str
    user_name: str = ""
    status: Status = "running"
    question: str
    attachments: list[Attachment] = Field(default=[], description="Those that came with this question.")
    created_at: datetime
    answer: str = ""
    verdict: Verdict | None = None
    outcome: Outcome | None = None
    cut_short: bool = Field(default=False, description="A limit stopped the work, or cut the answer off.")
    unverified: list[str] = Field(default=[], description="Figures and addresses in the answer that have no source.")
    unsupported: list[str] = Field(default=[], description="Sentences in the answer that the check doubts.")
    proofs: list[Proof] = []
    sources: list[Source] = []
    charts: list[ChartLink] = []
    actions: list[Action] = []
    approvals: list[Approval] = []
    decisions: list[Approval] = Field(default=[], description="Its approvals that are no longer open.")
    specialists: list[str] = Field(default=[], description="Who worked on it.")
    steps: list[Step] = []
    usage: Usage = Usage()
    time_response: float = Field(default=0, description="Seconds of work, without any wait for approval.")
    detail: str | None = Field(default=None, description="Why it failed, or which of the team's checks broke.")
    cause: Cause | None = Field(default=None, description="The fault that kept it from answering, if there was one.")
    notice: str | None = Field(default=None, description="That cause in plain words, in the question's language.")
    handover: HandoverStep | None = Field(default=None, exclude_if=lambda step: not step)
    offers_handover: bool = Field(
        default=False, exclude_if=lambda offers: not offers, description="The team could not help, and a person may."
    )


class Done(Run):
    """The run has ended, or waits for approval."""

    type: Literal["done"] = "done"


class Failed(Run):
    type: Literal["error"] = "error"


Event = Annotated[Started | Token | Reset | Step | Done | Failed, Field(discriminator="type")]
EVENT: TypeAdapter[Event] = TypeAdapter(Event)

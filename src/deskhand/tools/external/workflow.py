"""A LlamaIndex Workflow, as a specialist."""

import asyncio
import json
import sys
from collections.abc import Callable
from typing import Any, cast

from pydantic_core import to_jsonable_python
from workflows import Context, Workflow
from workflows.context import JsonSerializer
from workflows.events import (
    Event,
    HumanResponseEvent,
    InputRequiredEvent,
    StepState,
    StepStateChanged,
    StopEvent,
    WorkflowFailedEvent,
    WorkflowIdleEvent,
)
from workflows.handler import WorkflowHandler

from deskhand.core.errors import ConfigError
from deskhand.core.events import HUMAN_INPUT
from deskhand.core.text import redact
from deskhand.core.user_code import resolve
from deskhand.tools.base import ToolError, as_text
from deskhand.tools.external.assignment import (
    Assignment,
    ExternalAgent,
    Finding,
    Question,
    Reply,
    working_on,
)


def load(reference: Any) -> Workflow:
    """Return the workflow that `reference` names. A class gives a new instance each time, so runs share no state."""
    found = resolve(reference)
    if not issubclass(found if isinstance(found, type) else type(found), Workflow):
        raise ConfigError(f"{reference} must be a `workflows.Workflow`: a subclass, or an instance of one.")
    try:
        if isinstance(found, type):
            # The library's default timeout of 45 s would overrule the team's limit, though nobody chose it.
            found = found(timeout=None) if found.__init__ is Workflow.__init__ else found()  # type: ignore[misc]
        found._validate()  # Unlike `validate`, it honours `disable_validation`.
    except Exception as error:
        raise ConfigError(redact(f"Cannot use the workflow {reference}: {error}")) from error
    return cast(Workflow, found)


class WorkflowAgent(ExternalAgent):
    tool_names = (HUMAN_INPUT,)

    def __init__(self, reference: Any) -> None:
        self._reference = reference
        start = load(reference).start_event_class
        if others := [name for name, field in start.model_fields.items() if field.is_required() and name != "query"]:
            raise ConfigError(f"A workflow starts with `query` alone, so give {start.__name__}.{others[0]} a default.")

    async def run(self, assignment: Assignment) -> Finding | Question:
        with working_on(assignment) as report:
            return await _WorkflowRun(load(self._reference), assignment).follow(report)


class _WorkflowRun:
    """A workflow's run, from its start or a person's reply to its end or its next question."""

    def __init__(self, workflow: Workflow, assignment: Assignment) -> None:
        self._workflow = workflow
        self._serializer = workflow.serializer or _Serializer(workflow)
        self._asked: list[Event] = []
        self._held: Event | None = None
        self._handler = self._resume(assignment.reply) if assignment.reply else workflow.run(query=assignment.task)

    async def follow(self, report: Callable[[str, bool], None]) -> Finding | Question:
        handler = self._handler
        try:
            async for event in handler.stream_events(expose_internal=True):
                match event:
                    case StepStateChanged(step_state=StepState.RUNNING | StepState.NOT_RUNNING):
                        report(event.name, event.step_state is StepState.NOT_RUNNING)
                    case InputRequiredEvent():
                        self._asked.append(event)
                    case WorkflowIdleEvent() if self._held:
                        handler.ctx.send_event(self._held)
                        self._held = None
                    case WorkflowIdleEvent() if self._asked:  # Parallel steps have ended, so none will be repeated.
                        return self._pause()
                    case WorkflowFailedEvent(exception=error):
                        raise ToolError(f"The step `{event.step_name}` failed: {type(error).__name__}: {error}")
            return _finding(await handler)
        finally:
            # Without the shield, `cancel_run` would swallow our own cancellation.
            await asyncio.shield(handler.cancel_run())

    def _pause(self) -> Question:
        """Save the workflow, and return its first open question. Simultaneous questions are put one after another."""
        try:
            context = json.loads(json.dumps(self._handler.ctx.to_dict(self._serializer)))
            asked: list[Any] = [self._serializer.serialize(each) for each in self._asked]
        except (ValueError, TypeError) as error:
            raise ToolError(f"A workflow that waits must keep only JSON and Pydantic models: {error}") from error
        waiters = _waiters(context)
        if len(waiters) > 1 and not all(waiter["has_requirements"] for waiter in waiters):
            raise ToolError("Steps that wait at once each need `requirements`, or one reply would answer them all.")
        self._response_type(self._asked[0], context)  # If no event can carry the reply, fail before asking anybody.
        return Question(_fields(self._asked[0]), {"context": context, "asked": asked})

    def _resume(self, reply: Reply) -> WorkflowHandler:
        saved = cast(dict[str, Any], reply.saved)
        question, *self._asked = (self._serializer.deserialize(each) for each in saved["asked"])
        said = reply.note or ("yes" if reply.approved else "no")
        answer = {"approved": reply.approved, "expired": reply.expired, "response": said}
        response = self._response_type(question, saved["context"])(**_fields(question) | answer)
        handler = self._workflow.run(ctx=Context.from_dict(self._workflow, saved["context"], self._serializer))
        if any(waiter["has_requirements"] for waiter in _waiters(saved["context"])):
            # Requirements are not saved, so the reply is held until the steps restate them. Until then it would match
            # any step.
            self._held = response
        else:
            handler.ctx.send_event(response)
        return handler

    def _response_type(self, question: Event, context: dict[str, Any]) -> type[Event]:
        if named := getattr(type(question), "answered_by", None):
            return cast(type[Event], named)
        find = _Serializer(self._workflow).resolve_class
        for events in ([find(waiter["waiting_for_event"]) for waiter in _waiters(context)], self._workflow.events):
            if len(kinds := {kind for kind in events if issubclass(kind, HumanResponseEvent)}) == 1:
                return kinds.pop()
        raise ToolError(f"Say which HumanResponseEvent answers {type(question).__name__}, as `answered_by: ClassVar`.")


def _waiters(context: dict[str, Any]) -> list[dict[str, Any]]:
    """Return the steps that have stopped in `wait_for_event`."""
    waiters = (waiter for step in context["workers"].values() for waiter in step["collected_waiters"])
    return [waiter for waiter in waiters if not waiter["resolved_event"]]


def _finding(result: Any) -> Finding:
    if isinstance(result, StopEvent):
        fields = _fields(result)
        result = fields["result"] if list(fields) == ["result"] else fields
    if result is None:
        raise ToolError("The workflow ended with no result.")
    return Finding(as_text(result))


def _fields(event: Event) -> dict[str, Any]:
    fields = event.model_dump(warnings=False)
    fields.pop("_data", None)
    return cast(dict[str, Any], to_jsonable_python(fields | event.to_dict(), fallback=str))


class _Serializer(JsonSerializer):
    """A serializer that also finds a workflow's classes by bare name, since moving its folder renames its module."""

    def __init__(self, workflow: Workflow) -> None:
        super().__init__()
        self._own = vars(sys.modules[type(workflow).__module__]) | {kind.__name__: kind for kind in workflow.events}

    def resolve_class(self, qualified_name: str) -> type[Any]:
        try:
            return super().resolve_class(qualified_name)
        except (ImportError, AttributeError):
            if kind := self._own.get(qualified_name.rpartition(".")[2]):
                return cast(type[Any], kind)
            raise

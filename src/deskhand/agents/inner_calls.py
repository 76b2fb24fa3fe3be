"""Apply the policy to the tool calls that an external agent makes by itself, where the agent can show them."""

from pydantic import BaseModel, JsonValue

from deskhand.agents.agent import Agent
from deskhand.agents.gates import Gates, Hold
from deskhand.agents.state import Call, State
from deskhand.agents.tool_call import (
    RESULT_CHARACTERS,
    UNKNOWN,
    fail_unapproved,
    hold_back,
    lost_its_reply,
    nobody_decides,
)
from deskhand.core.labels import Label
from deskhand.core.text import clean, clip, redact
from deskhand.tools.external.assignment import InnerCall

NOT_MADE = "The agent did not come back to this call."


class _Progress(BaseModel):
    """What a handoff keeps while its agent's calls wait."""

    saved: JsonValue = None
    outside: bool = False
    texts: set[str] = set()
    """What the agent has read, in which the origins of arguments are looked for."""


class InnerCalls:
    """The `CallGuard` of one handoff. Calls that wait are kept in the handoff's work, as those of any specialist are.

    An agent starts as if it had read nothing: it sees only its task, which the asker approves after outside text.
    """

    def __init__(self, agent: Agent, state: State, gates: Gates, handoff: Call) -> None:
        assert handoff.work
        self._agent, self._state, self._gates, self._handoff = agent, state, gates, handoff
        self._round = handoff.work.rounds[0]
        self.is_resuming = bool(self._unfinished)
        # What an agent read before it asked a question of its own is not recorded, so it is taken for outside text.
        fresh = _Progress(outside=bool(handoff.approval and handoff.approval.is_question))
        self._progress = _Progress.model_validate(handoff.saved) if self.is_resuming else fresh
        self._held: dict[str, tuple[Call, Hold]] = {}
        """The calls that will be asked about if the agent stops now."""
        self._begun: set[str] = set()

    @property
    def is_needed(self) -> bool:
        """Whether the agent shows its calls, and any of them can wait."""
        agent, whole = self._agent, self._agent.as_one_tool
        may_wait = agent.config.approve or self.is_resuming or not (whole.read_only or whole.unattended)
        return bool(agent.external and agent.external.shows_calls and may_wait)

    @property
    def saved(self) -> JsonValue:
        return self._progress.saved

    @property
    def has_read_outside_text(self) -> bool:
        return self._progress.outside

    def read(self, text: str, tool: str = "") -> None:
        source = self._agent.inner_tool(tool) if tool else self._agent.as_one_tool
        self._progress.texts.add(clip(text, RESULT_CHARACTERS))
        if self._agent.label_of(source, [text]).outside:
            self._progress.outside = True

    def waits(self, inner: InnerCall) -> bool:
        if (decided := self._decided(inner)) and decided.result is not None:
            return False
        had_read = Label(outside=inner.after_outside_text)
        call = Call(id=inner.key, tool=inner.tool, arguments=inner.arguments, had_read=had_read)
        if not (hold := self._gates.hold_for(self._agent, call, self._agent.inner_tool(inner.tool))):
            return False
        if not decided and (reason := nobody_decides(self._state, hold.gate)):
            call.result, call.failed = hold_back(call, reason), True
            self._round.calls.append(call)
            return False
        # An approval lapses if the agent stops again without using it, so an approved call is held until it begins.
        self._held[inner.key] = call, hold
        return not decided

    def begin(self, inner: InnerCall) -> str:
        if not (call := self._decided(inner)):
            return ""
        if call.result is None:
            self._begun.add(call.key)
            self._held.pop(inner.key, None)
        return call.result or ""

    def end(self, inner: InnerCall, *, failed: bool, error: BaseException | None = None) -> None:
        call = next((call for call in self._unfinished if call.id == inner.key and call.key in self._begun), None)
        is_lost = error is not None and (lost_its_reply(error) or not isinstance(error, Exception))
        if is_lost and not (call or self._agent.inner_tool(inner.tool).read_only):
            self._round.calls.append(call := Call(tool=inner.tool, arguments=inner.arguments, started=True))
        if call and is_lost:
            call.result, call.failed, call.outcome = UNKNOWN, True, "unknown"
        elif call:
            call.result, call.failed, call.outcome = "", failed, "failed" if failed else "done"

    async def are_undecided(self) -> bool:
        """Return whether any call still waits for a person."""
        for call in self._unfinished:
            await self._gates.ask_again_if_restored(self._agent, call)
        return any(call.approval and call.approval.status == "open" for call in self._unfinished)

    def start_approved(self) -> list[Call]:
        """End the calls that were not approved. Mark the others as started, and return them."""
        for call in self._unfinished:
            if call.approval and call.approval.status == "approved":
                call.started = True
            else:
                fail_unapproved(call)
        return self._unfinished

    def settle(self) -> None:
        """Once the agent has stopped, label the turn with what it read, and end the calls that it left unfinished."""
        self._state.label |= self._agent.label_of(self._agent.as_one_tool, []) | Label(outside=self._progress.outside)
        for call in self._unfinished:
            if call.key in self._begun:
                call.result, call.failed, call.outcome = UNKNOWN, True, "unknown"
            else:
                call.result, call.failed, call.outcome = f"Not run. {NOT_MADE}", True, "failed"
                call.started, call.hindrance = False, NOT_MADE

    async def ask(self, saved: JsonValue) -> None:
        """Ask for the approval of each call that waits, and keep what the agent needs in order to go on."""
        texts = {redact(clean(text)) for text in self._progress.texts.copy()}
        for call, hold in self._held.values():
            call.had_read = None  # For its card, the text that the agent's task was written from counts too.
            tool = self._agent.inner_tool(call.tool)
            origins = await self._gates.origins(tool, call.arguments, call.arguments, texts)
            await self._gates.ask(self._agent, call, hold, call.arguments, origins)
        # Nothing is awaited from here on, so no checkpoint can hold an approval without the agent's state.
        self._round.text = ""
        self._round.calls += [call for call, _ in self._held.values()]
        progress = _Progress(saved=saved, outside=self._progress.outside, texts=texts)
        self._handoff.saved = progress.model_dump(mode="json")
        self._handoff.started, self._handoff.approval = False, None

    @property
    def _unfinished(self) -> list[Call]:
        return [call for call in self._round.calls if call.result is None]

    def _decided(self, inner: InnerCall) -> Call | None:
        """Return this call if it was refused, or has an approval that is not yet used. An approval serves once."""
        for call in self._round.calls:
            is_refused = call.held_back or call.outcome in ("rejected", "expired")
            if call.id == inner.key and (is_refused or (call.result is None and call.key not in self._begun)):
                return call
        return None

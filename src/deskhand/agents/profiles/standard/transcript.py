"""Write an agent's work as the conversation that its model is sent.

Each call's prompt begins with the whole of the one before, so that a provider's cache hits. Only notes break that.
"""

from dataclasses import dataclass, field
from typing import NamedTuple

from pydantic_ai.messages import (
    ModelMessage,
    ModelMessagesTypeAdapter,
    ModelRequest,
    ModelRequestPart,
    ModelResponse,
    TextPart,
    ToolCallPart,
    ToolReturnPart,
    UserContent,
    UserPromptPart,
)

from deskhand.agents import prompts
from deskhand.agents.sight import Shown, joined, tokens_of, with_markers
from deskhand.agents.state import Call, Round, State, Work
from deskhand.core.text import clip, count_tokens, markers, paragraphs

SHORT_CHARACTERS = 500
"""A call's own text stays in the conversation if it is no longer than this, since it may say that the call failed."""
LEFT = "(This has left, to make room. Your notes stand for it, and its markers still hold.)"
LATER = "(The rest is shown after your notes.)"


class ResultPiece(NamedTuple):
    """The smallest part of a call's result that can leave the conversation: one piece of evidence, or a long text."""

    call: Call
    text: str
    markers: list[int]


@dataclass
class Transcript:
    state: State
    work: Work
    system: str
    history: list[ModelMessage]
    shown: Shown
    longest: int = field(default=10**9, init=False)
    """The most characters that are shown of any one piece."""

    def pieces(self, *calls: Call) -> list[ResultPiece]:
        """Return the pieces that are still in the conversation, of these calls or else of all, oldest first."""
        found = []
        for call in calls or self.work.calls:
            own = [ResultPiece(call, prompts.labelled(n, self.state.evidence[n - 1]), [n]) for n in call.evidence]
            if len(text := call.result or "") > SHORT_CHARACTERS:
                own.append(ResultPiece(call, text, markers.cited(text)))
            found += own[call.noted :]
        return found

    @property
    def other_tokens(self) -> int:
        """An estimate of the tokens in the conversation, apart from its pieces."""
        said = [self.system, *(str(getattr(part, "content", "")) for one in self.history for part in one.parts)]
        said += (f"{round.prompt}{round.text}{prompts.budget(self.work, round)}" for round in self.work.rounds)
        said += (f"{call.tool}{call.id}{call.arguments}{self._result(call, [])}" for call in self.work.calls)
        return count_tokens("".join(said)) + tokens_of(self.shown)

    def messages(self, leaving: list[ResultPiece] | None = None, request: str = "") -> list[ModelMessage]:
        """Return the conversation. With `leaving`, it ends with those pieces, and then with the `request` for notes."""
        results = {call.key: self._result(call, self._visible(call, leaving)) for call in self.work.calls}
        (pictures, unsent), last = self._pictures(), leaving[-1].call if leaving else None
        messages: list[ModelMessage] = []
        answered: list[Call] = []
        for round in self.work.rounds:
            found = [f"{call.tool} gave:\n{results[call.key]}" for call in round.prefetched]
            before = [*([] if messages else unsent), *(one for call in round.prefetched for one in pictures[call.key])]
            prompt = paragraphs(*found, f"Task: {round.prompt}" if found and not messages else round.prompt)
            is_last = any(call is last for call in [*answered, *round.prefetched])
            # This goes into the last part, since some servers refuse a user's message right after a tool's.
            closing = request if is_last else prompts.budget(self.work, round) if messages else ""
            parts: list[ModelRequestPart] = []
            for call in answered:
                text = paragraphs(results[call.key], closing if call is answered[-1] and not prompt else "")
                parts.append(ToolReturnPart(call.tool, joined(text, *pictures[call.key]), call.id))
            if prompt:
                parts.append(UserPromptPart(joined(*before, paragraphs(prompt, closing))))
            messages.append(ModelRequest(parts))
            if is_last:
                break
            if round.text is not None:
                messages.append(_response(round))
            answered = round.calls
        return prompts.instructed(self.system, [*self.history, *messages])

    def _visible(self, call: Call, leaving: list[ResultPiece] | None) -> list[str]:
        pieces = self.pieces(call)
        count = len(pieces) if leaving is None else sum(piece.call is call for piece in leaving)
        return [clip(piece.text, self.longest) for piece in pieces[:count]] + [LATER] * (count < len(pieces))

    def _result(self, call: Call, visible: list[str]) -> str:
        notes = call.notes and f"Your notes on the results up to here:\n{call.notes}"
        short = call.result if call.result and len(call.result) <= SHORT_CHARACTERS else ""
        extents = (markers.escape(extent.text) for extent in call.extents)
        return paragraphs(LEFT if call.noted else "", notes, *visible, short, *extents) or prompts.NO_OUTPUT

    def _pictures(self) -> tuple[dict[str, list[UserContent]], list[UserContent]]:
        """Return the pictures of each call, and those that go with the task. Each is sent once, with its last call."""
        by_call, unsent = {}, dict(self.shown)
        for call in reversed(self.work.calls):
            own = {number: unsent.pop(number) for number in call.evidence if number in unsent}
            by_call[call.key] = with_markers(self.state, {n: own[n] for n in call.evidence[call.noted :] if n in own})
        return by_call, with_markers(self.state, unsent)


def numbers_in_view(work: Work) -> list[int]:
    """Return the numbers of the evidence that has not left the work's conversation."""
    return [number for call in work.calls for number in call.evidence[call.noted :]]


def _response(round: Round) -> ModelMessage:
    if round.raw:
        return ModelMessagesTypeAdapter.validate_python([round.raw])[0]
    calls = [ToolCallPart(call.tool, call.arguments, call.id) for call in round.calls]
    return ModelResponse(calls) if calls else ModelResponse([TextPart(round.text or "")])

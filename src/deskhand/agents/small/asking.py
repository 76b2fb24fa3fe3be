"""Short questions to a small model, after an opening that they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_ai.messages import ModelMessage

from deskhand.agents import markers, prompts
from deskhand.agents.context import Turn
from deskhand.agents.prompts import paragraphs
from deskhand.agents.state import SUPERVISOR, Exchange, State, Work
from deskhand.models.chat import structured
from deskhand.text import clip

HISTORY_TOKENS = 300


@dataclass(frozen=True)
class Asking:
    turn: Turn
    agent: str
    instructions: str
    opening: str
    examples: Sequence[Exchange] = ()

    async def text(self, request: str, **options: Any) -> str:
        return ((await self.turn.ask(self.agent, self._messages(request), **options)).text or "").strip()

    async def json(self, request: str, schema: dict[str, Any]) -> dict[str, Any]:
        messages = self._messages(f"{request} Reply with JSON on one line.")
        return structured(await self.turn.ask(self.agent, messages, schema=schema))

    async def fields(self, request: str, **properties: dict[str, Any]) -> dict[str, Any]:
        closed = {"required": list(properties), "additionalProperties": False}
        return await self.json(request, {"type": "object", "properties": properties, **closed})

    def _messages(self, request: str) -> Sequence[ModelMessage]:
        asked = Exchange(question=paragraphs(self.opening, request), answer="")
        return prompts.instructed(self.instructions, prompts.dialogue([*self.examples, asked]))


def sources(state: State, work: Work, room: int) -> str:
    """What this agent's tools gave, in order, so that more is only ever added at the end."""
    calls = list(state.tool_calls) + state.handoffs if work.agent == SUPERVISOR else work.calls
    shown: dict[str, None] = {}
    for call in calls:
        for number in call.evidence:
            item = state.evidence[number - 1]
            label = item.title if item.kind in ("document", "web", "workflow") else f"{call.tool}: {item.request}"
            shown[f"[{number}] " + markers.defuse(f"{label}\n{item.text}")] = None
        if call.result and (call.failed or not call.work):
            shown[f"({call.tool}: {clip(call.result, 400)})"] = None
    return clip(paragraphs("Sources:", *shown), room) if shown else ""


def conversation(state: State) -> str:
    earlier = prompts.recent(state.history[-2:], HISTORY_TOKENS)
    return "\n".join(f"User: {exchange.question}\nAssistant: {exchange.answer}" for exchange in earlier)

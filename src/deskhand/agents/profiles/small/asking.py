"""Ask a small model short questions that all begin with the same prefix."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_ai.messages import ModelMessage, ModelRequest, UserContent, UserPromptPart

from deskhand.access import links
from deskhand.agents import prompts
from deskhand.agents.metered_model import MeteredModel
from deskhand.agents.sight import joined, with_markers
from deskhand.agents.state import SUPERVISOR, Call, Exchange, State, Work
from deskhand.core.errors import ModelError
from deskhand.core.text import clip, markers, paragraphs
from deskhand.models.replies import first_words, structured

HISTORY_TOKENS = 300


@dataclass(frozen=True)
class Asking:
    model: MeteredModel
    instructions: str
    prefix: str
    examples: Sequence[Exchange] = ()
    pictures: Callable[[], Awaitable[list[UserContent]]] | None = None
    """Gives the pictures that go before the prefix."""

    async def text(self, request: str, **options: Any) -> str:
        return ((await self.model.ask(await self._messages(request), **options)).text or "").strip()

    async def yes(self, question: str) -> bool:
        return await self.chance(question) > 0.5

    async def chance(self, question: str) -> float:
        """Return the probability that the model says yes and not no.

        It is 1 or 0 if the server gives no probabilities.
        """
        messages = await self._messages(f"{question} Reply yes or no.")
        response = await self.model.ask(messages, first_word=True, max_tokens=2, exact=True, odds=True)
        said = (response.text or "").strip().lower().lstrip("*")
        if not said.startswith(("yes", "no")):
            raise ModelError(f"The model said {links.inert(said)!r}, not yes or no.")
        ways = [(word.strip().lower(), odds) for word, odds in first_words(response)]
        yes, no = (sum(odds for word, odds in ways if word == answer) for answer in ("yes", "no"))
        return yes / (yes + no) if yes + no > 0.5 else said.startswith("yes")

    async def json(self, request: str, schema: dict[str, Any]) -> dict[str, Any]:
        messages = await self._messages(f"{request} Reply with JSON on one line.")
        return structured(await self.model.ask(messages, schema=schema))

    async def choose(self, request: str, name: str, options: Collection[str]) -> str:
        """Ask the model to choose one of the options.

        Not every server enforces a schema, so it is asked twice if need be. The second reply may still be off the list.
        """
        choice = str((await self.fields(request, **{name: {"enum": list(options)}})).get(name, ""))
        if choice in options:
            return choice
        request = f"{request} Choose one of: {', '.join(options)}."
        return str((await self.fields(request, **{name: {"enum": list(options)}})).get(name, ""))

    async def fields(self, request: str, **properties: dict[str, Any]) -> dict[str, Any]:
        closed = {"required": list(properties), "additionalProperties": False}
        return await self.json(request, {"type": "object", "properties": properties, **closed})

    async def _messages(self, request: str) -> Sequence[ModelMessage]:
        pictures = await self.pictures() if self.pictures else []
        asked = ModelRequest([UserPromptPart(joined(*pictures, paragraphs(self.prefix, request).strip()))])
        return prompts.instructed(self.instructions, [*prompts.dialogue(self.examples), asked])


def calls_behind(state: State, work: Work) -> list[Call]:
    """Return the calls whose results this agent can write from. An external agent's evidence is on its handoff."""
    if work.agent == SUPERVISOR:
        return [*state.tool_calls, *state.handoffs]
    return [*work.calls, *(call for call in state.handoffs if call.work is work and call.evidence)]


async def pictures_for(model: MeteredModel, state: State, work: Work) -> list[UserContent]:
    """Return the attached pictures, and those that this agent's tools gave."""
    found = (number for call in calls_behind(state, work) for number in call.evidence)
    return with_markers(state, await model.pictures([*state.attached_pictures, *found]))


def sources(state: State, work: Work, room: int) -> str:
    """Return the results of this agent's tools in order, so that the prompt only ever grows at its end."""
    shown: dict[str, None] = {}
    for call in calls_behind(state, work):
        for number in (number for number in call.evidence if number not in state.outdated):
            item = state.evidence[number - 1]
            label = f"{call.tool}: {item.request}" if item.request and not call.work else item.title
            label += f" ({item.age})" if item.age else ""
            shown[f"[{number}] " + markers.escape(f"{label}\n{item.text}")] = None
        if call.result and (call.failed or not call.work):
            shown[f"({call.tool}: {clip(call.result, 400)})"] = None
    return clip(paragraphs("Sources:", *shown), room) if shown else ""


def conversation(state: State, *, notes: bool = False) -> str:
    """Return the latest exchanges as text. Only a validator gets the `notes`: a small author would imitate them."""
    earlier = prompts.recent([exchange.without_code() for exchange in state.history[-2:]], HISTORY_TOKENS)
    answers = (prompts.noted(exchange) if notes else exchange.answer for exchange in earlier)
    return "\n".join(
        f"User: {exchange.question}" + (answer and f"\nAssistant: {answer}")
        for exchange, answer in zip(earlier, answers, strict=True)
    )

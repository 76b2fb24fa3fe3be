"""What every side of the race is given: one team, one set of questions, and one scripted model."""

import json
import re
from pathlib import Path

from tests.scripted import Prompt, Reply, ScriptedModel, hand_to, use

FIRST_TOKEN, A_TOKEN = 0.4, 0.01
"""Seconds."""
CHARACTERS = 4
"""Of a token."""
ANSWER_TOKENS = 150

QUESTIONS = [
    "What does a 12-month term deposit pay?",
    "What happens if I withdraw a term deposit early?",
    "How much is the yearly fee for the Platinum card?",
    "How long do I have to dispute a card payment?",
    "Can I visit a branch on Saturday?",
    "What does an international transfer cost?",
    "How do I make a complaint?",
]


def question(number: int) -> str:
    """No two are the same, so no cache can help."""
    return f"Query {number}: {QUESTIONS[number % len(QUESTIONS)]}"


TEAM = {
    "instructions": "You answer the customers of Lotus Bank.",
    "specialists": {
        "products": {
            "description": "The bank's rates, fees, loans, cards, branches and rules.",
            "documents": str(Path(__file__).parents[2] / "examples/bank/docs"),
            # So near that the router takes every question. benchmarks.routing measures how often it would.
            "examples": [question(number) for number in range(3 * len(QUESTIONS))],
        },
        "teller": {
            "description": "The customer's own balance and transactions.",
            "examples": ["My balance?"],
        },
        "news": {"description": "News and exchange rates, from the web.", "examples": ["Any news today?"]},
    },
}
_PRODUCTS, _TELLER = TEAM["specialists"]["products"], TEAM["specialists"]["teller"]
MISLEADING = TEAM | {
    "specialists": TEAM["specialists"]
    | {"products": _PRODUCTS | {"examples": []}, "teller": _PRODUCTS | _TELLER | {"examples": _PRODUCTS["examples"]}}
}
"""The teller has the same documents, and the examples. So every guess is wrong, and costs a search and a model call."""


class Model(ScriptedModel):
    """It takes the shortest way that each side allows, and every draft passes."""

    def __init__(self) -> None:
        super().__init__()
        self.supervisor, self.specialist = _supervise, _specialise
        self.take_time(True)

    def take_time(self, yes: bool) -> None:
        self.first_token_seconds, self.token_seconds = (FIRST_TOKEN, A_TOKEN) if yes else (0, 0)

    def tokens(self, text: str) -> list[str]:
        return [text[at : at + CHARACTERS] for at in range(0, len(text), CHARACTERS)]

    def tokens_read(self, prompt: Prompt) -> int:
        """Providers charge for the tools' definitions and the earlier calls too."""
        calls = [call["function"] for message in prompt.messages for call in message.get("tool_calls") or []]
        tools = [tool["function"] for tool in prompt.body.get("tools", [])]
        return len(prompt.text + json.dumps([*calls, *tools], separators=(",", ":"))) // CHARACTERS


def _supervise(prompt: Prompt) -> Reply:
    last = prompt.messages[-1]
    if last["role"] == "user":
        return hand_to("products", last["content"])
    return Reply(last["content"][: ANSWER_TOKENS * CHARACTERS])


def _specialise(prompt: Prompt) -> Reply:
    """The answer is the opening words of the best passage, over and over."""
    if not (found := re.search(r"^(\[\d+\]) .*\n(.+)", prompt.text, re.MULTILINE)):
        return use("search_vectordb", query=prompt.messages[-1]["content"])
    sentence = f"{found[2].partition('. ')[0].rstrip('.')} {found[1]}. "
    room = ANSWER_TOKENS * CHARACTERS
    return Reply((sentence * (room // len(sentence))).ljust(room, "-"))

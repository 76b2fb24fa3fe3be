"""Let a turn cite the evidence of the thread's earlier answers again, without fetching it again.

Models know that evidence by markers from `FIRST_EARLIER` on, so that it is never confused with what the turn finds. A
piece becomes the turn's own evidence, with an ordinary number, once it is used.
"""

import re
from collections.abc import Sequence
from itertools import count

from deskhand.agents.state import FIRST_EARLIER, Exchange, State
from deskhand.core.evidence import Evidence
from deskhand.core.text import markers

SHOWING = "evidence_in_task"
"""The name of the call by which a specialist is shown the evidence that its task cites."""

_MARKERS = re.compile(r"\[(9[0-9]{2}(?:[,，] ?9[0-9]{2})*)\]")
_OPEN_MARKER = re.compile(r"\[(?:9[0-9,， ]{0,60})?\Z")


def evidence_of(state: State) -> dict[int, Evidence]:
    """Return the earlier answers' evidence, by the numbers that models know it by."""
    found = (item for exchange in state.history if exchange.work for item in exchange.work.evidence.values())
    return dict(enumerate(found, FIRST_EARLIER))


def with_markers(history: Sequence[Exchange]) -> list[Exchange]:
    """Return the history with a marker in its answers wherever the evidence can be cited again."""
    numbers, marked = count(FIRST_EARLIER), []
    for exchange in history:
        if work := exchange.work:
            text = markers.keep(work.answer, work.evidence.__contains__)
            text = markers.renumber(text, {old: next(numbers) for old in work.evidence})
            exchange = exchange.shortened(exchange.question, text)
        marked.append(exchange)
    return marked


def adopt(state: State, number: int) -> int:
    """If the number names earlier evidence, make that the turn's own. Return the number that it has in the turn."""
    item = evidence_of(state).get(number) if not state.has_evidence(number) else None
    return state.cite(item) if item else number


def adopted(state: State, text: str) -> str:
    """Return the text with the turn's own marker in place of each earlier one."""

    def own(found: re.Match[str]) -> str:
        numbers = [int(number) for number in re.findall("[0-9]+", found[1])]
        is_known = evidence_of(state).keys() >= set(numbers)
        return "".join(f"[{adopt(state, number)}]" for number in numbers) if is_known else found[0]

    return _MARKERS.sub(own, text)


class Adopter:
    """Does what `adopted` does to a text that arrives in pieces. It holds back a marker until that is closed."""

    def __init__(self, state: State) -> None:
        self._state, self._held = state, ""
        self._is_needed = bool(evidence_of(state))

    def __call__(self, more: str) -> str:
        if not self._is_needed:
            return more
        text = self._held + more
        end = found.start() if (found := _OPEN_MARKER.search(text)) else len(text)
        self._held = text[end:]
        return adopted(self._state, text[:end])


def keep_charts(state: State, answer: str) -> None:
    """Give an answer the charts of the earlier one that it rewords: one that holds all the evidence that it cites."""
    cited = [state.evidence[number - 1].text for number in markers.cited(answer) if state.has_evidence(number)]
    has_fetched = any(call.evidence for call in state.tool_calls if call.tool != SHOWING)
    for exchange in reversed(state.history) if cited and not (state.charts or has_fetched) else ():
        if exchange.work and {item.text for item in exchange.work.evidence.values()}.issuperset(cited):
            state.charts = list(exchange.work.charts)
            return

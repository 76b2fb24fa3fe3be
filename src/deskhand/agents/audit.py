"""The part of the check that code makes: every figure, address and marker in a draft must have a source."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from deskhand.agents import figures, links, markers, prompts, wording
from deskhand.agents.arithmetic import derive
from deskhand.agents.claims import claims_in
from deskhand.agents.prompts import paragraphs
from deskhand.agents.state import State


@dataclass
class Faults:
    reasons: list[str] = field(default_factory=list)
    unverified: list[str] = field(default_factory=list)
    """Figures and addresses."""
    sentences: list[str] = field(default_factory=list)


def has_checkable(text: str) -> bool:
    return bool(figures.claimed(text) or markers.cited(text) or links.claimed(text))


class Audit:
    def __init__(self, state: State, text: str, instructions: str) -> None:
        self._state, self._text = state, text
        confirmed = [markers.strip(exchange.answer) for exchange in state.history if exchange.passed]
        asked = [state.question, *(exchange.question for exchange in state.history)]
        arguments = [str(call.arguments) for call in state.tool_calls if call.approval]
        self._trusted = paragraphs(instructions, *confirmed)
        self._told = paragraphs(*asked, *arguments, prompts.remarks(state), prompts.today())
        self._support, self._inputs = self._known_figures()
        unsourced = [figure for figure in figures.claimed(text) if not figure.among(self._support)]
        self.missing = [figure for figure in unsourced if not figure.among(self._inputs)]
        """Figures that occur nowhere. They may yet follow from others."""
        self.given = [figure for figure in unsourced if figure not in self.missing]
        """Figures that only the user, or model-written code, gave."""

    def faults(self, calculations: Iterable[str] = ()) -> Faults:
        """What is wrong, once the validator's arithmetic has been recomputed."""
        derived = derive(calculations, self._support | self._inputs)
        numbers = [figure for figure in self.missing if not figure.among(derived)]
        addresses = [address for address in links.claimed(self._text) if not links.occurs(address, self._all_text)]
        invented = [f"[{number}]" for number in markers.cited(self._text) if not self._state.has_evidence(number)]
        faults = Faults(unverified=[*(figure.text for figure in numbers), *addresses])
        if faults.unverified:
            faults.reasons.append(f"No evidence holds {'; '.join(faults.unverified)}.")
        if invented:
            faults.reasons.append(f"There is no evidence {', '.join(invented)}.")
        for claim in claims_in(self._text):
            changed = wording.misquoted(claim, (item.text for item in self._state.behind(claim.cited)))
            if changed and changed.among(self._support):
                faults.reasons.append(f"The evidence has that sentence, but with another figure than {changed.text}.")
            elif not ({*numbers} & {*figures.claimed(claim.text)} or {*addresses} & {*links.claimed(claim.text)}):
                continue
            faults.sentences.append(claim.text)
        return faults

    def _known_figures(self) -> tuple[set[Decimal], set[Decimal]]:
        """Those that support an answer, and those that are only inputs. `print(9.9)` does not make 9.9 a fact."""
        support, inputs = figures.values(self._trusted), figures.values(self._told)
        for evidence in self._state.evidence:
            written = figures.values(evidence.request)
            text = markers.strip(evidence.text) if evidence.searched else evidence.text  # Footnotes.
            support |= figures.values(paragraphs(evidence.title, evidence.location, text)) - written
            inputs |= written
        return support, inputs

    @cached_property
    def _all_text(self) -> str:
        found = (paragraphs(item.title, item.location, item.request, item.text) for item in self._state.evidence)
        return paragraphs(self._trusted, self._told, *found)

"""Define what a check is given (`Draft`) and what it returns (`Fault`)."""

from collections.abc import Awaitable, Callable, Collection, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

from deskhand.core.events import Action
from deskhand.core.evidence import Evidence
from deskhand.core.text import markers, paragraphs
from deskhand.core.text.sentences import sentences_in
from deskhand.core.user import OPERATOR, User


@dataclass(frozen=True)
class Draft:
    """An answer that has been written but not yet accepted. The first four fields are part of the public API."""

    text: str
    question: str = ""
    evidence: Sequence[Evidence] = ()
    """Everything that the tools found. The marker `[n]` names item n, counted from 1."""
    user: User = OPERATOR
    _: KW_ONLY
    trusted: str = ""
    """Other text that supports a claim: the author's instructions, and earlier answers that passed."""
    inputs: str = ""
    """Text that may be repeated but confirms nothing, such as what the user said and tools' errors."""
    today: date = field(default_factory=date.today)
    actions: Sequence[Action] = ()
    """The outcome of each call that needed approval, and of each call whose outcome is unknown."""
    partial: Collection[int] = ()
    """The numbers of the evidence that is only part of a result, a list or a document."""
    has_files: bool = False
    """Whether the user gets a file with the answer."""
    calculations: Sequence[str] = ()
    """The sums that the validator stated, to show how the draft's figures follow from known ones."""
    cache: dict[str, Any] = field(default_factory=dict, init=False, compare=False, repr=False)
    """Results that a rule keeps, so that they are computed once for each draft."""

    def behind(self, cited: Iterable[int]) -> Sequence[Evidence]:
        """Return the evidence with these numbers, or all the evidence if none of them is valid."""
        return [self.evidence[number - 1] for number in cited if 0 < number <= len(self.evidence)] or self.evidence

    @cached_property
    def all_sources(self) -> str:
        """All the text that the draft may repeat: instructions, the question, other inputs and the evidence."""
        found = (
            paragraphs(item.title, item.location, item.url or "", item.request, item.text) for item in self.evidence
        )
        return paragraphs(self.trusted, self.question, self.inputs, *found)

    @cached_property
    def pictures(self) -> dict[int, int]:
        """By the number of each picture, and of each passage on a page that is one, the number of that picture."""
        numbered = list(enumerate(self.evidence, 1))
        pages = {(item.document_id, item.location): n for n, item in numbered if item.picture and item.document_id}
        behind = {n: n if item.picture else pages.get((item.document_id or "", item.location)) for n, item in numbered}
        return {number: picture for number, picture in behind.items() if picture}

    def is_picture(self, number: int) -> bool:
        """Return whether this evidence is itself a picture, and not a passage on a page that is one."""
        return self.pictures.get(number) == number

    def only_in_pictures(self, part: str) -> bool:
        """Return whether each sentence with this string cites a picture, which code cannot search for it."""
        last = sentences_in(part)[-1:] if self.pictures else []  # A quotation's marker follows its last sentence.
        holding = [sentence for one in last for sentence in sentences_in(self.text) if one.text in sentence.text]
        cited = (sentence.cited or markers.cited(self.text) for sentence in holding)
        return bool(holding) and all(any(map(self.is_picture, numbers)) for numbers in cited)

    def sentences_with(self, parts: Collection[str]) -> list[str]:
        """Return the draft's sentences that contain any of these strings."""
        return [sentence.text for sentence in sentences_in(self.text) if any(part in sentence.text for part in parts)]


@dataclass(frozen=True)
class Fault:
    """A reason to fail a draft, with the places that the user should be warned about."""

    reason: str
    unverified: Sequence[str] = ()
    """Figures that have no source."""
    sentences: Sequence[str] = ()


Check = Callable[[Draft], Fault | str | Awaitable[Fault | str | None] | None]
"""A function, plain or async, that returns why the draft fails, or None."""

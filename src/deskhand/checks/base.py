"""What a check is given, and what it returns."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass

from deskhand.evidence import Evidence
from deskhand.user import OPERATOR, User


@dataclass(frozen=True)
class Draft:
    """An answer that has been written, and not yet accepted. The first four fields are public."""

    text: str
    question: str = ""
    evidence: Sequence[Evidence] = ()
    """All that the tools found. The marker `[n]` names item n, counted from 1."""
    user: User = OPERATOR
    _: KW_ONLY
    trusted: str = ""
    """Other text that supports a claim: the author's instructions, and earlier answers that passed."""
    inputs: str = ""
    """Text that may be repeated but confirms nothing: what the user said, tools' errors and today's date."""
    calculations: Sequence[str] = ()
    """The arithmetic by which, the validator says, new figures follow from known ones."""

    def behind(self, cited: Iterable[int]) -> Sequence[Evidence]:
        """What a sentence with these markers rests on. With none, that is all the evidence."""
        return [self.evidence[number - 1] for number in cited if 0 < number <= len(self.evidence)] or self.evidence


@dataclass(frozen=True)
class Fault:
    """A reason to fail a draft, with the places that the user should be warned about."""

    reason: str
    unverified: Sequence[str] = ()
    """Figures and addresses that have no source."""
    sentences: Sequence[str] = ()


Check = Callable[[Draft], Fault | str | Awaitable[Fault | str | None] | None]
"""A function, plain or async, that returns why the draft fails, or None."""

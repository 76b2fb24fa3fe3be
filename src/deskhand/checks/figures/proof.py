"""What the check has learned about one figure of a draft."""

from dataclasses import dataclass
from typing import Literal

from deskhand.checks.figures.layout import Layout
from deskhand.checks.figures.wording import Terms, Wording, periods_in, subject_of
from deskhand.core.text.figures import Figure

Status = Literal["found", "unplaced", "computed", "given", "doubtful", "wrong"]
"""An `unplaced` figure is in several places of the evidence, and code cannot tell which is meant. A `given` one came
from the user, or from a model's own code. The validator is asked about those two, and about a `doubtful` one."""

DISTINCT = 3
"""A figure with so many significant digits is seldom equal to another by chance."""


@dataclass(frozen=True)
class FigureProof:
    status: Status
    source: int | None = None
    """The number of the evidence that holds the figure, or all of its operands."""
    place: tuple[int, int] | None = None
    """Where the figure is in that evidence's text."""
    detail: str = ""
    """For a computed figure this is the sum, and for a doubtful or wrong one it is the reason."""
    rounded: bool = False
    """The evidence has more digits than the draft gives, so another figure could have fitted too."""
    rival: bool = False
    """The evidence has this value, and has another one for what the sentence names."""

    @property
    def is_settled(self) -> bool:
        """Whether nothing could account for the figure better."""
        return self.status == "computed" or (self.status == "found" and not self.rounded)


@dataclass(eq=False)
class Claim:
    """A figure that the draft asserts."""

    index: int
    figure: Figure
    sentence: tuple[int, int]
    paragraph: int
    words: str
    """The text of its sentence around it."""
    layout: Layout
    """The layout of the whole draft."""
    all_names: Terms
    """The terms of the proper names in the whole draft."""
    cited: frozenset[int]
    """The numbers of the evidence that its sentence cites."""
    cited_nearby: frozenset[int]
    """The numbers of the evidence that its paragraph cites."""
    in_code: bool = False
    is_operand: bool = False
    """It is part of a sum that the draft shows, so the words around it are about the sum's result."""
    beside: FigureProof | None = None
    """For a year, date or name, the proof of the nearest quantity in its sentence."""
    proof: FigureProof | None = None

    @property
    def wording(self) -> Wording:
        return self.layout.wording(self.figure)

    @property
    def stands(self) -> bool:
        return bool(self.proof and self.proof.status != "wrong")

    def goes_with(self, other: "Claim") -> bool:
        """Whether anything but an equal value suggests that this figure comes from the other, or from its sum."""
        if self.is_operand:
            return True
        ours, theirs = self.wording.wide, other.wording.wide
        pairs = (
            (self.cited, other.cited),
            (self.all_names & ours, self.all_names & theirs),
            (periods_in(ours), periods_in(theirs)),
        )
        is_about_another = any(one and another and one.isdisjoint(another) for one, another in pairs)
        if is_about_another:
            return False
        is_near = abs(self.paragraph - other.paragraph) <= 1
        return is_near or self.figure.precision >= DISTINCT or bool(subject_of(ours) & theirs)

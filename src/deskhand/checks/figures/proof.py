"""Define `Claim`, a figure that a draft asserts, and `FigureProof`, which says where that figure comes from."""

from dataclasses import dataclass
from typing import Literal

from deskhand.checks.figures.layout import Layout
from deskhand.checks.figures.wording import Terms, Wording, periods_in, subject_of
from deskhand.core.text.figures import Figure

FigureStatus = Literal["found", "unplaced", "computed", "given", "pictured", "doubtful", "wrong"]
"""What the check concluded about a figure.

- `found`: a source has it.
- `unplaced`: a source has it, but code cannot tell which occurrence is meant, or whether any is.
- `computed`: it is the result of a sum that the draft or the validator stated.
- `given`: it came only from the user, or from a model's own code.
- `pictured`: no text has it, but its sentence cites a picture, which only the validator can search.
- `doubtful`: it has no proof, but may be right.
- `wrong`: it fails the draft.

The validator is asked about every figure that is neither `found` nor `computed`.
"""

DISTINCT = 3
"""A figure with at least this many significant digits is seldom equal to another by chance."""


@dataclass(frozen=True)
class FigureProof:
    """Where one figure of a draft comes from, or why it is doubtful or wrong."""

    status: FigureStatus
    source: int | None = None
    """The number of the evidence that holds the figure, or all of its operands."""
    place: tuple[int, int] | None = None
    """The start and end of the figure in that evidence's text."""
    detail: str = ""
    """For a computed figure this is the sum, and for a doubtful or wrong one it is the reason."""
    rounded: bool = False
    """Whether the evidence has more digits than the draft gives, so that another figure could have fitted too."""
    rival: bool = False
    """Whether the evidence has this value for one thing, and another value for the thing that the sentence names."""

    @property
    def is_settled(self) -> bool:
        """Whether the proof is an exact match or a stated sum, so that there is no need to look for a better one."""
        return self.status == "computed" or (self.status == "found" and not self.rounded)


@dataclass(eq=False)
class Claim:
    """A figure that the draft asserts."""

    index: int
    """The claim's position among the draft's claims."""
    figure: Figure
    sentence: tuple[int, int]
    paragraph: int
    words: str
    """The text of the sentence, up to 200 characters on each side of the figure."""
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
    """Whether the figure is an operand of a sum in the draft. The words around it are then about the sum's result."""
    beside: FigureProof | None = None
    """For a year, date or name, the proof of the nearest quantity in its sentence."""
    proof: FigureProof | None = None

    @property
    def wording(self) -> Wording:
        return self.layout.wording(self.figure)

    @property
    def stands(self) -> bool:
        """Whether the figure has a proof that does not fail the draft. A doubtful figure stands."""
        return bool(self.proof and self.proof.status != "wrong")

    def goes_with(self, other: "Claim") -> bool:
        """Return whether this figure may come from the other claim, or from the sum that the other is part of.

        It may not if the two sentences have different citations, names or periods. Otherwise they must be close
        together or share a word, unless the figure has too many digits to be equal by chance.
        """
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

"""What the check has learned about one figure of a draft."""

from dataclasses import dataclass
from typing import Literal

from deskhand.text.figures import Figure

Status = Literal["found", "computed", "given", "doubtful", "wrong"]
"""`given` came from the user, or from a model's own code. The validator decides on a `doubtful` one."""


@dataclass(frozen=True)
class Proof:
    status: Status
    source: int | None = None
    """The number of the evidence that holds it, or its operands."""
    place: tuple[int, int] | None = None
    """Where, in that evidence's text."""
    detail: str = ""
    """For a computed figure, the sum. For a doubtful or wrong one, why."""


@dataclass(eq=False)
class Claim:
    index: int
    figure: Figure
    sentence: tuple[int, int]
    cited: frozenset[int]
    """The numbers of the evidence that its sentence cites."""
    proof: Proof | None = None

    @property
    def stands(self) -> bool:
        return bool(self.proof and self.proof.status != "wrong")


def shown(figure: Figure) -> str:
    return " ".join(figure.text.split())

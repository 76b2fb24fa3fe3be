"""What the validator is told, and what it says."""

from dataclasses import dataclass
from typing import Any, Literal

from pydantic import BaseModel, model_validator

from deskhand.agents.figures import Figure
from deskhand.agents.state import Draft, Work
from deskhand.events import Outcome


@dataclass(frozen=True)
class Case:
    draft: Draft
    work: Work
    """The author's."""
    instructions: str
    """Of everyone whose words may be in the draft."""
    missing: list[Figure]
    """Figures that occur nowhere."""
    given: list[Figure]
    """Figures that only the user, or model-written code, gave."""


class Grade(BaseModel):
    grade: Literal["PASS", "FAIL", "AMBIGUOUS"]
    outcome: Outcome = "answered"
    unsupported: list[str] = []
    calculations: list[str] = []
    reason: str = ""
    query: str = ""

    @model_validator(mode="before")
    @classmethod
    def _null_is_absent(cls, given: dict[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in given.items() if value is not None}

"""The model of a test case: a question, who asks it, the earlier turns, and what is expected of the run."""

import re
from collections.abc import Collection
from difflib import get_close_matches
from typing import Annotated, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from deskhand.agents.state import Cited, Exchange
from deskhand.config.sections import Listed, Section, short_for
from deskhand.config.team import TeamConfig
from deskhand.core.email import plain_address
from deskhand.core.errors import InputError
from deskhand.core.events import Filled, HandoverStep, Run, Text
from deskhand.core.user import User
from deskhand.runs.intake import check_question


def _split_at(separators: str) -> BeforeValidator:
    """Return a validator that accepts a list written as one string, as it must be in a spreadsheet's cell."""

    def split(value: object) -> object:
        if not isinstance(value, str):
            return value
        return [] if value == "[]" else [part for part in re.split(separators, value) if part.strip()]

    return BeforeValidator(split)


Phrases = Annotated[list[Filled], _split_at(r"[|\n]")]
Names = Annotated[list[Filled], _split_at(r"[|\n,;]")]


class Earlier(Section):
    """A turn that came before the question. It has the fields of an `Exchange` that models are shown."""

    guards = ()

    question: Text
    answer: Text
    passed: bool = False
    topic: Text = ""
    sources: Annotated[list[Annotated[Cited, short_for("location")]], Listed] = Field(default=[])
    specialists: Names = Field(default=[])
    stopped: bool = False
    handover: HandoverStep | None = None

    @classmethod
    def of(cls, run: Run) -> Self:
        return cls.from_exchange(Exchange.of(run))

    @classmethod
    def from_exchange(cls, exchange: Exchange) -> Self:
        return cls(**{name: getattr(exchange, name) for name in cls.model_fields})

    @property
    def exchange(self) -> Exchange:
        return Exchange(**dict(self))


class Case(Section):
    guards = ()  # A spreadsheet has a blank cell for every key that a case does not use.

    question: Text
    history: Annotated[list[Earlier], Listed] = Field(default=[])
    thread: Text = ""
    user: Text = ""
    groups: Names | None = None
    email: Text = ""
    admin: bool = False
    note: Text = ""

    specialists: Names | None = None
    facts: Phrases = Field(default=[])
    sources: Phrases = Field(default=[])
    refusal: bool | None = None
    approval: Names | None = None

    @field_validator("question")
    @classmethod
    def _can_be_asked(cls, question: str) -> str:
        try:
            check_question(question)
        except InputError as error:
            raise ValueError(str(error)) from None
        return question

    @field_validator("email")
    @classmethod
    def _is_an_address(cls, email: str) -> str:
        if email and not plain_address(email):
            raise ValueError("give one e-mail address, as in an@corp.example")
        return plain_address(email)

    @model_validator(mode="after")
    def _can_be_met(self) -> Self:
        if self.approval and (self.facts or self.sources or self.refusal is not None):
            raise ValueError("a run stops at its `approval`, so it has no answer for `facts`, `sources` or `refusal`")
        return self

    @property
    def expects(self) -> bool:
        return bool(self.facts or self.sources) or (self.specialists, self.refusal, self.approval) != (None,) * 3

    @property
    def asker(self) -> User:
        """The user who asks. A case with no `user`, `groups` or `email` is asked by an admin, who sees everything."""
        is_admin = self.admin or (self.groups is None and not (self.user or self.email))
        return User(
            id=self.user, groups=tuple(self.groups or ()), email=self.email, role="admin" if is_admin else "user"
        )

    def check_specialists(self, team: TeamConfig) -> None:
        """Raise `ValueError` if the case names an unknown specialist, which would count against the team."""
        _check("specialists", self.specialists, team.specialists, "specialist")

    def check_approval(self, waiting: Collection[str]) -> None:
        """Raise `ValueError` if the case expects approval for a tool that is not among those that can wait."""
        _check("approval", self.approval, waiting, "tool that can wait and is")


def _check(key: str, names: list[str] | None, known: Collection[str], noun: str) -> None:
    for name in names or []:
        if name not in known:
            hint = "".join(f"; did you mean `{near}`?" for near in get_close_matches(name, known, n=1, cutoff=0))
            raise ValueError(f"{key}: the team has no {noun} named `{name}`{hint}")

"""Answers that an admin has approved. Each is evidence for the questions that are like its own."""

import asyncio
from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Annotated
from uuid import uuid4

from pydantic import BaseModel, Field

from deskhand.access import reading
from deskhand.config.team import TeamConfig
from deskhand.core.errors import NotFound
from deskhand.core.events import Filled, GroupList
from deskhand.core.user import User
from deskhand.knowledge.likeness import CHARACTERS, Likeness, Questions, Threshold
from deskhand.store import answers
from deskhand.store.database import Connection, Database

MOST_SHOWN = 2
LEAST_LIKENESS = Threshold(terms=0.65, vectors=0.88)
"""How like a question must be to an approved one for its answer to be shown to the model.

This is lower than for grouping gaps, since a model then judges whether the answer fits.
"""


class NewAnswer(BaseModel):
    question: Annotated[Filled, Field(max_length=CHARACTERS)]
    answer: Annotated[Filled, Field(max_length=8000)]
    groups: GroupList = Field(default=[], description="Only their members are answered from it.")
    public: bool = Field(default=False, description="With no groups, it reaches the widget's users in any team.")

    def is_for(self, user: User, team: TeamConfig) -> bool:
        return reading.gets_answer(team, user, self.groups, public=self.public)


class ApprovedAnswer(NewAnswer):
    id: str
    author: str
    approved_at: datetime


Indexed = tuple[list[ApprovedAnswer], Questions]


class ApprovedAnswers:
    def __init__(self, database: Database, team: str, likeness: Likeness) -> None:
        self._database, self._team, self._likeness = database, team, likeness
        self._loaded: tuple[object, list[ApprovedAnswer], Questions] = None, [], Questions([])
        self._loading = asyncio.Lock()

    async def all(self) -> list[ApprovedAnswer]:
        """Return the team's approved answers, newest first."""
        return await self._database.read(self._select)

    async def approve(self, new: NewAnswer, author: User, id: str | None = None) -> ApprovedAnswer:
        """Store an answer. It replaces the one with this `id`, and any to the same question for the same groups."""

        def save(connection: Connection) -> ApprovedAnswer:
            answers.lock(connection)
            stored = self._select(connection)
            if id and id not in (old.id for old in stored):
                raise NotFound("There is no such answer.")
            replaced = [old.id for old in stored if old.id == id or _same_question_and_groups(old, new)]
            answers.delete(connection, self._team, replaced)
            values = dict(new, id=id or uuid4().hex, author=author.name or author.id)
            return ApprovedAnswer(**answers.add(connection, self._team, **values)._asdict())

        return await self._database.write(save)

    async def delete(self, id: str) -> None:
        if not await self._database.write(lambda connection: answers.delete(connection, self._team, [id])):
            raise NotFound("There is no such answer.")

    async def like(self, among: Indexed, texts: Sequence[str], user: User, team: TeamConfig) -> list[ApprovedAnswer]:
        """Return the best answers that this user may read, among those whose question is like one of these texts."""
        stored, questions = among
        if not any(answer.is_for(user, team) for answer in stored):
            return []
        asked = await self._likeness.describe(texts)
        places = dict.fromkeys(place for question in asked for place in questions.like(question, LEAST_LIKENESS))
        return [stored[place] for place in places if stored[place].is_for(user, team)][:MOST_SHOWN]

    async def current(self) -> Indexed:
        """Return all the answers with their questions indexed, loading them again if any replica has changed them."""
        version = await self._database.read(partial(answers.version, team=self._team))
        async with self._loading:
            if version != self._loaded[0]:
                stored = await self.all()
                described = await self._likeness.describe([answer.question for answer in stored])
                self._loaded = version, stored, await asyncio.to_thread(Questions, described)
            return self._loaded[1:]

    def _select(self, connection: Connection) -> list[ApprovedAnswer]:
        return [ApprovedAnswer(**stored._asdict()) for stored in answers.of_team(connection, self._team)]


def _same_question_and_groups(old: NewAnswer, new: NewAnswer) -> bool:
    return old.question.casefold().split() == new.question.casefold().split() and set(old.groups) == set(new.groups)

"""Keep, list and delete a person's notes, and give them to that person's turns."""

import asyncio
from collections.abc import Sequence
from unicodedata import normalize
from uuid import uuid4

from pydantic import BaseModel

from deskhand.agents.state import GAPS_REALM, State
from deskhand.config.team import TeamConfig
from deskhand.core.errors import Conflict, Forbidden, InputError, NotFound, TooLarge
from deskhand.core.labels import Label
from deskhand.core.text import clean
from deskhand.core.text.masking import masked
from deskhand.core.user import User
from deskhand.store import memories
from deskhand.store.database import Connection, Database, Row

MOST_NOTES, FACT_CHARACTERS = 30, 300
"""Every agent's prompt carries all of the asker's notes, so they are few and short."""


class Memory(BaseModel):
    id: str
    fact: str


def may_have_notes(user: User) -> bool:
    return not (user.anonymous or user.realm == GAPS_REALM)


def recall(connection: Connection, team: TeamConfig, state: State) -> None:
    """Give the turn its asker's notes as they are now, unless other people can read the thread."""
    is_told = team.memory and may_have_notes(state.user) and not state.shared_thread
    notes = memories.of_person(connection, team.name, state.user.person) if is_told else ()
    state.memories = [note.fact for note in notes]
    if notes:
        state.label |= Label(private=True)


class Memories:
    """The notes of a team's users. Each method reaches only the given user's own, even if that is an admin."""

    def __init__(self, database: Database, team: TeamConfig) -> None:
        self._database, self._config, self._team = database, team, team.name

    async def of(self, user: User) -> list[Memory]:
        self._check(user)
        notes = await self._database.read(lambda connection: memories.of_person(connection, self._team, user.person))
        return [Memory(**note._asdict()) for note in notes]

    async def add(self, user: User, fact: str) -> Memory:
        """Keep a note, and return it. If the person has the same note already, return that one."""
        self._check(user)
        new = Memory(id=uuid4().hex, fact=await self._as_stored(fact))

        def add(connection: Connection) -> Memory:
            memories.lock(connection, self._team, user.person)
            notes = memories.of_person(connection, self._team, user.person)
            if same := _saying(new.fact, notes):
                return Memory(**same[0]._asdict())
            if len(notes) >= MOST_NOTES:
                raise Conflict(f"A person can have {MOST_NOTES} notes. Delete one first.")
            memories.add(connection, self._team, user.person, new.id, new.fact)
            return new

        return await self._database.write(add)

    async def delete(self, user: User, id: str) -> None:
        self._check(user)
        if not await self._database.write(lambda c: memories.delete(c, self._team, user.person, [id])):
            raise NotFound("There is no such note.")
        await self._database.scrub()

    async def forget(self, user: User, fact: str) -> None:
        """Delete the note that has these words."""
        notes = await self._database.read(lambda connection: memories.of_person(connection, self._team, user.person))
        if not (same := _saying(fact, notes)):
            raise NotFound("No note has exactly these words.")
        await self.delete(user, same[0].id)

    def _check(self, user: User) -> None:
        if not self._config.memory:
            raise NotFound("This team keeps no notes. `memory: true` in its team file turns that on.")
        if not may_have_notes(user):
            raise Forbidden("Sign in to have notes kept.")

    async def _as_stored(self, fact: str) -> str:
        """Return the note on one line, with the team's `mask` applied. Raise if it is blank or too long."""
        if not (fact := " ".join(clean(fact).split())):
            raise InputError("The note is blank.")
        if len(fact) > FACT_CHARACTERS:
            raise TooLarge(f"The note has {len(fact):,} characters. The limit is {FACT_CHARACTERS}.")
        return await asyncio.to_thread(masked, fact, self._config.mask) if self._config.mask else fact


def _saying(fact: str, notes: Sequence[Row]) -> list[Row]:
    """Return the notes that have these words, whatever their case, spacing and final full stop."""
    return [note for note in notes if _words(note.fact) == _words(fact)]


def _words(fact: str) -> list[str]:
    return normalize("NFC", fact).casefold().strip().rstrip(".。").split()

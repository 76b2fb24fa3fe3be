"""Keep the whole tables that a turn's tools make, and find those of its thread's earlier turns."""

from dataclasses import dataclass, field
from functools import partial

from deskhand.agents.state import State
from deskhand.core.tables import WholeTable
from deskhand.store import whole_tables
from deskhand.store.database import Database


@dataclass(frozen=True)
class KeptTables:
    _state: State
    _database: Database | None
    _made: dict[str, WholeTable] = field(default_factory=dict)

    async def keep(self, id: str, table: WholeTable) -> None:
        self._made[id] = table
        if self._database and not self._state.is_eval:  # An evaluation stores no run for the table to belong to.
            await self._database.write(partial(whole_tables.save, id=id, run_id=self._state.run_id, table=table))

    async def find(self, id: str) -> WholeTable | None:
        if id in self._made or not self._database:
            return self._made.get(id)
        return await self._database.read(partial(whole_tables.find, id=id))

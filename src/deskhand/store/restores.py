"""Notice that the database was restored from a backup, and so does not know all that has happened.

An approval that was open when the backup was made may have been given since, and its call made. Only something
outside the database can tell. So each approval holds a fingerprint of the database's location, and a file in the
home folder marks each approval that has been acted on.
"""

import logging
from pathlib import Path

import sqlalchemy as sa

from deskhand.store.database import Database

_POSTGRES_IDS = sa.text(
    "SELECT oid || '/' || 'deskhand_approvals'::regclass::oid FROM pg_database WHERE datname = current_database()"
)

log = logging.getLogger(__name__)


class Restores:
    def __init__(self, database: Database, home: Path) -> None:
        self._database, self._folder = database, home.expanduser().resolve() / "approved"

    async def fingerprint(self) -> str:
        """Return a value that stays the same across restarts, and differs in a copy that was put somewhere else.

        PostgreSQL gives a restored table a new object id. With SQLite it is the time at which a file in the home
        folder was last changed, which no copying program can set.
        """
        if self._database.postgres:
            return str(await self._database.read(lambda connection: connection.scalar(_POSTGRES_IDS)))
        self._create("fingerprint")
        return str((self._folder / "fingerprint").stat().st_ctime_ns)

    def use(self, approval_id: str) -> bool:
        """Record on this machine that the approval is being acted on. Return False if it has been before."""
        try:
            return self._create(approval_id)
        except OSError as error:
            log.warning("An approved call cannot be recorded in %s: %s", self._folder, error.strerror)
            return True

    def _create(self, name: str) -> bool:
        """Make an empty file, and return whether it is new."""
        self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            (self._folder / name).touch(exist_ok=False)
        except FileExistsError:
            return False
        return True

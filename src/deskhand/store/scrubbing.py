"""Keep what was deleted out of SQLite's files.

`secure_delete` zeroes a deleted row, but its page's earlier versions stay in the write-ahead log until that is emptied.
So a transaction that deletes anything also changes the file's `user_version`. Any process that sees a version which
it has not scrubbed empties the log, even if the one that deleted was killed, or a reader kept it from doing so.
"""

import secrets
import sqlite3
import time
from collections import deque
from contextlib import closing, suppress
from typing import Any

import sqlalchemy as sa

MOST_A_SECOND = 10
"""How often the log is emptied straight after a deletion. A sync may delete thousands of times, and each would wait."""
_ERASED = "deskhand.erased"


def note_erasure(connection: sa.Connection) -> None:
    """Say that this transaction overwrites text which must not stay on disk. A DELETE is noticed without this."""
    connection.info[_ERASED] = True


class Scrubber:
    def __init__(self, engine: sa.Engine) -> None:
        self._path = engine.url.database or ""
        self._scrubbed: int | None = None
        self._emptied_at = deque[float](maxlen=MOST_A_SECOND)
        self._is_behind = False
        sa.event.listen(engine, "after_cursor_execute", _notice_deletion)

    def mark(self, connection: sa.Connection) -> bool:
        """Call this just before a commit. It returns whether the transaction has erased anything."""
        if erased := bool(connection.info.pop(_ERASED, False)):
            connection.exec_driver_sql(f"PRAGMA user_version = {secrets.randbits(31)}")
        return erased

    def after_erasure(self) -> None:
        """Empty the log now, unless deletions come so fast that this is left to the next one, a timer or `close`."""
        now = time.monotonic()
        self._is_behind = len(self._emptied_at) == MOST_A_SECOND and now - self._emptied_at[0] < 1
        if not self._is_behind:
            self._emptied_at.append(now)
            self.empty_log()

    def close(self) -> None:
        if self._is_behind:
            self.empty_log()

    def is_due(self, connection: sa.Connection) -> bool:
        return bool(connection.exec_driver_sql("PRAGMA user_version").scalar() != self._scrubbed)

    def empty_log(self) -> bool:
        """Empty the write-ahead log, or return False if it is in use. Waiting for it would hold up every write."""
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(self._path, timeout=0)) as connection:
            [(version,)] = connection.execute("PRAGMA user_version")
            [(is_busy, _, _)] = connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            if not is_busy:
                self._scrubbed = version
                return True
        return False


def _notice_deletion(connection: sa.Connection, cursor: Any, _sql: str, _values: Any, context: Any, _: bool) -> None:
    """Note a DELETE that removed rows. One with RETURNING always counts, since its count is not known yet."""
    if context.isdelete and (cursor.rowcount or cursor.description):
        note_erasure(connection)

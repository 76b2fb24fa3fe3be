"""The copy of a SQLite database that is kept from before a migration.

It goes on holding what people delete later, so only its owner can read it, and it is deleted after a week.
"""

import errno
import logging
import os
import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from deskhand.core.errors import ConfigError

DAYS = 7
_PREFIX = "before-upgrade-"

log = logging.getLogger(__name__)


@contextmanager
def kept(database: Path, revision: str) -> Iterator[None]:
    """Copy the database, whose write lock the caller holds. If the migration fails, the copy is deleted."""
    copy = database.with_name(f"{_PREFIX}{revision}.sqlite")
    _write(database, copy)
    try:
        yield
    except Exception:
        copy.unlink(missing_ok=True)
        raise
    log.warning("The database is upgraded. %s is a copy from before, and is deleted after %d days.", copy, DAYS)


def copies_in(home: Path) -> list[Path]:
    return sorted(home.expanduser().resolve().glob(f"{_PREFIX}*.sqlite*"))


def delete_old(home: Path) -> None:
    for copy in copies_in(home):
        with suppress(FileNotFoundError):  # Another process has just deleted it.
            if copy.stat().st_mtime < time.time() - DAYS * 86_400:
                copy.unlink()


def _write(database: Path, copy: Path) -> None:
    """Copy the database. The copy gets its final name only once all of it is on the disk."""
    unfinished, size = copy.with_suffix(".sqlite.unfinished"), database.stat().st_size
    try:
        unfinished.unlink(missing_ok=True)
        if shutil.disk_usage(database.parent).free < size:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        unfinished.touch(mode=0o600)
        with closing(sqlite3.connect(database)) as source:
            source.execute("VACUUM INTO ?", [str(unfinished)])
        with unfinished.open("r+b") as file:
            os.fsync(file.fileno())
        unfinished.replace(copy)
    except (OSError, sqlite3.OperationalError) as error:
        raise ConfigError(
            f"The database must be copied before it is upgraded, and {copy} cannot be written: "
            f"{getattr(error, 'strerror', error)}. Nothing was changed. "
            f"Make room for {size // 10**6 + 1:,} MB there, or move DESKHAND_HOME to a larger disk."
        ) from error
    finally:
        for leftover in unfinished.parent.glob(f"{unfinished.name}*"):
            leftover.unlink()

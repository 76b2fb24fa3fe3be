import os
import resource
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from deskhand.config.settings import Settings
from deskhand.store import migrate
from tests.loopback import deskhand

HOME = Path(".deskhand")
DATABASE, COPY = HOME / "deskhand.sqlite", HOME / "before-upgrade-0002.sqlite"


def start():
    migrate.open_database(Settings.load()).close()


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return sorted(database.iterdump())


def test_a_private_copy_is_kept_for_a_week_with_what_was_still_in_the_log(restore, caplog):
    restore("format-1/sqlite")
    with closing(sqlite3.connect(DATABASE, isolation_level=None)) as still_open:
        still_open.execute("UPDATE deskhand_runs SET comment = 'Only in the log.'")
        before = dump(DATABASE)
        start()
    assert dump(COPY) == before != dump(DATABASE)
    assert COPY.stat().st_mode & 0o777 == 0o600 and str(COPY.resolve()) in caplog.text
    for days, is_kept in (6.9, True), (7.1, False):
        os.utime(COPY, (then := time.time() - days * 86_400, then))
        start()
        assert COPY.exists() == is_kept


def test_a_new_or_current_database_is_not_copied():
    start()
    start()
    assert list(HOME.iterdir()) == [DATABASE]


def test_a_migration_that_fails_leaves_the_database_as_it_was_and_no_copy(restore, monkeypatch):
    def upgrade(connection, upgrade=migrate.upgrade):
        upgrade(connection)
        raise RuntimeError

    restore("format-1/sqlite")
    before = dump(DATABASE)
    monkeypatch.setattr(migrate, "upgrade", upgrade)
    with pytest.raises(RuntimeError):
        start()
    assert (dump(DATABASE), list(HOME.glob("before*"))) == (before, [])


@pytest.mark.slow
def test_with_no_room_for_a_copy_nothing_is_changed(restore):
    """A limit on the size of files stands for a full disk."""
    restore("format-1/sqlite")
    before, creating = DATABASE.read_bytes(), ("keys", "create", "new", "--role", "user")
    refused = deskhand(*creating, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)))
    assert refused.returncode == 1 and "Nothing was changed. Make room for 1 MB" in refused.stderr
    assert (DATABASE.read_bytes(), list(HOME.iterdir())) == (before, [DATABASE])
    assert COPY.name in deskhand(*creating, check=True).stderr

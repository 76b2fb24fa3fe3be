"""The database is its owner's alone, whoever made the home folder."""

import stat
from contextlib import closing
from pathlib import Path

from deskhand.config.settings import Settings
from deskhand.store.migrate import open_database


def test_a_new_database_and_its_log_are_private_in_a_home_that_is_not():
    Path(".deskhand").mkdir(mode=0o755)
    with closing(open_database(Settings.load())) as database, database.transaction(write=True):
        modes = {file.name: stat.S_IMODE(file.stat().st_mode) for file in Path(".deskhand").iterdir()}
    assert "deskhand.sqlite-wal" in modes and set(modes.values()) == {0o600}

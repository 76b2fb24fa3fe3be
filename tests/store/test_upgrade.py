import json
import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from deskhand import ConfigError
from deskhand.settings import Settings
from deskhand.store import runs
from deskhand.store.migrate import open_database
from tests.conftest import write
from tests.loopback import on_show
from tests.runs.teller import ledger
from tests.store.snapshot import FOLDER, TEAM


@pytest.mark.parametrize("snapshot", sorted(FOLDER.glob("*.sql")), ids=lambda path: path.stem)
def test_what_an_earlier_version_stored_opens_whole_and_its_runs_finish(snapshot, serve, model):
    dump = snapshot.read_text(encoding="utf-8")
    facts = json.loads(dump.partition("\n")[0].removeprefix("-- "))
    with closing(sqlite3.connect(write(".deskhand/deskhand.sqlite", b""))) as database:
        database.executescript(dump)
    http, run_ids = serve(**TEAM), facts["runs"]
    http.headers["Authorization"] = f"Bearer {facts['key']}"

    completed = http.events(run_ids["completed"])
    assert on_show(completed) == completed[-1]["answer"] == "Lãi suất là 5,5% [1]."
    [source] = completed[-1]["sources"]
    assert "5,5%" in http.get(f"/documents/{source['document_id']}/file").text
    assert http.post("/search/vector", json={"query": "lai suat"}).json()["documents"] == [[source["excerpt"]]]

    assert on_show(http.events(run_ids["killed"])) == "Done."
    assert http.settled(run_ids["queued"])["answer"] == "Hello."
    said = [message["content"] for message in http.get("/threads/rates").json()["messages"]]
    assert said == ["Lãi suất?", "Lãi suất là 5,5% [1].", "Is all well?", "Done.", "And then?", "Hello."]

    http.decide(http.settled(run_ids["waiting"])["approvals"][0])
    assert http.settled(run_ids["waiting"])["actions"][0]["outcome"] == "done"
    assert (ledger(), len(model.of("supervisor"))) == (["pay binh"], 1), "nothing that had finished is repeated"


def test_there_is_a_snapshot():
    assert list(FOLDER.glob("*.sql"))


def test_the_migrations_make_the_tables_that_the_code_declares(database):
    def ours(name, kind, parents):
        return kind != "table" or name in runs.metadata.tables

    with database.transaction(write=False) as connection:
        assert (
            compare_metadata(MigrationContext.configure(connection, opts={"include_name": ours}), runs.metadata) == []
        )


def test_a_database_from_a_newer_version_is_refused(database):
    with database.transaction(write=True) as connection:
        connection.exec_driver_sql("UPDATE deskhand_version SET version_num = '9999'")
    with pytest.raises(ConfigError, match="A newer Deskhand"):
        open_database(Settings.load())

"""What each migration does to records that the snapshots do not hold."""

import importlib
import json
import pkgutil
from collections import Counter
from contextlib import closing
from hashlib import blake2b

import numpy as np
import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import given
from hypothesis import strategies as st

import deskhand.store
from deskhand import ConfigError
from deskhand.admin.rename import rename_team
from deskhand.agents.state import State
from deskhand.config.settings import Settings
from deskhand.core.labels import ADMINS, Label
from deskhand.core.user import OPERATOR
from deskhand.knowledge.index import terms
from deskhand.store import announcements
from deskhand.store.database import Database, database_url
from deskhand.store.migrate import open_database
from deskhand.store.tables import documents, runs
from tests.knowledge.helpers import opened
from tests.store import desk

EACH_KIND = pytest.mark.parametrize("kind", ["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
first_terms = importlib.import_module("deskhand.store.migrations.versions.0015_first_terms")


def execute(sql, **values):
    """On the database as it is, with no migration."""
    with closing(Database(database_url(Settings.load()))) as database, database.transaction(write=True) as connection:
        done = connection.execute(sa.text(sql), values)
        return done.all() if done.returns_rows else None


def upgrade():
    open_database(Settings.load()).close()


def test_the_migrations_make_the_tables_that_the_code_declares(database):
    for module in pkgutil.iter_modules(deskhand.store.__path__):
        importlib.import_module(f"deskhand.store.{module.name}")

    def ours(name, kind, parents):
        return kind != "table" or name in runs.metadata.tables

    with database.transaction(write=False) as connection:
        context = MigrationContext.configure(connection, opts={"include_name": ours})
        assert compare_metadata(context, runs.metadata) == []


def test_a_database_from_a_newer_version_is_refused(database):
    execute("UPDATE deskhand_version SET version_num = '9999'")
    with pytest.raises(ConfigError, match="A newer Deskhand"):
        upgrade()


@EACH_KIND
def test_renamed_fields_of_a_turn_keep_their_values_and_damaged_records_stay(restore, kind):
    ids = restore(f"format-1/{kind}")["runs"]
    [(stored,)] = execute("SELECT state FROM deskhand_runs WHERE id = :id", id=ids["waiting for approval"])
    work = (state := json.loads(stored))["work"]["rounds"][0]["calls"][0]["work"]
    work["briefing"] = "Use the tools."
    work["rounds"][0]["opening"] = [{"tool": "search_vectordb", "arguments": {"opening": "hours", "briefing": 1}}]
    for name, text in ("waiting for approval", json.dumps(state)), ("queued", '{"work": '):
        execute("UPDATE deskhand_runs SET state = :text WHERE id = :id", text=text, id=ids[name])
    execute("UPDATE deskhand_runs SET result = 'null' WHERE status IN ('failed', 'cancelled')")
    upgrade()
    states = dict(execute("SELECT id, state FROM deskhand_runs"))
    work = State.model_validate_json(states[ids["waiting for approval"]]).handoffs[0].work
    assert work.tool_instructions == "Use the tools."
    assert work.rounds[0].prefetched[0].arguments == {"opening": "hours", "briefing": 1}
    assert states[ids["queued"]] == '{"work": '


@EACH_KIND
def test_what_the_webhook_was_still_owed_is_owed_after_the_upgrade(restore, kind):
    with desk.outside() as outside:
        restore(f"format-2/desk-{kind}", outside)
    owed = [("approval", "deskhand_approvals"), ("handover", "deskhand_handovers")]
    before = {(what, id) for what, table in owed for (id,) in execute(f"SELECT id FROM {table} WHERE announce_at >= 0")}
    with closing(open_database(Settings.load())) as database:
        after = database.run(lambda connection: announcements.owed(connection, "lotus"), write=False)
    assert set(after) == before and {what for what, _ in before} == {"approval", "handover"}


@EACH_KIND
def test_stored_runs_get_labels_that_err_on_the_safe_side(restore, kind):
    ids = restore(f"format-2/{kind}")["runs"]
    execute("UPDATE deskhand_runs SET result = 'null' WHERE id = :id", id=ids["queued"])
    execute("UPDATE deskhand_runs SET state = NULL WHERE id = :id", id=ids["queued"])
    upgrade()
    rows = execute("SELECT id, realm, user_id, thread_id, result, state, label FROM deskhand_runs ORDER BY created_at")
    labels, threads = {row.id: Label.model_validate_json(row.label) for row in rows}, {}
    assert ADMINS in labels.pop(ids["queued"]).groups
    for row in (row for row in rows if row.id in labels):
        label, result = labels[row.id], json.loads(row.result)
        cited = {source["document_id"] for source in result["sources"] if source.get("document_id")}
        assert cited <= label.documents and set(result.get("specialists", ())) <= label.specialists
        assert (label.outside and label.private) or not label.specialists
        assert label == label | threads.get(row[1:4], Label())  # It inherits from the turn before it.
        assert not row.state or State.model_validate_json(row.state).label == label
        threads[row[1:4]] = label
    digests = set(map(tuple, execute("SELECT id, substr(digest, 1, 12) FROM deskhand_documents")))
    every = Label.joined(labels.values())
    assert every.groups and every.versions and every.versions <= digests


@EACH_KIND
def test_finished_runs_get_their_decisions_and_a_failed_one_its_cause(restore, kind):
    restore(f"format-1/{kind}")
    upgrade()
    stored = execute("SELECT result, cause FROM deskhand_runs WHERE thread_id = 'account' ORDER BY created_at")
    results = [json.loads(row.result) for row in stored]
    decided = [[(one["status"], one.get("outcome")) for one in result.get("decisions", ())] for result in results]
    assert decided == [[("rejected", None)], [("cancelled", None)], [("approved", "done")], []]
    assert (stored[-1].cause, results[-1]["cause"]) == ("internal", "internal") and "HTTP 400" in results[-1]["detail"]


@EACH_KIND
@pytest.mark.parametrize(
    ("moved", "team"),
    [("Nothing.", "lotus"), ("Chart the loans.", "lotus"), ("Pay Binh.", "unknown-team")],
    ids=["one team", "one team with that specialist", "two teams with that specialist"],
)
def test_an_approval_that_lost_its_run_goes_to_the_only_team_that_it_can_be_of(restore, kind, moved, team):
    restore(f"format-1/{kind}")
    execute("UPDATE deskhand_runs SET team = 'orchid' WHERE question = :question", question=moved)
    execute("DELETE FROM deskhand_runs WHERE thread_id = 'account'")
    orphans = "SELECT team FROM deskhand_approvals WHERE user_id = 'an'"
    with closing(open_database(settings := Settings.load())) as database:
        assert execute(orphans) == [(team,)] * 3
        if team != "lotus":
            rename_team(database, settings, team, "lotus")
            assert execute(orphans) == [("lotus",)] * 3


@pytest.mark.anyio
@EACH_KIND
async def test_traditional_characters_and_signs_are_found_before_any_file_is_read_again(restore, kind):
    restore(f"format-1/{kind}")
    hashes = [
        int.from_bytes(blake2b(term.encode(), digest_size=8).digest()) for term in ("報", "銷", "報銷", "lotustm")
    ]
    stored = np.array([(one, 1) for one in hashes], terms.TERM).tobytes()
    change = "UPDATE deskhand_passages SET heading = '', text = '報銷 Lotus™', terms = :terms WHERE text LIKE '%bonus%'"
    execute(change, terms=stored)
    with closing(open_database(Settings.load())) as database:
        with database.transaction(write=True) as connection:
            connection.execute(documents.documents.update().values(team="deskhand"))
        async with opened(database) as library:
            for query in "報銷", "报销", "lotus":
                found = await library.search(query, user=OPERATOR, collections=["library"], limit=1)
                assert [passage.text for passage in found] == ["報銷 Lotus™"], query


@given(
    st.lists(st.sampled_from(["報銷", "软件", "麼", "Lotus™", "m²", "½", "lãi suất", "XR-2000", "running", " ", "\n"]))
)
def test_migrated_terms_are_those_that_are_counted_today_and_today_s_are_left_alone(words):
    text = "".join(["報 ", *words])
    counted = Counter({int(hash): int(count) for hash, count in np.frombuffer(terms.pack(text), terms.TERM) if count})
    assert Counter(dict(np.frombuffer(first_terms._new_terms(text, b""), terms.TERM).tolist())) == counted
    assert first_terms._new_terms(text, terms.pack(text)) is None

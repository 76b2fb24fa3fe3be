import asyncio

import numpy as np
import pytest
import sqlalchemy as sa

from deskhand.config.settings import Settings
from deskhand.core.errors import ConfigError
from deskhand.core.user import OPERATOR, User
from deskhand.knowledge.index import backfill, embedding, pgvector, search
from deskhand.store import passages
from deskhand.store.migrate import open_database
from deskhand.store.vectors import IdSet, Space
from tests.knowledge.helpers import Concepts, add, found, opened

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

PETS = {"dog.md": "The dog barks.", "cat.md": "The cat sleeps.", "car.md": "The car is plate XK42."}


async def stock(library):
    for name, text in PETS.items():
        await add(library, name, text)


def sections(text, count):
    return "".join(f"# S{number}\n\n{text}\n\n" for number in range(count))


async def test_meaning_and_keywords_each_find_what_the_other_cannot(database):
    async with opened(database, Concepts()) as library:
        await stock(library)
        for query, name in (("chó", "dog.md"), ("猫", "cat.md"), ("XK42", "car.md")):
            assert (await found(library, query))[0] == name


async def test_a_heading_lends_its_meaning(database):
    async with opened(database, Concepts()) as library:
        await add(library, "cat.md", "# Cat\n\nFeed it twice a day.")
        await add(library, "dog.md", "# Dog\n\nFeed it twice a day.")
        assert await found(library, "chó") == ["dog.md", "cat.md"]


async def test_meaning_counts_most_in_the_document_that_the_query_names(database):
    async with opened(database, Concepts()) as library:
        await add(library, "kennel 2016.md", "A dog, a dog and a cat.")
        await add(library, "kennel 2023.md", "A dog.")
        await add(library, "garage.md", sections("A car.", 30))
        assert (await found(library, "chó"))[0] == "kennel 2023.md"
        assert (await found(library, "chó 2016"))[0] == "kennel 2016.md"


async def test_a_lone_passage_is_found_by_meaning(database):
    async with opened(database, Concepts()) as library:
        await add(library, "dog.md", "The dog barks.")
        assert await found(library, "chó") == ["dog.md"]


async def test_keywords_do_not_wait_for_vectors(database):
    class Stuck(Concepts):
        async def embed(self, texts, *, query=False):
            reached.set()
            await asyncio.Event().wait()

    reached = asyncio.Event()
    async with opened(database, Stuck()) as library:
        await library.uploads.read_now(await library.uploads.accept("dog.md", b"The dog barks.", "main", None))
        await reached.wait()
        assert await found(library, "barks") == ["dog.md"]


async def test_an_embedder_that_is_down_is_reported_and_caught_up_with(database, monkeypatch):
    monkeypatch.setattr(embedding, "QUERY_SECONDS", 0.5)
    embedder = Concepts()
    async with opened(database, embedder) as library, opened(database, embedder) as other:
        await stock(library)
        embedder.down = True
        await add(library, "new.md", "A dog and a cat.")
        assert [(fault.status, fault.detail) for fault in await library.embed()] == [
            ("failed", "The embedder is down.")
        ]
        assert await found(other, "sleeps") == ["cat.md"]
        embedder.down = False
        assert (await found(library, "and"))[0] == "new.md"
        assert await library.embed() == []
        assert await library.count(user=OPERATOR, collections=["main"]) == (4, 4)


async def test_embedding_goes_on_where_it_stopped(database):
    def interrupt(progress):
        if progress.done:
            task.cancel()

    async with opened(database) as library:
        await add(library, "a.md", sections("A dog.", 3 * backfill.BATCH))
    async with opened(database, Concepts()) as library:
        task = asyncio.create_task(library.embed(interrupt))
        await asyncio.wait([task])
    async with opened(database, embedder := Concepts()) as library:
        await library.embed()
    assert sum(part.startswith("S") for part in embedder.seen) == 2 * backfill.BATCH


@pytest.mark.parametrize("change", [{"name": "it's 100% :new"}, {"spare": 3}], ids=["name", "dimensions"])
async def test_another_model_s_vectors_are_ignored_and_replaced(database, change):
    async with opened(database, Concepts()) as library:
        await stock(library)
    async with opened(database, embedder := Concepts(**change)) as library:
        assert await found(library, "chó") == []
        assert await library.embed() == []
        assert sorted(embedder.seen) == sorted(PETS.values())
        assert (await found(library, "chó"))[0] == "dog.md"


async def test_the_filter_holds_when_the_nearest_are_all_forbidden(database, monkeypatch):
    for name in ("SAMPLE", "EXACT", "ALL_RANKED", "CANDIDATES"):
        monkeypatch.setattr(search, name, 4)
    async with opened(database, Concepts()) as library:
        await add(library, "cars.md", sections("A car.", 10))
        await add(library, "open.md", "A dog and a cat.")
        await add(library, "secret.md", sections("A dog.", 250), groups=["staff"])
        await add(library, "elsewhere.md", sections("A dog.", 50), collection="other")
        assert (await found(library, "chó", User()))[0] == "open.md"
        assert set(await found(library, "chó", User(), limit=100)) <= {"open.md", "cars.md"}


@pytest.mark.parametrize("each_database", ["postgres"], indirect=True)
async def test_postgresql_uses_its_index_and_does_without_when_it_comes_back_short(database):
    async with opened(database, embedder := Concepts()) as library:
        cars = await add(library, "cars.md", sections("A car.", 5))
        await add(library, "secret.md", "".join(f"# S\n\n{'dog ' * n}cat\n\n# T\n" for n in range(240)), groups=["x"])
    [vector] = await embedder.embed(["dog"])
    with database.transaction(write=False) as connection:
        connection.exec_driver_sql("SET LOCAL enable_sort = off; SET LOCAL hnsw.max_scan_tuples = 1")
        ids = sorted(passages.ids_of(connection, cars.id))
        assert sorted(Space("concepts", 4).nearest(connection, np.array(vector), IdSet(np.array(ids)), 5)) == ids
        scans = "SELECT pg_stat_get_xact_numscans(oid) FROM pg_class WHERE relname LIKE 'deskhand_hnsw%'"
        assert connection.scalar(sa.text(scans)) > 0


async def test_postgresql_without_pgvector_searches_by_keyword_and_names_the_fix(postgres):
    postgres.execute("CREATE ROLE plain LOGIN")
    postgres.execute("CREATE DATABASE plain OWNER plain")
    database = open_database(Settings(db_postgres_url=postgres.url("plain").replace("//postgres@", "//plain@")))
    try:
        async with opened(database) as library:
            await stock(library)
            await library.check()
            assert await found(library, "barks") == ["dog.md"]
        async with opened(database, embedder := Concepts()) as library:
            with pytest.raises(ConfigError, match=r"CREATE EXTENSION vector.*EMBEDDING_MODEL=none"):
                await library.check()
            assert "pgvector" in (await library.embed())[0].detail and not embedder.seen
            assert await found(library, "barks") == ["dog.md"]
    finally:
        database.close()


def test_pgvector_is_not_installed_again_where_that_is_refused(postgres):
    """As on Azure."""
    engine = sa.create_engine(postgres.new_database().replace("postgresql", "postgresql+psycopg"))
    with engine.begin() as connection:
        pgvector.install(connection)
        connection.exec_driver_sql("""
            CREATE FUNCTION deny() RETURNS event_trigger LANGUAGE plpgsql AS 'BEGIN RAISE insufficient_privilege; END';
            CREATE EVENT TRIGGER azure ON ddl_command_start WHEN TAG IN ('CREATE EXTENSION') EXECUTE FUNCTION deny()
        """)
        pgvector.install(connection)
        with pytest.raises(sa.exc.DBAPIError, match="insufficient_privilege"):
            connection.exec_driver_sql("CREATE EXTENSION IF NOT EXISTS vector")
    engine.dispose()

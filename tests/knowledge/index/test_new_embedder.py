"""Opening a store whose vectors were made by the embedding model of release 0.2, with today's real model."""

import asyncio

import pytest
import sqlalchemy as sa

from deskhand.core.user import OPERATOR
from deskhand.knowledge.index import backfill
from deskhand.knowledge.library import Library
from deskhand.models.embedded.embedder import LocalEmbedder
from tests.knowledge.helpers import Concepts, add, found, opened

pytestmark = [pytest.mark.anyio, pytest.mark.slow]

FILES = {
    "leave.md": "# Leave\n\nEvery employee has twenty days of paid holiday a year.",
    "parking.md": "# Parking\n\nBicycles are kept in the basement, behind gate XK42.",
    "wifi.md": "# Network\n\nGuests get the wireless password at reception.",
}


def former():
    """An embedder with the former model's name and size. Only the name tells its vectors from new ones."""
    return Concepts("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2", spare=381)


class Held(LocalEmbedder):
    """The real model, which is held before each batch of passages."""

    def __init__(self):
        super().__init__()
        self.waiting, self.resume = asyncio.Semaphore(0), asyncio.Semaphore(0)

    async def embed(self, texts, *, query=False):
        if not query:
            self.waiting.release()
            await self.resume.acquire()
        return await super().embed(texts, query=query)


def models_and_indexes(database):
    with database.transaction(write=False) as connection:
        models = set(connection.scalars(sa.text("SELECT model FROM deskhand_vectors")))
        indexes = sa.text("SELECT count(*) FROM pg_indexes WHERE indexname LIKE 'deskhand_hnsw%'")
        return models, connection.scalar(indexes) if database.postgres else len(models)


async def test_keywords_serve_until_the_vectors_are_made_again_in_the_background(database, monkeypatch):
    monkeypatch.setattr(backfill, "BATCH", 2)
    async with opened(database, former()) as library:
        for name, text in FILES.items():
            await add(library, name, text)
        await library.maintain()
    await LocalEmbedder().embed(["Fetch the model, which a search would not wait for."])
    async with opened(database, embedder := Held()) as library:
        await library.maintain()
        for embedded in 0, 2:
            await embedder.waiting.acquire()
            assert await library.count(user=OPERATOR, collections=["main"]) == (3, embedded)
            assert (await found(library, "paid holiday"))[0] == "leave.md"
            assert "leave.md" not in await found(library, "年假有多少天？")
            embedder.resume.release()
        assert await library.embed() == []
        for query, name in ("年假有多少天？", "leave.md"), ("Để xe đạp ở đâu?", "parking.md"), ("XK42", "parking.md"):
            assert (await found(library, query))[0] == name
    assert models_and_indexes(database) == ({embedder.name}, 1)


@pytest.mark.parametrize("each_database", ["postgres"], indirect=True)
async def test_the_former_index_stays_while_another_team_uses_it_or_a_backup_holds_the_table(database):
    async def embed(team, embedder, name=None):
        library = Library(database, embedder, team)
        try:
            await (add(library, name, FILES[name]) if name else library.embed())
        finally:
            await library.close()
        return models_and_indexes(database)

    await embed("one", former(), "leave.md")
    await embed("other", former(), "leave.md")
    assert await embed("one", Concepts()) == ({"concepts", former().name}, 2)
    with database.transaction(write=False) as backup:
        backup.exec_driver_sql("LOCK TABLE deskhand_vectors IN ACCESS SHARE MODE")
        assert await embed("other", Concepts()) == ({"concepts"}, 2)
    assert await embed("other", Concepts()) == ({"concepts"}, 1)

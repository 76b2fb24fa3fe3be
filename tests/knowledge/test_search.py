import pytest
import sqlalchemy as sa

from deskhand.knowledge.index import search
from deskhand.knowledge.index.embedding import Embedding
from deskhand.knowledge.index.search import Searcher
from deskhand.store.documents import passages
from deskhand.team import DEFAULT_NAME
from deskhand.user import OPERATOR, User
from tests.knowledge.helpers import Concepts, add, opened

pytestmark = pytest.mark.anyio


def sections(text, count):
    return "".join(f"# S{number}\n\n{text} {number}\n\n" for number in range(count))


@pytest.mark.parametrize("query", ["dog", "chó"], ids=["keywords", "vectors"])
@pytest.mark.parametrize("exact", [4, 4000])
async def test_a_search_keeps_to_one_document(database, monkeypatch, query, exact):
    for name in ("SAMPLE", "EXACT", "CANDIDATES"):
        monkeypatch.setattr(search, name, exact)
    async with opened(database, Concepts()) as library:
        await add(library, "dogs.md", sections("A dog.", 20))
        mixed = await add(library, "mixed.md", sections("A car.", 9) + "# Pets\n\nA dog and a cat.", groups=["staff"])
    searcher = Searcher(database, Embedding(Concepts()), DEFAULT_NAME)
    results = await searcher.search(query, OPERATOR, ["main"], 3, document=mixed.id)
    assert results[0].heading == "Pets" and {passage.source for passage in results} == {"mixed.md"}
    assert await searcher.search(query, User(), ["main"], 3, document=mixed.id) == []
    assert await searcher.search(query, OPERATOR, ["main"], 3, document="no such id") == []


async def test_the_readable_passages_with_all_the_terms_of_a_text_are_listed(database):
    texts = ["Log the hours in Tallybook™.", "Tallybook is down.", "The hours are long.", "報銷須經總經理簽核。"]
    async with opened(database) as library:
        for number, text in enumerate(texts):
            await add(library, f"{number}.md", text)
        await add(library, "secret.md", "Tallybook hours.", groups=["staff"])
    stored = dict(await database.read(lambda connection: connection.execute(sa.select(passages.c["id", "text"])).all()))
    searcher = Searcher(database, None, DEFAULT_NAME)
    for text, expected in [
        ("tallybook", texts[:2]),
        ("hours in Tallybook", texts[:1]),
        ("the", [texts[0], texts[2]]),
        ("经总", texts[3:]),
        ("總經", texts[3:]),
        ("Tallybook minutes", []),
        ("?", texts),
    ]:
        assert [stored[key] for key in await searcher.holding(text, User(), ["main"])] == expected
    assert await searcher.holding("tallybook", User(), ["other"]) == []

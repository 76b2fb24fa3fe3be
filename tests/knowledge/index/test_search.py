import pytest
import sqlalchemy as sa

from deskhand.config.team import DEFAULT_NAME
from deskhand.core.user import OPERATOR, User
from deskhand.knowledge.index import search
from deskhand.knowledge.index.copies import copies_last
from deskhand.knowledge.index.embedding import Embedding
from deskhand.knowledge.index.search import Searcher
from deskhand.knowledge.retriever import Passage
from deskhand.knowledge.sources.folder import Folder
from deskhand.store.tables.documents import passages
from tests.knowledge.helpers import Concepts, add, found, opened

pytestmark = pytest.mark.anyio


def sections(text, count):
    return "".join(f"# S{number}\n\n{text} {number}\n\n" for number in range(count))


@pytest.mark.parametrize("query", ["dog", "chó"], ids=["keywords", "vectors"])
@pytest.mark.parametrize("exact", [4, 4000])
async def test_a_search_keeps_to_one_document(database, monkeypatch, query, exact):
    for name in ("SAMPLE", "EXACT", "ALL_RANKED", "CANDIDATES"):
        monkeypatch.setattr(search, name, exact)
    async with opened(database, Concepts()) as library:
        await add(library, "dogs.md", sections("A dog.", 20))
        mixed = await add(library, "mixed.md", sections("A car.", 9) + "# Pets\n\nA dog and a cat.", groups=["staff"])
    searcher = Searcher(database, Embedding(Concepts()), DEFAULT_NAME)
    results, *_ = await searcher.search(query, OPERATOR, ["main"], 3, document=mixed.id)
    assert results[0].heading == "Pets" and {passage.source for passage in results} == {"mixed.md"}
    assert await searcher.search(query, User(), ["main"], 3, document=mixed.id) == ([], 0, 0, [])
    assert await searcher.search(query, OPERATOR, ["main"], 3, document="no such id") == ([], 0, 0, [])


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


async def test_a_file_is_found_by_its_name_and_by_its_new_name(database, tmp_path):
    folder = tmp_path / "branches"
    folder.mkdir()
    for number, name in enumerate(["Alder branch", "birch_branch", "CedarBranch"]):
        (folder / f"{name}.md").write_text(f"Phone extension: {4100 + number}.")
    async with opened(database) as library:
        await library.sync({"main": [Folder(path=folder)]})
        assert (await found(library, "birch branch phone"))[0] == "birch_branch.md"
        assert await found(library, "cedar") == ["CedarBranch.md"]
        (folder / "CedarBranch.md").rename(folder / "Rowan.md")
        await library.sync({"main": [Folder(path=folder)]})
        assert (await found(library, "cedar"), await found(library, "rowan")) == ([], ["Rowan.md"])


CLAUSE = "Refund requests go to the billing team. Refund requests need an order number"


async def test_copies_come_last_among_what_the_asker_may_read(database):
    async with opened(database) as library:
        await add(library, "secret.md", CLAUSE, groups=["staff"])
        for name in "abcdefgh":
            await add(library, f"{name}x.md", CLAUSE)
        await add(library, "policy.md", "Requests for a refund must arrive within 21 days of delivery, or be refused.")
        assert await found(library, "refund requests", User(), limit=3) == ["ax.md", "policy.md", "bx.md"]
        assert set(await found(library, "refund requests in cx and fx", User(), limit=2)) == {"cx.md", "fx.md"}


@pytest.mark.parametrize(
    ("endings", "kept"),
    [
        (["from Ann", "from Bob", "from Cy", "from Di"], 2),
        (["and 5 euros", "and 6 euros", "and -5 euros", "and 5 dollars"], 4),
        (["in five days", "in six days", "in ten days", "in nine days"], 4),
    ],
)
def test_near_copies_give_way_unless_they_differ_in_a_figure(endings, kept):
    texts = [*(f"{CLAUSE} {ending}." for ending in endings), "Something else."]
    ranked = [Passage(text=text, source="a.md", score=9 - number) for number, text in enumerate(texts)]
    results = copies_last(ranked, "refund", 5)
    assert [passage.text for passage in results] == [*texts[:kept], texts[-1], *texts[kept:-1]]
    assert [passage.score for passage in results] == sorted((passage.score for passage in results), reverse=True)


async def test_a_query_with_too_many_hits_keeps_its_rarest_terms(database, monkeypatch):
    monkeypatch.setattr("deskhand.knowledge.index.view.MOST_HITS", 1)
    async with opened(database) as library:
        for name, text in {"a.md": "Apples and quinces.", "b.md": "Apples.", "c.md": "Apples and pears."}.items():
            await add(library, name, text)
        assert await found(library, "apples quinces plums") == ["a.md"]
        assert len(await found(library, "apples")) == 3

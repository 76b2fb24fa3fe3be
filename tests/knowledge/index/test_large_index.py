"""What only a large index does, with its thresholds made small."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.user import OPERATOR, User
from deskhand.knowledge.index import loader, search, sketches
from deskhand.knowledge.index.keywords import best
from deskhand.knowledge.index.part_files import PartFiles
from deskhand.knowledge.index.parts import Part
from deskhand.store import passages, segments
from tests.knowledge.helpers import Concepts, add, found, opened

QUERIES = ["dog", "chó", "plate 7 car", "cat 12", "pets"]


@pytest.fixture
def small_shards(monkeypatch):
    monkeypatch.setattr(segments, "SEGMENT", 4)
    monkeypatch.setattr(passages, "BATCH", 4)
    monkeypatch.setattr(loader, "SHARD", 4)
    monkeypatch.setattr(loader, "UNTIDY", 1)


def sections(thing, count):
    return "".join(
        f"# Part {number}\n\nThe {thing} has plate {number}{' too' * number}.\n\n" for number in range(count)
    )


async def results(library):
    return [
        [
            (one.text, pytest.approx(one.score))
            for one in await library.search(query, user=user, collections=["main"], limit=5)
        ]
        for query in QUERIES
        for user in (OPERATOR, User())
    ]


@pytest.mark.anyio
async def test_files_give_the_database_s_results_through_changes_and_restarts(database, small_shards, monkeypatch):
    async def afresh():
        with monkeypatch.context() as patch:
            patch.setattr(loader, "UNTIDY", 100)
            patch.setattr("deskhand.knowledge.index.part_files.PartFiles.open", lambda *_: None)
            async with opened(database, Concepts()) as other:
                return await results(other)

    async with opened(database, Concepts()) as library:
        pets = await add(library, "pets.md", sections("dog", 14))
        cats = await add(library, "cats.md", sections("cat", 14), groups=["staff"])
        await add(library, "cars.md", sections("car", 14))
        assert await results(library) == await afresh()
        files = sorted(Path(".deskhand/index").glob("*/*.part"))
        assert len(files) == 3
        await add(library, "cars.md", sections("car", 13))
        await library.restrict(pets.id, ["staff"], {})
        assert await results(library) == await afresh()
        assert "pets.md" not in await found(library, "dog", User())
        await library.delete(cats.id, {})
        expected = await results(library)
        await library._searcher.loader.tidy()
        monkeypatch.setattr(loader, "STALE_SECONDS", -1)
        await library._searcher.loader.tidy()
        assert not any(cats.id.encode() in file.read_bytes() for file in files if file.exists())

    with monkeypatch.context() as patch:
        reads, read = [], Part.read
        patch.setattr(Part, "read", lambda *given, **named: reads.append(given) or read(*given, **named))
        async with opened(database, Concepts()) as library:
            assert (await results(library), reads) == (expected, [])


@pytest.mark.anyio
async def test_another_model_s_files_are_not_searched_and_are_replaced(database, small_shards):
    def made_by_the_former():
        return [b'"former"' in file.read_bytes() for file in Path(".deskhand/index").glob("*/*.part")]

    async with opened(database, Concepts("former")) as library:
        await add(library, "pets.md", sections("dog", 14))
        await library.maintain()
    assert made_by_the_former() == [True]
    async with opened(database, Concepts()) as library:
        assert await found(library, "chó") == []
        assert made_by_the_former() == [False]
        await library.embed()
        assert "pets.md" in await found(library, "chó")


@pytest.mark.anyio
async def test_a_process_that_never_searches_leaves_no_file_with_what_it_deleted(database, small_shards):
    async with opened(database, Concepts()) as library:
        await add(library, "pets.md", sections("dog", 15))
        cats = await add(library, "cats.md", sections("cat", 14))
        await results(library)
    pets_file, cats_file = sorted(Path(".deskhand/index").glob("*/*.part"))
    async with opened(database, Concepts()) as library:
        await library.delete(cats.id, {})
    assert (pets_file.exists(), cats_file.exists()) == (True, False)


DAMAGE = {
    "a block of zeros": lambda content: bytes(512) + content[512:],
    "a block of ones in the middle": lambda content: (
        content[: len(content) // 2].ljust(len(content) - 999, b"\xff") + content[-999:]
    ),
    "cut short": lambda content: content[:-20],
    "empty": lambda content: b"",
}


@pytest.mark.anyio
@pytest.mark.parametrize("damage", DAMAGE)
async def test_a_damaged_file_is_made_again_at_a_start_and_while_it_is_in_use(database, small_shards, damage):
    async with opened(database, Concepts()) as library:
        await add(library, "pets.md", sections("dog", 14))
        expected = await results(library)
        [file] = Path(".deskhand/index").glob("*/*.part")
        whole = file.read_bytes()
        file.write_bytes(DAMAGE[damage](whole))
        assert (await results(library), file.read_bytes()) == (expected, whole)
    file.write_bytes(DAMAGE[damage](whole))
    async with opened(database, Concepts()) as library:
        assert (await results(library), file.read_bytes()) == (expected, whole)


@pytest.mark.anyio
async def test_a_change_to_any_byte_of_a_file_is_noticed(database, small_shards):
    async with opened(database, Concepts()) as library:
        await add(library, "pets.md", sections("dog", 8))
        await results(library)
    [file] = Path(".deskhand/index").glob("*/*.part")
    files, whole = PartFiles(Path(".deskhand"), "deskhand", Concepts().name), file.read_bytes()
    assert files.open(0)
    for place in range(len(whole)):
        file.write_bytes(whole[:place] + bytes([whole[place] ^ 1 << place % 8]) + whole[place + 1 :])
        assert files.open(0) is None, place


@pytest.mark.anyio
async def test_an_index_that_cannot_be_written_stays_in_memory(database, small_shards, caplog):
    Path(".deskhand").mkdir(exist_ok=True)
    Path(".deskhand/index").write_text("In the way.")
    async with opened(database) as library:
        await add(library, "pets.md", sections("dog", 14))
        assert set(await found(library, "dog")) == {"pets.md"}
    assert "stays in memory" in caplog.text


@pytest.mark.anyio
async def test_what_is_closed_takes_no_place_on_a_shortlist(database, small_shards, monkeypatch):
    for module, names in (search, ["ALL_RANKED", "EXACT", "SHORTLIST", "CANDIDATES"]), (sketches, ["LEAST"]):
        for name in names:
            monkeypatch.setattr(module, name, 2)
    async with opened(database, Concepts()) as library:
        await add(library, "secret.md", sections("dog", 20), groups=["staff"])
        await add(library, "pet.md", "A dog and a dog and a cat.")
        await add(library, "cars.md", sections("car", 20))
        assert await found(library, "狗", User(), limit=1) == ["pet.md"]


@pytest.mark.parametrize("dimensions", [100, 384])
def test_sketches_find_the_nearest_vectors_though_all_lean_one_way(dimensions):
    random = np.random.default_rng(0)
    points = random.normal(size=(5020, 40)) @ random.normal(size=(40, dimensions)) + 10
    vectors = (points / np.linalg.norm(points, axis=1, keepdims=True)).astype(np.float32)
    made, among = sketches.Sketches.of(vectors[:5000]), np.arange(0, 5000, 2)
    hits = 0
    for query in vectors[5000:]:
        rows, estimates = made.near(query, among)
        nearest = among[np.argmax(vectors[among] @ query)]
        hits += nearest in rows[np.argsort(-estimates)[:30]]
        assert set(rows) <= set(among)
        assert estimates == pytest.approx(vectors[rows] @ query, abs=0.1)
    assert hits >= 18


@given(st.lists(st.integers(-1, 5), max_size=200), st.integers(1, 4))
def test_the_best_scores_are_those_that_sorting_gives(scores, count):
    expected = sorted((row for row, score in enumerate(scores) if score > 0), key=lambda row: -scores[row])
    assert best(np.array(scores, float), count).tolist() == expected[:count]

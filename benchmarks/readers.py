"""What it costs when each of 100,000 documents has its own readers: in searches, memory, loading and syncs.

    python -m benchmarks.readers [--size N] [--postgres URL] [--databases sqlite postgres]

Two databases hold the same documents, of one passage each, with the synthetic text and vectors of `benchmarks.scale`.
In one, a sync gives each document two lists of readers. The first is its own: three of 5,000 people, and one of 30
departments. The second is one of 20 lists of 5,000 addresses, as a mirrored group would be.

Each question is put to both databases in turn, so that other work on the machine slows both alike. Every search with
readers is by somebody new, so none finds its view cached. With no readers, everybody shares one cached view.
"""

import argparse
import asyncio
import gc
import tempfile
import time
import tracemalloc
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import sqlalchemy as sa

from benchmarks.databases import empty_database
from benchmarks.scale import PASSAGE_WORDS, Language, Vectors
from deskhand import Document
from deskhand.core.user import OPERATOR, User
from deskhand.knowledge.index import pgvector, terms
from deskhand.knowledge.ingest.parser import READER_VERSION, installation
from deskhand.knowledge.library import Library
from deskhand.knowledge.sources.function import FunctionSource
from deskhand.store import segments, vectors
from deskhand.store.database import in_batches
from deskhand.store.tables import documents as tables

PEOPLE, DEPARTMENTS, SITES, DIMENSIONS, QUESTIONS = 5000, 30, 20, 384, 100
ADDRESSES = [f"person{number}@example.com" for number in range(PEOPLE)]
ASKERS = {"A few": 0, "3%": 1, "10%": 3, "37%": 11, "90%": 27}
"""The share of the documents that each kind of person reads, and the number of departments that gives it."""


def source_of(size, sharing):
    """Each value of `sharing` gives every document other readers. With 0, they have none."""
    sites = [[*ADDRESSES, f"site {number} {sharing}"] for number in range(SITES)]
    owners = np.random.default_rng(sharing).integers(PEOPLE, size=(size, 3))

    async def pages():
        for number in range(size):
            own = [*(ADDRESSES[one] for one in owners[number]), f"department {number % DEPARTMENTS}"]
            readers = [own, sites[number % SITES]] if sharing else []
            yield Document(f"{number}.md", "This is never read.", version=1, readers=readers)

    return FunctionSource(source=pages)


def corpus(size):
    """Return each document's text, packed terms and vector."""
    language = Language()
    texts = [f"#{number:08x} {' '.join(language.draw(PASSAGE_WORDS))}" for number in range(size)]
    asked = language.random.choice(size, QUESTIONS * len(ASKERS))
    questions = [" ".join(texts[number].split()[:7] + language.draw(6)) for number in asked]
    return texts, list(map(terms.pack, texts)), asyncio.run(Vectors(DIMENSIONS).embed(texts)), questions


def fill(database, texts, packed, matrix):
    """Write the rows that a first sync would leave, which is far quicker than that sync."""
    alike = {"team": "deskhand", "collection": "main", "folder": source_of(0, 0).id, "format": ".md", "groups": ()}
    alike |= {"status": "indexed", "detail": "", "stamp": f"1:{installation()}", "digest": "", "size": 0}
    alike |= {"passages": 1, "reader": READER_VERSION}
    passage, vector = {"heading": "", "place": "", "position": 0}, {"model": Vectors.name, "dimensions": DIMENSIONS}
    stored = np.ndarray.tolist if database.postgres else np.ndarray.tobytes
    for some in in_batches(range(len(texts))):
        rows = {
            tables.documents: [{"id": str(n), "name": f"{n}.md", **alike} for n in some],
            tables.passages: [
                {"id": n + 1, "document_id": str(n), "text": texts[n], "terms": packed[n], **passage} for n in some
            ],
            tables.vectors: [{"passage_id": n + 1, "vector": stored(matrix[n]), **vector} for n in some],
        }
        with database.transaction(write=True) as connection:
            for table, its in rows.items():
                connection.execute(table.insert(), its)
            segments.touch(connection, [n + 1 for n in some])
    if database.postgres:
        with database.transaction(write=True) as connection:
            pgvector.install(connection)
            connection.exec_driver_sql("SET LOCAL maintenance_work_mem = '1GB'")
            vectors.space(Vectors.name, DIMENSIONS).create_index(connection)
            connection.exec_driver_sql("ANALYZE")


async def timed(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def costs(database, home, size, sharings):
    """Return the figures of one database, which is synced with each of these values of `sharing` in turn."""

    async def loaded():
        await (library := Library(database, None, home=home)).count(user=OPERATOR, collections=["main"])
        return library

    library = Library(database, None, home=home)
    syncs = [await timed(library.sync({"main": [source_of(size, sharing)]})) for sharing in sharings]
    first, again = await timed(loaded()), await timed(loaded())
    tracemalloc.start()
    library = await loaded()
    gc.collect()
    memory = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    columns = tables.documents.c.readers, *tables.reader_lists.c
    lengths = [sa.select(sa.func.sum(sa.func.length(column))) for column in columns]
    stored = await database.read(lambda connection: sum(connection.scalar(query) or 0 for query in lengths))
    return {
        "Sync, no change": f"{syncs[-1]:.0f} s",
        "Sync, all sharing changed": f"{syncs[-2]:.0f} s" if any(sharings) else "",
        "Build the index": f"{first:.1f} s",
        "Load it again": f"{again:.1f} s",
        "Its memory": f"{memory / 1e6:.0f} MB",
        "Readers stored": f"{stored / 1e6:.0f} MB",
    }


async def searches(databases, homes, embedder, questions):
    """Yield, for each kind of person, the times of the searches with no readers and with them."""
    libraries = [Library(database, embedder, home=home) for database, home in zip(databases, homes, strict=True)]
    for library in libraries:
        await library.search(questions[0], user=OPERATOR, collections=["main"], limit=5)
    random, asking = np.random.default_rng(0), zip(ADDRESSES, questions, strict=False)
    for kind, departments in ASKERS.items():
        seconds = []
        for _ in range(QUESTIONS):
            email, question = next(asking)
            groups = [f"department {one}" for one in random.choice(DEPARTMENTS, departments, replace=False)]
            asked = {"user": User(email=email, groups=groups), "collections": ["main"], "limit": 5}
            seconds.append([await timed(library.search(question, **asked)) for library in libraries])
        yield kind, np.array(seconds).T * 1000


async def measure(kind, databases, homes, size, questions):
    for name, database, home, sharings in zip(("None", "Own"), databases, homes, ([0], [1, 2, 2]), strict=True):
        figures = await costs(database, home / "keywords", size, sharings)
        print(f"{kind}, readers: {name}.", "; ".join(f"{key}: {value}" for key, value in figures.items()), flush=True)
    print("| Database | Search | Person reads | No readers, p50 / p95 | With readers | Ratio of p50 |")
    for search, embedder in ("keywords", None), ("vectors", Vectors(DIMENSIONS)):
        async for asker, times in searches(databases, [home / search for home in homes], embedder, questions):
            none, own = ("{:.1f} / {:.1f} ms".format(*np.percentile(one, [50, 95])) for one in times)
            ratio = np.median(times[1]) / np.median(times[0])
            print(f"| {kind} | {search} | {asker} | {none} | {own} | {ratio:.2f} |", flush=True)


def main(size, postgres, databases):
    *stored, questions = corpus(size)
    for kind in databases:
        with ExitStack() as stack:
            homes = [Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in range(2)]
            pair = [stack.enter_context(empty_database(kind, postgres)) for _ in homes]
            for database in pair:
                fill(database, *stored)
            asyncio.run(measure(kind, pair, homes, size, questions))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--postgres", metavar="URL")
    parser.add_argument("--databases", nargs="+", choices=["sqlite", "postgres"], default=["sqlite", "postgres"])
    main(**vars(parser.parse_args()))

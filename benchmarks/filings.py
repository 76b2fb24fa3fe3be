"""How often a search of annual reports finds the file and the page that answer an analyst's question.

    python -m benchmarks.filings FOLDER [--cache FILE] [--misses]

FOLDER holds `pdfs/` and `questions.jsonl` ({question, file, pages}). All the files go into one collection on SQLite,
and each question is searched for as it is written. A file's name begins with its company. The ranking's constants were
chosen on every second company in alphabetical order, starting with the first, and the rest are reported apart.
EMBEDDING_MODEL chooses the embedder, as it does for Deskhand; with `none`, only keywords are measured.
"""

import argparse
import asyncio
import os
import sqlite3
import statistics
from contextlib import closing
from pathlib import Path

import pypdfium2

from benchmarks.databases import empty_database
from benchmarks.retrieval import Cached, rows
from deskhand.config.settings import Settings
from deskhand.core.user import OPERATOR
from deskhand.knowledge.library import Library
from deskhand.knowledge.sources.folder import Folder
from deskhand.models.embeddings import load_embedder


def company(case):
    return case["file"].split("_")[0].upper()


def page_count(path):
    with closing(pypdfium2.PdfDocument(path)) as pdf:
        return len(pdf)


def cpu_seconds():
    """Return the processor time of this process and of its ended children, which include the readers of a sync."""
    return sum(os.times()[:4])


def stop_on_failure(documents):
    if failed := [f"{document.name}: {document.detail}" for document in documents if document.status == "failed"]:
        raise SystemExit("\n".join(failed))


async def index(library, folder):
    started = cpu_seconds()
    done = await library.sync({"main": [Folder(path=folder)]})
    stop_on_failure(done)
    passages, _ = await library.count(user=OPERATOR, collections=["main"])  # This loads the index into memory.
    seconds, pages = cpu_seconds() - started, sum(map(page_count, folder.glob("*.pdf")))
    print(f"{len(done)} files, {pages:,} pages, {passages:,} passages")
    print(f"Read and indexed at {pages / seconds:.1f} pages a CPU second\n", flush=True)


async def hits(library, case):
    """Return whether the right file is in the first 5 results, and a right page in the first 5 and the first 20."""
    few, many = [await library.search(case["question"], user=OPERATOR, collections=["main"], limit=n) for n in (5, 20)]
    pages = [any(one.source == case["file"] and one.page in case["pages"] for one in found) for found in (few, many)]
    return any(one.source == case["file"] for one in few), *pages


async def report(name, library, cases, misses):
    tuned = sorted(set(map(company, cases)))[::2]
    results = [(case, await hits(library, case)) for case in cases]
    for part, wanted in (("Used to choose constants", [True]), ("Kept apart", [False]), ("All", [True, False])):
        some = [found for case, found in results if (company(case) in tuned) in wanted]
        shares = " | ".join(f"{statistics.mean(column):.2f}" for column in zip(*some, strict=True))
        print(f"| {name} | {part} | {len(some)} | {shares} |", flush=True)
    misses += [f"{name}: {case['file']} {case['pages']}: {case['question']}" for case, found in results if not found[2]]


async def main(options):
    if not (options.folder / "questions.jsonl").is_file():
        raise SystemExit(f"{options.folder} holds no questions.jsonl.")
    cases, misses = rows(options.folder / "questions.jsonl"), []
    with empty_database("sqlite", None) as database, closing(sqlite3.connect(options.cache)) as store:
        library = Library(database, None)
        await index(library, options.folder / "pdfs")
        print("| Search | Companies | Questions | Right file in 5 | Right page in 5 | Right page in 20 |")
        print("|---|---|---|---|---|---|")
        await report("Keywords alone", library, cases, misses)
        if embedder := load_embedder(Settings.load()):
            library = Library(database, Cached(embedder, store))
            stop_on_failure(await library.embed())
            await report("With vectors", library, cases, misses)
    if options.misses:
        print("", *misses, sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cache", default=":memory:", metavar="FILE", help="keep embeddings here between runs")
    parser.add_argument("--misses", action="store_true", help="list the questions with no right page in 20")
    asyncio.run(main(parser.parse_args()))

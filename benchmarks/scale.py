"""Ingest time, search time and memory as the library grows, on SQLite and PostgreSQL.

    python -m benchmarks.scale [SIZE ...] [--postgres URL]

The text is synthetic: passages of 100 words, 50 to a Markdown file, drawn by Zipf's law from 200,000 words. A question
has six words of one passage and six drawn afresh, so that most hold words which nearly every passage has. The vectors
are synthetic too, and cost next to nothing: the times are Deskhand's and the database's, without any model's.
One file in twenty is open to all; the rest are restricted. Memory is the peak of the process that did all of it.
"""

import argparse
import asyncio
import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.databases import empty_database
from deskhand.core.user import OPERATOR, User
from deskhand.knowledge.library import Library
from deskhand.knowledge.sources.folder import Folder

WORDS, PASSAGE_WORDS, FILE_PASSAGES, OPEN_EVERY, QUESTIONS = 200_000, 100, 50, 20, 200


class Language:
    def __init__(self):
        self.random = np.random.default_rng(0)
        syllables = [consonant + vowel for consonant in "bdfgklmnprtv" for vowel in "aiou"]
        digits = (np.base_repr(rank, 36) for rank in range(WORDS))
        self.words = np.array(["".join(syllables[int(digit, 36)] for digit in number) for number in digits], object)
        self.odds = np.cumsum(1 / np.arange(1, WORDS + 1))

    def draw(self, count):
        return list(self.words[self.odds.searchsorted(self.random.random(count) * self.odds[-1])])


class Vectors:
    """A text that starts with `#N` lies near passage N, and a file's passages near one another."""

    name = "synthetic"

    def __init__(self, dimensions):
        self.basis = np.random.default_rng(0).normal(size=(48, dimensions)).astype(np.float32)

    async def embed(self, texts, *, query=False):
        made = np.array([self.point(text, query) @ self.basis for text in texts], np.float32)
        return made / np.linalg.norm(made, axis=1, keepdims=True)

    def point(self, text, query):
        number = int(text.split()[0].removeprefix("#"), 16)
        seeds = ([0, number // FILE_PASSAGES], [1, number], [2, number])
        file, passage, question = (np.random.default_rng(seed).normal(size=48) for seed in seeds)
        return file + passage + query * question


def write_corpus(root, size):
    """Return the folders, and the questions as (the passage's heading, words)."""
    language, questions = Language(), []
    asked = set(language.random.choice(size, min(size, QUESTIONS), replace=False).tolist())
    folders = [Folder(path=root / "open"), Folder(path=root / "staff", groups=["staff"])]
    for folder in folders:
        folder.path.mkdir()
    for file, first in enumerate(range(0, size, FILE_PASSAGES)):
        with (folders[file % OPEN_EVERY > 0].path / f"{file}.md").open("w") as out:
            for number in range(first, min(first + FILE_PASSAGES, size)):
                words = language.draw(PASSAGE_WORDS)
                out.write(f"# #{number:08x}\n\n#{number:08x} {' '.join(words)}.\n\n")
                if number in asked:
                    questions.append((number, " ".join(words[:6] + language.draw(6))))
    return folders, questions


async def search(library, user, number, words):
    """The number is padded differently from the heading's, so it reaches the vectors and matches no keyword."""
    started = time.perf_counter()
    found = await library.search(f"#{number:010x} {words}", user=user, collections=["main"], limit=5)
    return time.perf_counter() - started, any(passage.heading == f"#{number:08x}" for passage in found)


async def measure(database, size, dimensions):
    library, marks = Library(database, Vectors(dimensions)), {}
    with tempfile.TemporaryDirectory() as scratch:
        folders, questions = write_corpus(Path(scratch), size)
        started = time.perf_counter()
        done = await library.sync({"main": folders}, lambda step: marks.setdefault(step.name, time.perf_counter()))
        ended = time.perf_counter()
    if failed := [document.detail for document in done if document.status == "failed"]:
        raise SystemExit(failed[0])
    first, _ = await search(library, OPERATOR, *questions[0])
    figures = {
        "Passages": f"{sum(document.passages for document in done):,}",
        "Read and index": f"{marks['embedding'] - started:.1f} s",
        "Store vectors": f"{ended - marks['embedding']:.1f} s",
        "First search": f"{first:.1f} s",
    }
    for name, user in (("Search p50 / p95", OPERATOR), ("With 5% visible", User())):
        seconds = [(await search(library, user, *question))[0] for question in questions]
        figures[name] = "{:.0f} / {:.0f} ms".format(*np.percentile(seconds, [50, 95]) * 1000)
    hits = [(await search(library, OPERATOR, number, ""))[1] for number, _ in questions]
    figures["Found by vector alone"] = f"{np.mean(hits):.2f}"
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return figures | {"Peak memory": f"{peak:.0f} MB"}


def run(kind, size, options):
    with empty_database(kind, options.postgres) as database:
        return {"Database": kind} | asyncio.run(measure(database, size, options.dimensions))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sizes", nargs="*", type=int, default=[10_000, 100_000], metavar="SIZE")
    parser.add_argument("--dimensions", type=int, default=384)
    parser.add_argument("--databases", nargs="+", choices=["sqlite", "postgres"], default=["sqlite", "postgres"])
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database on; else one is started")
    options = parser.parse_args()
    for line, (kind, size) in enumerate((kind, size) for kind in options.databases for size in options.sizes):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh_process:
            figures = fresh_process.submit(run, kind, size, options).result()
        if line == 0:
            print(f"| {' | '.join(figures)} |\n|{'---|' * len(figures)}")
        print(f"| {' | '.join(figures.values())} |", flush=True)

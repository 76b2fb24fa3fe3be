"""Recall@5 of the default search, on SQLite and PostgreSQL.

    python -m benchmarks.retrieval DATA [--postgres URL] [--cache FILE] [--only NAME ...]

DATA holds xquad/{en,vi,zh}, stard/zh, mtrag/en and musique/en; a missing set is skipped. Each has `passages.jsonl`
({id, title, text}) and `questions.jsonl` ({question, passage_id or passage_ids}). Every passage becomes a Markdown
file, and is read, split and embedded as any other. Recall is the share of questions with a relevant file among the
sources of the first five passages. Where questions have several, the share of them found follows in brackets.
Some sets hold one passage under several ids, and any of those counts. Their second row, "by id", counts only the id
that the question names.
EMBEDDING_MODEL chooses the embedder, as it does for Deskhand.
"""

import argparse
import asyncio
import json
import sqlite3
import statistics
import tempfile
import unicodedata
from contextlib import closing
from pathlib import Path

import numpy as np

from benchmarks.databases import empty_database
from deskhand.config.settings import Settings
from deskhand.core.user import OPERATOR
from deskhand.knowledge.library import Library
from deskhand.knowledge.sources.folder import Folder
from deskhand.models.embeddings import load_embedder


def without_accents(text):
    letters = (letter for letter in unicodedata.normalize("NFD", text) if not unicodedata.combining(letter))
    return "".join(letters).replace("đ", "d").replace("Đ", "D")


MIXED = "xquad/en+xquad/vi+xquad/zh"
# The name, the passages, the questions, and how the questions are typed.
TASKS = [
    ("XQuAD en", "xquad/en", "xquad/en", str),
    ("XQuAD vi", "xquad/vi", "xquad/vi", str),
    ("XQuAD zh", "xquad/zh", "xquad/zh", str),
    ("XQuAD vi, typed without accents", "xquad/vi", "xquad/vi", without_accents),
    ("vi questions, English passages", "xquad/en", "xquad/vi", str),
    ("zh questions, English passages", "xquad/en", "xquad/zh", str),
    ("en questions, passages in three languages", MIXED, "xquad/en", str),
    ("vi questions, passages in three languages", MIXED, "xquad/vi", str),
    ("zh questions, passages in three languages", MIXED, "xquad/zh", str),
    ("STARD", "stard/zh", "stard/zh", str),
    ("MTRAG, last turn alone", "mtrag/en", "mtrag/en", str),
    ("MuSiQue", "musique/en", "musique/en", str),
]


class Cached:
    """An embedder that caches its vectors, for both databases and for later runs."""

    def __init__(self, embedder, store):
        self.embedder, self.name, self.store = embedder, embedder.name, store
        store.execute("CREATE TABLE IF NOT EXISTS vectors (key TEXT PRIMARY KEY, vector BLOB)")

    async def embed(self, texts, *, query=False):
        keys = [json.dumps([self.name, query, text]) for text in texts]
        if missing := {key: text for key, text in zip(keys, texts, strict=True) if not self.get(key)}:
            made = await self.embedder.embed(list(missing.values()), query=query)
            with self.store:
                self.store.executemany("INSERT INTO vectors VALUES (?, ?)", zip(missing, map(bytes, made), strict=True))
        return np.stack([np.frombuffer(self.get(key)[0], np.float32) for key in keys])

    def get(self, key):
        return self.store.execute("SELECT vector FROM vectors WHERE key = ?", [key]).fetchone()


def rows(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def passages(data, corpus):
    """If the name joins several translations with +, each article is taken from one of them in turn."""
    versions = [rows(data / part / "passages.jsonl") for part in corpus.split("+")]
    titles = {title: number for number, title in enumerate(dict.fromkeys(row["title"] for row in versions[0]))}
    return [row for turn, some in enumerate(versions) for row in some if titles[row["title"]] % len(versions) == turn]


def content(passage):
    return passage["title"], *passage["text"].split()


def write_files(data, corpus, folder):
    """Return each file's passage id."""
    folder.mkdir(parents=True)
    ids = {}
    for number, passage in enumerate(passages(data, corpus)):
        (folder / f"{number}.md").write_text(f"# {passage['title']}\n\n{passage['text']}", encoding="utf-8")
        ids[f"{number}.md"] = passage["id"]
    return ids


async def measure(library, data, tasks):
    with tempfile.TemporaryDirectory() as scratch:
        ids = {corpus: write_files(data, corpus, Path(scratch, corpus)) for corpus in sorted({t[1] for t in tasks})}
        done = await library.sync({corpus: [Folder(path=Path(scratch, corpus))] for corpus in ids})
    if failed := [f"{document.name}: {document.detail}" for document in done if document.status == "failed"]:
        raise SystemExit("\n".join(failed))
    recalls = {}
    for name, corpus, questions, typed in tasks:
        first = {}
        same = {row["id"]: first.setdefault(content(row), row["id"]) for row in passages(data, corpus)}
        shares, by_id = [], []
        for case in rows(data / questions / "questions.jsonl"):
            found = await library.search(typed(case["question"]), user=OPERATOR, collections=[corpus], limit=5)
            relevant = set(case.get("passage_ids") or [case["passage_id"]])
            sources = {ids[corpus][passage.source] for passage in found}
            by_id.append(len(relevant & sources) / len(relevant))
            shares.append(statistics.mean(same[key] in map(same.get, sources) for key in relevant))
        recalls[name] = shares
        if len(first) < len(same):
            recalls[f"{name}, by id"] = by_id
    return recalls


def summary(shares):
    some, each = statistics.mean(share > 0 for share in shares), statistics.mean(shares)
    return f"{some:.3f}" if some == each else f"{some:.3f} ({each:.3f})"


async def main(options):
    tasks = [task for task in TASKS if all((options.data / part).is_dir() for part in [*task[1].split("+"), task[2]])]
    if not tasks:
        raise SystemExit(f"{options.data} holds none of xquad/, stard/, mtrag/ and musique/.")
    tasks = [task for task in tasks if task[0].startswith(tuple(options.only))]
    results = {}
    with closing(sqlite3.connect(options.cache)) as store:
        embedder = load_embedder(Settings.load())
        for kind in options.databases:
            with empty_database(kind, options.postgres) as database:
                results[kind] = await measure(
                    Library(database, embedder and Cached(embedder, store)), options.data, tasks
                )
    print(f"| Recall@5 | Questions | {' | '.join(results)} |\n|---|---|{'---|' * len(results)}")
    for name in results[options.databases[0]]:
        figures = [recalls[name] for recalls in results.values()]
        print(f"| {name} | {len(figures[0])} | {' | '.join(map(summary, figures))} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--databases", nargs="+", choices=["sqlite", "postgres"], default=["sqlite", "postgres"])
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database on; else one is started")
    parser.add_argument("--cache", default=":memory:", metavar="FILE", help="keep embeddings here between runs")
    parser.add_argument("--only", nargs="+", default=[""], metavar="NAME", help="only the rows that start with these")
    asyncio.run(main(parser.parse_args()))

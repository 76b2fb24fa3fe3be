"""A server with a million passages: its searches, its memory and its start. Needs Linux, and 10 GB of disk.

    python -m benchmarks.million [--against COMMIT] [--keep FOLDER]

The text and vectors are those of `benchmarks.scale`, but files have 20 to 180 passages, and the rows are written
straight into SQLite. With --against, that commit's server searches the same database first.
"""

import argparse
import json
import re
import shutil
import sqlite3
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
from starlette.responses import JSONResponse

from benchmarks.scale import OPEN_EVERY, PASSAGE_WORDS, QUESTIONS, WORDS, Language
from deskhand.config.settings import Settings
from deskhand.knowledge.index import terms
from deskhand.knowledge.ingest.parser import READER_VERSION
from deskhand.models.embeddings import load_embedder
from deskhand.store.migrate import open_database
from deskhand.store.segments import SEGMENT
from tests.loopback import Replica, eventually
from tests.scripted import ScriptedModel

DIMENSIONS, TOPICS = 384, 48
TEAM = {"enforce_groups": True, "specialists": {"main": {"description": "Everything.", "documents": True}}}
BASIS = np.random.default_rng(0).normal(size=(TOPICS, DIMENSIONS)).astype(np.float32)


class Embedder(ScriptedModel):
    """A stand-in for an embedding service, which replies with each question's prepared vector."""

    async def _embed(self, request):
        rows = [self.vectors[text] for text in (await request.json())["input"]]
        data = [{"object": "embedding", "index": index, "embedding": row} for index, row in enumerate(rows)]
        return JSONResponse({"data": data, "model": "synthetic", "usage": {"prompt_tokens": 1, "total_tokens": 1}})


def unit(points):
    vectors = points.astype(np.float32) @ BASIS
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def fill(home, size, model):
    """Return the questions, each with its vector."""
    open_database(Settings(deskhand_home=home)).close()
    random, language, questions, first, file = np.random.default_rng(0), Language(), {}, 1, 0
    words = np.array([f"{word}ka" for word in language.words], object)  # With two syllables, each word is one term.
    hashes = np.array([np.frombuffer(terms.pack(word), terms.TERM)["hash"][0] for word in words])
    asked = set(random.choice(size, QUESTIONS, replace=False).tolist())

    def draw(*shape):
        return language.odds.searchsorted(random.random(shape) * language.odds[-1]).clip(max=WORDS - 1)

    with closing(sqlite3.connect(home / "deskhand.sqlite")) as database, database:
        database.execute("PRAGMA journal_mode = OFF")
        while count := min(int(random.integers(20, 181)), size + 1 - first):
            groups = "[]" if file % OPEN_EVERY == 0 else '["staff"]'
            database.execute(
                "INSERT INTO deskhand_documents (id, team, collection, folder, name, format, groups, status, detail, "
                "stamp, digest, size, passages, reader) "
                "VALUES (?, 'deskhand', 'main', '', ?, '', ?, 'indexed', '', '', '', 0, ?, ?)",
                [str(file), f"{file}.md", groups, count, READER_VERSION],
            )
            points, drawn, rows = (
                random.normal(size=TOPICS) + random.normal(size=(count, TOPICS)),
                draw(count, PASSAGE_WORDS),
                [],
            )
            for place, ranks in enumerate(drawn):
                distinct, counts = np.unique(hashes[ranks], return_counts=True)
                packed = np.empty(len(distinct), terms.TERM)
                packed["hash"], packed["count"] = distinct, counts
                rows.append(
                    (first + place, str(file), packed.tobytes(), "." * (place + 1), place, " ".join(words[ranks]))
                )
                if first + place - 1 in asked:
                    question = " ".join(words[[*ranks[:6], *draw(6)]])
                    questions[question] = unit(points[place] + random.normal(size=TOPICS)).tolist()
            database.executemany(
                "INSERT INTO deskhand_passages (id, document_id, terms, heading, place, position, text) "
                "VALUES (?, ?, ?, ?, '', ?, ?)",
                rows,
            )
            vectors = ((first + place, model, DIMENSIONS, one.tobytes()) for place, one in enumerate(unit(points)))
            database.executemany("INSERT INTO deskhand_vectors VALUES (?, ?, ?, ?)", vectors)
            first, file = first + count, file + 1
        database.executemany("INSERT INTO deskhand_segments VALUES (?, 'first')", zip(range(size // SEGMENT + 1)))
    return questions


def has_its_passage(question, found):
    """A question opens with the first six words of one passage."""
    return any(text.split()[:6] == question.split()[:6] for text in found)


def measure(folder, settings, questions):
    """Return the figures, and what each question found."""

    def search(question, **who):
        began, reply = time.perf_counter(), server.http.post("/search/vector", json={"query": question}, params=who)
        return time.perf_counter() - began, set(reply.raise_for_status().json()["documents"][0])

    with Replica(folder, **settings) as server:
        began = time.perf_counter()
        server.start()
        eventually(lambda: time.sleep(0.1) or server.http.get("/ready").is_success, 600)
        figures = {"Ready after": f"{time.perf_counter() - began:.1f} s"}
        for name, who in ("With 5% visible", {"user_id": "guest"}), ("Search p50 / p95", {}):
            seconds, found = zip(*(search(question, **who) for question in questions), strict=True)
            figures[name] = "{:.0f} / {:.0f} ms".format(*np.percentile(seconds, [50, 95]) * 1000)
        figures["Passage found"] = f"{np.mean(list(map(has_its_passage, questions, found))):.2f}"
        peak = re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]
        return figures | {"Peak memory": f"{int(peak) / 1024:.0f} MB"}, found


def main(size, against, keep, searches, kinds):
    with ExitStack() as stack:
        folder = keep or Path(stack.enter_context(tempfile.TemporaryDirectory()))
        model, hybrid = stack.enter_context(Embedder()), "openai-compatible:synthetic"
        if not (saved := folder / "questions.json").exists():
            name = load_embedder(Settings(embedding_model=hybrid, llm_base_url=model.url)).name
            saved.write_text(json.dumps(fill(folder / ".deskhand", size, name)))
        (folder / "team.yaml").write_text(json.dumps(TEAM))
        model.vectors = json.loads(saved.read_text())
        questions, starts, lines = list(model.vectors)[:searches], {"First start": {}, "Restart": {}}, 0
        if against:
            archive = subprocess.check_output(["git", "archive", against, "src"])
            subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
            starts = {against: {"PYTHONPATH": str(folder / "src")}} | starts
        for kind in kinds:
            settings, before = model.settings | {"EMBEDDING_MODEL": hybrid if kind == "hybrid" else "none"}, None
            shutil.rmtree(folder / ".deskhand/index", ignore_errors=True)
            for start, more in starts.items():
                figures, found = measure(
                    folder, settings | more, questions[:10] if start == "First start" else questions
                )
                before = before or found
                figures["Same first five"] = (
                    f"{np.mean([len(a & b) / len(a) for a, b in zip(before, found, strict=False)]):.3f}"
                )
                if not lines:
                    print(f"| Search | Server | {' | '.join(figures)} |\n|{'---|' * (len(figures) + 2)}")
                print(f"| {kind} | {start} | {' | '.join(figures.values())} |", flush=True)
                lines += 1


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--size", type=int, default=1_000_000)
    parser.add_argument("--against", metavar="COMMIT")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the database here between runs")
    parser.add_argument("--searches", type=int, default=100)
    parser.add_argument("--kinds", nargs="+", choices=["keywords", "hybrid"], default=["keywords", "hybrid"])
    main(**vars(parser.parse_args()))

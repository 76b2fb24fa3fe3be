"""What a cross-encoder would add to the search of the filings, and what it would cost.

    pip install safetensors "tokenizers<1" && python -m benchmarks.reranking FOLDER [--cache FILE]

FOLDER and FILE are those of `benchmarks.filings`. The model puts the first 30 results of each search in its own order.
"""

import argparse
import asyncio
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from benchmarks.databases import empty_database
from benchmarks.filings import index, report, stop_on_failure
from benchmarks.retrieval import Cached, rows
from deskhand.config.settings import Settings
from deskhand.knowledge.library import Library
from deskhand.models.embeddings import load_embedder

MODEL = "cross-encoder/ms-marco-MiniLM-L6-v2"
LAYERS, HEADS = 6, 12
CANDIDATES = 30


class CrossEncoder:
    """BERT in NumPy, which saves installing PyTorch for one trial."""

    def __init__(self):
        self.weights = load_file(hf_hub_download(MODEL, "model.safetensors"))
        self.tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
        self.tokenizer.enable_truncation(512)

    def linear(self, states, name):
        return states @ self.weights[f"{name}.weight"].T + self.weights[f"{name}.bias"]

    def normalised(self, states, name):
        standard = (states - states.mean(-1, keepdims=True)) / states.std(-1, keepdims=True)
        return standard * self.weights[f"{name}.LayerNorm.weight"] + self.weights[f"{name}.LayerNorm.bias"]

    def layer(self, states, name):
        parts = (self.linear(states, f"{name}.attention.self.{part}") for part in ("query", "key", "value"))
        query, key, value = (part.reshape(len(states), HEADS, -1).swapaxes(0, 1) for part in parts)
        scores = query @ key.swapaxes(1, 2) / query.shape[-1] ** 0.5
        shares = np.exp(scores - scores.max(-1, keepdims=True))
        attended = (shares @ value / shares.sum(-1, keepdims=True)).swapaxes(0, 1).reshape(states.shape)
        change = self.linear(attended, f"{name}.attention.output.dense")
        states = self.normalised(states + change, f"{name}.attention.output")
        wide = self.linear(states, f"{name}.intermediate.dense")
        gelu = 0.5 * wide * (1 + np.tanh(0.79788456 * wide * (1 + 0.044715 * wide * wide)))
        return self.normalised(states + self.linear(gelu, f"{name}.output.dense"), f"{name}.output")

    def score(self, query, text):
        pair = self.tokenizer.encode(query, text)
        inputs = {"word": pair.ids, "token_type": pair.type_ids, "position": range(len(pair.ids))}
        embedded = sum(self.weights[f"bert.embeddings.{kind}_embeddings.weight"][ids] for kind, ids in inputs.items())
        states = self.normalised(embedded, "bert.embeddings")
        for number in range(LAYERS):
            states = self.layer(states, f"bert.encoder.layer.{number}")
        return self.linear(np.tanh(self.linear(states[0], "bert.pooler.dense")), "classifier").item()


class Reranked:
    def __init__(self, library):
        self.library, self.model, self.results, self.seconds = library, CrossEncoder(), {}, 0

    async def search(self, query, *, limit, **scope):
        if query not in self.results:
            found = await self.library.search(query, limit=CANDIDATES, **scope)
            began = time.perf_counter()
            found.sort(key=lambda one: -self.model.score(query, f"{one.source}\n{one.heading}\n{one.text}"))
            self.results[query], self.seconds = found, self.seconds + time.perf_counter() - began
        return self.results[query][:limit]


async def main(options):
    cases = rows(options.folder / "questions.jsonl")
    with empty_database("sqlite", None) as database, closing(sqlite3.connect(options.cache)) as store:
        await index(Library(database, None), options.folder / "pdfs")
        embedder = load_embedder(Settings.load())
        library = Library(database, embedder and Cached(embedder, store))
        stop_on_failure(await library.embed())
        await report("As it is", library, cases, [])
        await report("Reranked", reranked := Reranked(library), cases, [])
    print(f"Reranking took {reranked.seconds / len(reranked.results):.1f} s a search")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cache", default=":memory:", metavar="FILE", help="keep embeddings here between runs")
    asyncio.run(main(parser.parse_args()))

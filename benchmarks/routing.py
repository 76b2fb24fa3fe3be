"""How many questions the router takes, and how many of those it gets right.

python -m benchmarks.routing DATA

DATA holds routing/{examples,cases}.jsonl (CLINC150, each domain a specialist) and xquad/{en,vi,zh}/questions.jsonl
(each article a specialist, with five articles left out of scope). The thresholds were chosen on every second question,
and the others are reported.
"""

import argparse
import asyncio
import random
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.grounding import lines
from deskhand.agents.router import Router
from deskhand.config.settings import Settings
from deskhand.models.embeddings import load_embedder

OUT = "out_of_scope"


class Remembering:
    """Each text is embedded once, however many routers ask."""

    def __init__(self) -> None:
        self._embedder, self._known = load_embedder(Settings()), {}

    async def embed(self, texts: list[str], *, query: bool) -> np.ndarray:
        if new := [text for text in texts if text not in self._known]:
            self._known.update(zip(new, await self._embedder.embed(new, query=query), strict=True))
        return np.array([self._known[text] for text in texts])


def by_label(rows: list[dict], most: int | None = None) -> dict[str, list[str]]:
    found = defaultdict(list)
    for row in random.Random(1).sample(rows, len(rows)):
        found[row["label"]].append(row["text"])
    return {label: texts[:most] for label, texts in found.items() if label != OUT}


def articles(folder: Path) -> list[dict]:
    titles = {passage["id"]: passage["title"] for passage in lines(folder / "passages.jsonl")}
    left_out = sorted(set(titles.values()))[::5]
    labelled = [(row["question"], titles[row["passage_id"]]) for row in lines(folder / "questions.jsonl")]
    return [{"text": text, "label": OUT if title in left_out else title} for text, title in labelled]


async def score(name: str, embedder: Remembering, examples: dict[str, list[str]], cases: list[dict]) -> None:
    await (router := Router(embedder, examples)).prepare()
    cases = cases[1::2]
    routed = [(case["label"], choice) for case in cases if (choice := await router.route(case["text"], examples))]
    taken = sum(label != OUT for label, _ in routed) / sum(case["label"] != OUT for case in cases)
    right = sum(label == choice for label, choice in routed)
    print(f"| {name} | {len(cases)} | {taken:.1%} | {right / max(len(routed), 1):.1%} ({right} of {len(routed)}) |")


async def main(data: Path) -> None:
    embedder, examples, cases = (
        Remembering(),
        *(lines(data / f"routing/{name}.jsonl") for name in ("examples", "cases")),
    )
    print("| | Questions | In scope and routed | Precision |\n|---|---|---|---|")
    for most in (150, 20, 5):
        await score(f"CLINC150, {most} examples a specialist", embedder, by_label(examples, most), cases)
    alone = [case if case["label"] == "banking" else case | {"label": OUT} for case in cases]
    await score("CLINC150, banking alone, 20 examples", embedder, {"banking": by_label(examples, 20)["banking"]}, alone)
    for language in ("en", "vi", "zh"):
        rows = articles(data / "xquad" / language)
        await score(f"XQuAD {language}, about 12 examples a specialist", embedder, by_label(rows[::2]), rows[1::2])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    asyncio.run(main(parser.parse_args().data))

"""How well like questions are grouped into gaps, and how often an approved answer reaches the right question.

python -m benchmarks.gaps DATA [--half examples]

DATA holds routing/ (CLINC150, in which each `intent` is one question), routing/banking77/ and xquad/.
"""

import argparse
import asyncio
from collections import Counter
from math import comb
from pathlib import Path

from benchmarks.grounding import lines
from deskhand.config.settings import Settings
from deskhand.knowledge.answers import LEAST_LIKENESS, MOST_SHOWN
from deskhand.knowledge.likeness import Fingerprint, Likeness, Questions, grouped
from deskhand.models.embeddings import load_embedder


def grouping(questions: list[Fingerprint], intents: list[str]) -> str:
    groups = grouped(questions)
    together = sum(comb(len(group), 2) for group in groups)
    rightly = sum(comb(count, 2) for group in groups for count in Counter(intents[at] for at in group).values())
    return f"{len(groups)} groups; {rightly / together:.0%} of the pairs in a group have one intent"


def answering(questions: list[Fingerprint], intents: list[str]) -> str:
    """The first question of every second intent has an approved answer."""
    approved = [intents.index(intent) for intent in list(dict.fromkeys(intents))[::2]]
    among, answered = Questions([questions[at] for at in approved]), {intents[at] for at in approved}
    found, strays = [], []
    for at, (question, intent) in enumerate(zip(questions, intents, strict=True)):
        shown = [intents[approved[place]] for place in among.like(question, LEAST_LIKENESS)[:MOST_SHOWN]]
        if intent not in answered:
            strays.append(bool(shown))
        elif at not in approved:
            found.append(intent in shown)
    return f"{sum(found) / len(found):.0%} are shown their answer; {sum(strays) / len(strays):.0%} of others see one"


async def translating(likeness: Likeness, data: Path, language: str) -> str:
    """Every English question has an approved answer, and is then asked in another language."""
    english, translated = [
        await likeness.describe([row["question"] for row in lines(data / "xquad" / one / "questions.jsonl")])
        for one in ("en", language)
    ]
    among = Questions(english)
    found = [at in among.like(question, LEAST_LIKENESS)[:MOST_SHOWN] for at, question in enumerate(translated)]
    return f"{sum(found) / len(found):.0%} of {len(found)} are shown the answer to their English version"


async def main(data: Path, half: str) -> None:
    for embedder in None, load_embedder(Settings()):
        likeness = Likeness(embedder)
        for name, folder, key in ("CLINC150", "routing", "intent"), ("Banking77", "routing/banking77", "label"):
            rows = [row for row in lines(data / folder / f"{half}.jsonl") if row["label"] != "out_of_scope"]
            questions, intents = await likeness.describe([row["text"] for row in rows]), [row[key] for row in rows]
            print(f"{name}, {'words and vectors' if embedder else 'words'}: {len(rows)} questions")
            print(f"  {grouping(questions, intents)}\n  {answering(questions, intents)}")
        for language in "vi", "zh":
            print(f"XQuAD {language}: {await translating(likeness, data, language)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--half", choices=["examples", "cases"], default="cases")
    asyncio.run(main(**vars(parser.parse_args())))

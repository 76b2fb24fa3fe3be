"""How often `speculate` guesses the right specialist.

    python -m benchmarks.guessing [DATA]

Each example question of the example teams is asked with itself left out of the examples, and again with no examples at
all. So are the bank's questions about its documents. DATA adds CLINC150, as for `benchmarks.routing`.
"""

import argparse
import asyncio
from pathlib import Path

import yaml

from benchmarks.databases import empty_database
from benchmarks.grounding import lines
from benchmarks.routing import OUT, by_label
from deskhand.agents.guess import Guesser
from deskhand.config.settings import Settings
from deskhand.config.team import Specialist, TeamConfig
from deskhand.config.team_file import read_team
from deskhand.core.user import OPERATOR
from deskhand.knowledge.library import Library
from deskhand.knowledge.likeness import Likeness
from deskhand.models.embeddings import load_embedder

HERE = Path(__file__).parent
LIKENESSES = Likeness(load_embedder(Settings())), Likeness(None)


async def tally(cases, specialists, library, likeness):
    guesses = []
    for question, right in cases:
        others = {
            name: one.model_copy(update={"examples": [text for text in one.examples if text != question]})
            for name, one in specialists.items()
        }
        await (guesser := Guesser(others, library, likeness)).prepare()
        guesses.append((await guesser.guess(question, OPERATOR, others), right))
    right, none = sum(guess == right for guess, right in guesses), sum(guess is None for guess, _ in guesses)
    return f"{right} / {len(cases) - right - none} / {none}"


async def show(title, cases, specialists, library=None):
    bare = {name: one.model_copy(update={"examples": []}) for name, one in specialists.items()}
    cells = [await tally(cases, team, library, likeness) for likeness in LIKENESSES for team in (specialists, bare)]
    print(f"| {title} | {' | '.join(cells)} |")


async def main(data):
    print("| Right / wrong / no guess | Examples | None | Examples, no vectors | Neither |\n|---|---|---|---|---|")
    for file in sorted(HERE.parent.glob("examples/*/team.yaml")):
        team = read_team(TeamConfig, file)
        with empty_database("sqlite") as database:
            await (library := Library(database, None)).sync(team.sources)
            cases = [(text, name) for name, one in team.specialists.items() for text in one.examples]
            await show(team.name, cases, team.specialists, library)
            if team.name == "bank":
                asked = yaml.safe_load((HERE / "bank_questions.yaml").read_bytes())
                await show(
                    "bank_questions.yaml", [(one["question"], "products") for one in asked], team.specialists, library
                )
    if data:
        examples = by_label(lines(data / "routing/examples.jsonl"), 5)
        team = {name: Specialist(description=name, examples=texts) for name, texts in examples.items()}
        cases = [(row["text"], row["label"]) for row in lines(data / "routing/cases.jsonl") if row["label"] != OUT]
        await show("CLINC150, five examples each", cases[:500], team)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, nargs="?")
    asyncio.run(main(parser.parse_args().data))

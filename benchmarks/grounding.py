"""The code part of the check, alone: what it catches, and what it flags wrongly.

python -m benchmarks.grounding DATA

DATA holds grounding/cases.jsonl (RAGTruth QA) and xquad/{en,vi,zh}/passages.jsonl.
"""

import argparse
import json
import random
import re
from pathlib import Path

from deskhand.agents import figures


def lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def flagged(answer: str, *sources: str) -> list[str]:
    known = figures.values("\n\n".join(sources))
    return [figure.text for figure in figures.claimed(answer) if not figure.among(known)]


def share(hits: list[bool]) -> str:
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.1%})"


def as_markers(answer: str) -> str:
    """This set's answers cite by writing "passage 2"."""
    return re.sub(r"passages? \d(?:(?:,| and|, and| &| or) \d\b)*", "[1]", answer, flags=re.IGNORECASE)


def changed(sentence: str, chance: random.Random) -> str | None:
    """One digit of one number becomes another."""
    if not (numbers := list(re.finditer(r"[0-9]+(?:[.,][0-9]+)*", sentence))):
        return None
    number = chance.choice(numbers)
    place = chance.choice([at for at in range(*number.span()) if sentence[at].isdigit()])
    digit = chance.choice([digit for digit in "123456789" if digit != sentence[place]])
    return sentence[:place] + digit + sentence[place + 1 :]


def main(data: Path, seed: int) -> None:
    cases = lines(data / "grounding/cases.jsonl")
    alarms = [
        (case["supported"], bool(flagged(as_markers(case["answer"]), case["question"], *case["evidence"])))
        for case in cases
    ]
    print(f"RAGTruth: caught {share([alarm for fine, alarm in alarms if not fine])},", end=" ")
    print(f"false alarms {share([alarm for fine, alarm in alarms if fine])}")
    for language in ("en", "vi", "zh"):
        chance, caught, false = random.Random(seed), [], []
        for passage in lines(data / f"xquad/{language}/passages.jsonl"):
            for sentence in re.split(r"(?<=[.!?]) +|(?<=[。！？])", passage["text"]):
                if wrong := changed(sentence, chance):
                    caught.append(bool(flagged(wrong, passage["text"])))
                    false.append(bool(flagged(sentence, passage["text"])))
        print(f"XQuAD {language}: caught {share(caught)}, false alarms {share(false)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    main(**vars(parser.parse_args()))

"""The check: what it catches, and what it flags wrongly. The configured model is the validator.

python -m benchmarks.grounding DATA [--sample 100]

DATA holds grounding/cases.jsonl (RAGTruth QA), or xquad/LANGUAGE/{passages,questions}.jsonl.
"""

import argparse
import asyncio
import json
import random
import re
import statistics
import time
from pathlib import Path

from benchmarks.figures import draft_of, fails, lines, with_markers
from deskhand.agents.agent import Agents
from deskhand.agents.context import Turn
from deskhand.agents.profiles.small.grading import straying
from deskhand.agents.state import Call, Round, State, Work
from deskhand.config.settings import Settings
from deskhand.config.team import TeamConfig
from deskhand.core.evidence import Evidence
from deskhand.core.text.sentences import sentences_in
from deskhand.core.user import OPERATOR
from deskhand.evals.trial import Unstored

CLOSING = {
    "en": "Let me know if you have other questions.",
    "vi": "Nếu bạn cần thêm thông tin, hãy cho tôi biết.",
    "zh": "如果还有其他问题，请随时告诉我。",
}

Alarms = list[tuple[bool, bool]]
"""For each answer: whether it is unsupported, and whether it was flagged."""


def after_search(question: str, passages: list[str]) -> tuple[State, Work]:
    """A turn whose specialist has found these passages."""
    state = State.asking(question, run_id="", thread_id="", user=OPERATOR)
    state.evidence = [Evidence(kind="document", text=text) for text in passages]
    search = Call(tool="search_vectordb", arguments={}, result="", evidence=list(range(1, len(passages) + 1)))
    work = Work(agent="documents", rounds=[Round(prompt=question, prefetched=[search])])
    state.work.rounds[0].calls = [Call(tool="handoff_to_documents", arguments={}, work=work)]
    return state, work


def from_xquad(folder: Path, count: int, chance: random.Random) -> list[dict]:
    """Each question twice: with the sentence that holds its answer, and with one from elsewhere in the article."""
    passages = {passage["id"]: passage for passage in lines(folder / "passages.jsonl")}
    cases = []
    for asked in chance.sample(lines(folder / "questions.jsonl"), count // 2):
        own = passages[asked["passage_id"]]
        others = [one["text"] for one in passages.values() if one["title"] == own["title"] and one is not own]
        true = next((one.text for one in sentences_in(own["text"]) if asked["answers"][0] in one.text), own["text"])
        in_words_alone = [one.text for text in others for one in sentences_in(text) if not re.search("[0-9]", one.text)]
        for supported, answer in ((True, true), (False, chance.choice(in_words_alone))):
            case = {"id": asked["id"], "question": asked["question"], "evidence": [own["text"]], "supported": supported}
            cases.append(case | {"answer": f"{answer} [1] {CLOSING[folder.name]}"})
    return cases


def scores(alarms: Alarms) -> tuple[float, float, float]:
    caught = [flagged for unsupported, flagged in alarms if unsupported]
    false = [flagged for unsupported, flagged in alarms if not unsupported]
    return statistics.fmean(caught), statistics.fmean(false), 2 * sum(caught) / (sum(caught) + sum(false) + len(caught))


def report(title: str, alarms: Alarms) -> None:
    """With 95% intervals, by bootstrap."""
    chance = random.Random(0)
    again = zip(*(scores(chance.choices(alarms, k=len(alarms))) for _ in range(1000)), strict=True)
    print(f"{title} ({sum(unsupported for unsupported, _ in alarms)} of {len(alarms)} unsupported):")
    for name, score, others in zip(("caught", "false alarms", "F1"), scores(alarms), again, strict=True):
        low, *_, high = statistics.quantiles(others, n=40)
        print(f"    {name} {score:.3f} ({low:.3f} to {high:.3f})", flush=True)


async def judged(agents: Agents, case: dict) -> dict:
    state, work = after_search(case["question"], case["evidence"])
    began = time.perf_counter()
    draft = await Turn(agents, state, Unstored(), drafts=False).checker.check(case["answer"], work)
    seconds, given = time.perf_counter() - began, (case["question"], case["evidence"], draft.text)
    unaided = bool(straying(draft_of(*given), "")) or fails(*given)
    return {**case, "seconds": seconds, "unaided": unaided, **draft.model_dump(mode="json")}


async def with_validator(cases: list[dict], details: Path | None) -> None:
    agents = Agents(TeamConfig(specialists={"documents": {"description": "Documents."}}), Settings.load(), None)
    earlier = json.loads(details.read_text(encoding="utf-8")) if details and details.exists() else []
    known, records = {(one["model"], one["question"], one["answer"]): one for one in earlier}, []
    await agents.prepare()
    for case in sorted(cases, key=lambda case: case["question"]):  # The server then reads each set of passages once.
        if (key := (model := agents.models["validator"].name, case["question"], case["answer"])) not in known:
            known[key] = await judged(agents, case) | {"model": model}
            if details:
                details.write_text(json.dumps([*known.values()], indent=1), encoding="utf-8")
        records.append(known[key])
    await agents.close()
    median = statistics.median(record["seconds"] for record in records)
    whole = [(not record["supported"], record["verdict"] != "PASS") for record in records]
    report(f"The whole check with {agents.models['validator'].name}, median {median:.0f} s", whole)
    unaided = [(not record["supported"], record["unaided"]) for record in records]
    report("The same cases with no model, if every straying sentence were refused", unaided)


def main(data: Path, seed: int, sample: int, tuning: bool, details: Path | None, xquad: str | None) -> None:
    if xquad:
        return asyncio.run(with_validator(from_xquad(data / "xquad" / xquad, sample, random.Random(seed)), details))
    cases = [case | {"answer": with_markers(case["answer"])} for case in lines(data / "grounding/cases.jsonl")]
    questions = sorted({case["question"] for case in cases})
    random.Random(1).shuffle(questions)
    held_out = questions[: len(questions) // 2]  # Thresholds and prompts were chosen on the others.
    pool = [case for case in cases if (case["question"] in held_out) != tuning]
    return asyncio.run(with_validator(random.Random(seed).sample(pool, sample), details))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sample", type=int, default=100, help="Ask the validator about so many answers.")
    parser.add_argument("--tuning", action="store_true", help="Sample the half that is not held out.")
    parser.add_argument("--details", type=Path, help="Keep each verdict in this JSON file, and resume from it.")
    parser.add_argument("--xquad", choices=list(CLOSING), help="Use XQuAD in this language instead of RAGTruth.")
    main(**vars(parser.parse_args()))

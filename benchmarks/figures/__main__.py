"""Measure the built-in rules alone, as if the validator agreed with everything and stated no sums.

python -m benchmarks.figures DATA

DATA holds the folders filings, grounding, analytics and xquad, which docs/how-it-works/benchmarks.md describes.
"""

import argparse
import random
import re
import statistics
import time
from decimal import Decimal
from pathlib import Path

from benchmarks.figures import draft_of, fails, lines, made_up, proofs, rows, share, with_markers
from deskhand.checks import BUILT_IN, figures

NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+)*")
RESULT = re.compile(
    r"(?:[=≈]|\\approx)[\s\\$(*-]*([0-9]+(?:[.,][0-9]+)*)(?![0-9.,]*[0-9])(?![^\n=]{0,12}?[-+*/×\\] ?[\\$(\d])"
)
"""Matches a figure after an equals sign that is not itself the start of a sum."""
UNITS = {
    "en": ["%", " years", " days", " months", " hours", " miles", " km", " metres", " feet"],
    "vi": ["%", " năm", " ngày", " tuần", " giờ", " dặm", " km", " mét", " đô la"],
    "zh": ["%", "天", "个月", "小时", "英里", "公里", "米", "英尺", "美元"],
}


def with_a_digit_changed(text: str, span: tuple[int, int], chance: random.Random) -> str:
    place = chance.choice([at for at in range(*span) if text[at].isdigit()])
    return text[:place] + chance.choice([digit for digit in "123456789" if digit != text[place]]) + text[place + 1 :]


def scaled(text: str, span: tuple[int, int], chance: random.Random) -> str:
    """Make the number in this span 5 to 30% larger or smaller, with the same number of decimal places."""
    value = Decimal(text[slice(*span)].replace(",", ""))
    new = (value * Decimal(1 + chance.choice([-1, 1]) * chance.uniform(0.05, 0.3))).quantize(value)
    return f"{text[: span[0]]}{new if new != value else value + 1:,}{text[span[1] :]}"


def filings(answers: list[dict], chance: random.Random) -> None:
    failed = [fails(case["question"], case["evidence"], case["answer"]) for case in answers]
    share("correct answers that fail", failed)
    passed = [case for case, flagged in zip(answers, failed, strict=True) if not flagged]
    for title, change in (("one digit of a result changed", with_a_digit_changed), ("a result scaled", scaled)):
        caught = [
            fails(case["question"], case["evidence"], change(case["answer"], chance.choice(results).span(1), chance))
            for case in passed
            if (results := list(RESULT.finditer(case["answer"])))
            for _ in range(5)
        ]
        share(f"caught, with {title}", caught)
    last = [
        fails(case["question"], case["evidence"], scaled(case["answer"], amounts[-1].span(1), chance))
        for case in passed
        if (amounts := list(re.finditer(r"((?<=\$)[0-9][0-9,]*(?:\.[0-9]+)?(?<!,)|[0-9]+\.[0-9]+)", case["answer"])))
    ]
    share("caught, with the answer's last amount scaled", last)


def xquad(passages: list[dict], units: list[str], chance: random.Random) -> None:
    """Measure the rule on figures alone, on XQuAD's sentences with a digit or a unit changed.

    The rule on copies would catch more, but not in a reworded answer. Each sentence is changed five times, since with
    one change the result moves by two points from seed to seed.
    """
    unit = re.compile(rf"(?<![0-9]{{4}})(?<=[0-9]) ?({'|'.join(one.strip() for one in units)})(?![a-zà-ỹ²]| ?[0-9])")
    true, other_figure, other_unit = [], [], []
    for passage in passages:
        text = re.sub(r"\[\d+\]", "", passage["text"])

        def flagged(sentence: str, text: str = text) -> bool:
            return bool(figures.check(draft_of("", [text], sentence)))

        for sentence in re.split(r"(?<=[.!?]) +|(?<=[。！？])", text):
            if numbers := list(NUMBER.finditer(sentence)):
                true.append(flagged(sentence))
                changed = (with_a_digit_changed(sentence, chance.choice(numbers).span(), chance) for _ in range(5))
                other_figure += map(flagged, changed)
            for found in [*unit.finditer(sentence)] * 5:
                other = chance.choice([one for one in units if one.strip() != found[1]])
                other_unit.append(flagged(sentence[: found.start()] + other + sentence[found.end() :]))
    share("false alarms", true)
    share("caught, with a digit changed", other_figure)
    share("caught, with a unit changed", other_unit)
    share("caught, of both", other_figure + other_unit)


def timing(answers: list[dict]) -> None:
    """Time the rules on real answers, with their own pages padded by others. No run's evidence is already cached."""
    cases = sorted(answers, key=lambda case: -len(NUMBER.findall(case["answer"])))
    pages = list(dict.fromkeys(page for case in cases for page in case["evidence"]))
    for draft_size, evidence_size in ((1_000, 5_000), (4_000, 100_000), (16_000, 400_000)):
        seconds = []
        for run in range(9):
            text = "\n\n".join(case["answer"] for case in cases[run:])[:draft_size]
            own = [page for case in cases[run : run + draft_size // 1000] for page in case["evidence"]]
            joined = "\n\n".join([*dict.fromkeys(own), *pages * 3])[:evidence_size]
            evidence = [f"{joined[at : at + 5000]} {'x' * run}" for at in range(0, len(joined), 5000)]
            began = time.process_time()
            [rule(draft_of(cases[run]["question"], evidence, text)) for rule in BUILT_IN]
            seconds.append(time.process_time() - began)
        median, most = statistics.median(seconds) * 1000, max(seconds) * 1000
        print(f"    {draft_size:,} characters on {evidence_size:,}: median {median:.0f} ms, at most {most:.0f} ms")


def labelled(cases: list[dict]) -> None:
    flagged = [(case["supported"], fails(case["question"], case["evidence"], case["answer"])) for case in cases]
    share("false alarms", [alarm for supported, alarm in flagged if supported])
    share("caught", [alarm for supported, alarm in flagged if not supported])


def main(data: Path, seed: int, label: bool) -> None:
    every_answer = lines(data / "filings/answers.jsonl")
    answers = [case for case in every_answer if case["correct"]]
    grounding = {
        "RAGTruth": [case | {"answer": with_markers(case["answer"])} for case in lines(data / "grounding/cases.jsonl")],
        "ViHallu": lines(data / "grounding/vihallu.jsonl"),
        "MTRAG": lines(data / "grounding/mtrag_cases.jsonl"),
    }
    right = {name: [case for case in cases if case["supported"]] for name, cases in grounding.items()}
    print("Proofs")
    proofs.measure({"filings": answers, **right}, label)
    if label:
        return
    for language in made_up.SENTENCES:
        print(f"Made-up figures on whole statements, {language}")
        made_up.measure(every_answer, language, random.Random(seed))
    chance = random.Random(seed)
    print("Rows of annual reports")
    rows.measure(rows.passages(data / "filings/pdfs", chance), chance)
    print("Rows of query results")
    rows.measure(rows.query_results(data / "analytics/va-education-recipients-fy09.csv", chance), chance)
    print("Filings")
    filings(answers, random.Random(seed))
    for name, cases in grounding.items():
        print(name)
        labelled(cases)
    for language, units in UNITS.items():
        print(f"XQuAD {language}")
        xquad(lines(data / f"xquad/{language}/passages.jsonl"), units, random.Random(seed))
    print("CPU time of all the rules")
    timing(answers)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--label", action="store_true", help="Only print the sampled proofs that have no label yet.")
    main(**vars(parser.parse_args()))

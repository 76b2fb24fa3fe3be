"""Does the configured model answer from the newer of two documents, and only if that one has the answer?

python -m benchmarks.old_and_new [--tuning]
"""

import argparse
import asyncio
import os
import re
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from deskhand import Specialist, Team

DATES = {"old": "Last updated 9 February 2023.", "new": "Effective 1 May 2026."}


async def main(tuning: bool) -> None:
    cases = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_text("utf-8"))["tuning" if tuning else "held_out"]
    counts = Counter[tuple[bool, str]]()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["DESKHAND_HOME"] = scratch
        for number, case in enumerate(cases):
            (folder := Path(scratch, str(number))).mkdir()
            for name, dated in DATES.items():
                page = (
                    f"---\ntitle: {'Handbook' if name == 'old' else 'Notice'}\n---\n# About\n\n{dated}\n\n# Rules\n\n"
                )
                (folder / f"{'handbook' if name == 'old' else 'notice'}.md").write_text(page + case[name], "utf-8")
            specialists = {"policies": Specialist(description="Company policies.", documents=str(folder))}
            async with Team(name=f"case{number}", specialists=specialists) as team:
                run = await team.ask(case["question"])
            first = re.sub(r"\[\d+\]|20\d\d", "", run.answer.splitlines()[0]).lower()
            is_right = bool(re.search(case["right"], first) and not re.search(case["wrong"], first))
            facts = {"cases": True, "right": is_right, "cites both": len({one.document_id for one in run.sources}) > 1}
            counts.update((case["differ"], name) for name, holds in facts.items() if holds)
            print(is_right, run.verdict, repr(run.answer), flush=True)
    print("| The new document | Cases | Right | Cites both |\n|---|---|---|---|")
    for differ, title in (True, "Changes the answer"), (False, "Does not"):
        print(f"| {title} |", *(f"{counts[differ, name]} |" for name in ("cases", "right", "cites both")))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tuning", action="store_true", help="Use the cases on which the threshold was chosen.")
    asyncio.run(main(**vars(parser.parse_args())))

"""Ask the model-labelled questions about examples/bank, with the configured model, and score the answers.

python -m benchmarks.bank
"""

import argparse
import asyncio
import os
import statistics
import tempfile
from pathlib import Path

import yaml

from deskhand import Run, Team
from deskhand.agents import figures, markers
from deskhand.settings import Settings
from deskhand.team_file import find_team

HERE = Path(__file__).parent


def states(answer: str, fact: str) -> bool:
    wanted = figures.claimed(fact)
    return all(figure.among(figures.values(markers.strip(answer))) for figure in wanted) if wanted else fact in answer


def is_right(case: dict, run: Run) -> bool:
    if "facts" not in case:
        return run.outcome != "answered" or run.verdict in ("FAIL", "AMBIGUOUS")
    cited = any(case["source"] in source.location for source in run.sources)
    return cited and all(states(run.answer, fact) for fact in case["facts"])


async def main(cases: list[dict]) -> None:
    results = []
    async with find_team(Team, Settings.load(), docs=HERE.parent / "examples/bank/docs") as team:
        for case in cases:
            run = await team.ask(case["question"], thread_id=case.get("thread"))
            results.append((case, run, is_right(case, run)))
            print(f"{'right' if results[-1][2] else 'WRONG'} {run.verdict} {run.time_response:.0f} s  {run.question}")
            for step in run.steps:
                if step.grade and step.tool:
                    print(f"      {step.at:5.1f} {step.grade} {step.content}")
            print(f"      = {run.answer!r} {[source.location for source in run.sources]}", flush=True)
    answerable = [(run, right) for case, run, right in results if "facts" in case]
    others = [right for case, _, right in results if "facts" not in case]
    passed = sum(right and run.verdict == "PASS" for run, right in answerable)
    print(
        f"\nRight, and citing the right file: {sum(r for _, r in answerable)} of {len(answerable)} ({passed} with PASS)"
    )
    print(f"Unanswerable, yet answered with no warning: {others.count(False)} of {len(others)}")
    seconds = [run.time_response for _, run, _ in results]
    print(f"Seconds a turn: median {statistics.median(seconds):.0f}, longest {max(seconds):.0f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="?", type=Path, default=HERE / "bank_questions.yaml")
    with tempfile.TemporaryDirectory() as os.environ["DESKHAND_HOME"]:
        asyncio.run(main(yaml.safe_load(parser.parse_args().cases.read_bytes())))

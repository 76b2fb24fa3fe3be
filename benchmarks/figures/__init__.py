"""Benchmarks of the checks that code makes. Start with `__main__.py`; this module has the helpers that they share."""

import json
import re
import statistics
from pathlib import Path

from deskhand.checks import BUILT_IN
from deskhand.checks.base import Draft
from deskhand.core.evidence import Evidence
from deskhand.core.text import markers


def lines(path: Path) -> list[dict]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def with_markers(answer: str) -> str:
    """Rewrite RAGTruth's citations, such as "passage 2", as markers."""

    def marked(found: re.Match[str]) -> str:
        return "".join(f"[{number}]" for number in re.findall(r"\d", found[0]))

    return re.sub(r"passages? \d(?:(?:,| and|, and| &| or) \d\b)*", marked, answer, flags=re.IGNORECASE)


def draft_of(question: str, evidence: list[str], answer: str) -> Draft:
    items = [Evidence(kind="document", text=text) for text in evidence]
    return Draft(markers.normalise(answer, len(items)), question, items)


def fails(question: str, evidence: list[str], answer: str) -> bool:
    return any(rule(draft_of(question, evidence, answer)) for rule in BUILT_IN)


def share(title: str, outcomes: list[bool]) -> None:
    print(f"    {title}: {sum(outcomes)} of {len(outcomes)}, {statistics.fmean(outcomes):.1%}", flush=True)

"""The report of an evaluation: its results, their summary, and what has changed since an earlier report."""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from typing import Literal, Self, get_args

from pydantic import BaseModel, Field, ValidationError, computed_field

from deskhand.core.errors import InputError
from deskhand.core.events import Verdict
from deskhand.evals.scoring import Aspect, CaseResult

ASPECTS: dict[Aspect, str] = {
    "specialists": "Routing",
    "facts": "Facts",
    "sources": "Citations",
    "refusal": "Refusals",
    "approval": "Approvals",
}


class Rate(BaseModel):
    count: int
    of: int

    @classmethod
    def among(cls, outcomes: Iterable[bool]) -> Self:
        counted = Counter(outcomes)
        return cls(count=counted[True], of=counted.total())

    def __str__(self) -> str:
        return f"{self.count / self.of:.1%} ({self.count} of {self.of})" if self.of else ""


class Summary(BaseModel):
    rates: dict[str, Rate]
    median_seconds: float
    p95_seconds: float
    model_calls: int
    input_tokens: int
    output_tokens: int
    cost: float | None

    @property
    def lines(self) -> dict[str, str]:
        return {name: str(rate) for name, rate in self.rates.items()} | {
            "Seconds a turn": f"median {self.median_seconds:.1f}, p95 {self.p95_seconds:.1f}",
            "Model calls": f"{self.model_calls:,}",
            "Tokens": f"{self.input_tokens:,} in, {self.output_tokens:,} out",
            "Cost": "no price known" if self.cost is None else f"${self.cost:.4f}",
        }


class Report(BaseModel):
    version: Literal[1] = 1
    team: str
    models: list[str]
    created_at: datetime = Field(default_factory=lambda: datetime.now(UTC))
    results: list[CaseResult] = Field(min_length=1)

    @classmethod
    def read(cls, file: Path) -> Self:
        try:
            return cls.model_validate_json(file.read_bytes())
        except OSError as error:
            raise InputError(f"Cannot read the earlier report {file}: {error.strerror}.") from None
        except ValidationError:
            raise InputError(f"{file} is not a report. Give the .json file that `deskhand eval` wrote.") from None

    @property
    def accuracy(self) -> Rate:
        return Rate.among(result.right for result in self.results if result.right is not None)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def summary(self) -> Summary:
        runs = [result.run for result in self.results]
        rates = {"Accuracy": self.accuracy}
        for aspect, name in ASPECTS.items():
            rates[name] = Rate.among(not result.faults[aspect] for result in self.results if aspect in result.faults)
        for verdict in get_args(Verdict):
            rates[verdict] = Rate.among(run.verdict == verdict for run in runs if run.verdict)
        trusted = [result.faults for result in self.results if result.run.verdict == "PASS"]
        rates["PASS, yet wrong"] = Rate.among(
            bool(faults.get("facts") or faults.get("refusal")) for faults in trusted if {"facts", "refusal"} & {*faults}
        )
        rates["Failed runs"] = Rate.among(run.status == "failed" for run in runs)
        seconds = sorted(run.time_response for run in runs)
        costs = [run.usage.cost for run in runs if run.usage.cost is not None]
        return Summary(
            rates=rates,
            median_seconds=median(seconds),
            p95_seconds=seconds[math.ceil(0.95 * len(seconds)) - 1],
            model_calls=sum(run.usage.model_calls for run in runs),
            input_tokens=sum(run.usage.input_tokens for run in runs),
            output_tokens=sum(run.usage.output_tokens for run in runs),
            cost=sum(costs) if costs else None,
        )


def table(report: Report, earlier: Report | None) -> list[list[str]]:
    """Return the summary as rows. Each has a name, its figure, and its figure in the earlier report if there is one."""
    columns = [each.summary.lines for each in (report, earlier) if each]
    rows = [[name, *(column[name] for column in columns)] for name in columns[0]]
    return [*([["", "Now", "Before"]] if earlier else []), *(row for row in rows if any(row[1:]))]


@dataclass
class Changes:
    better: list[CaseResult]
    worse: list[CaseResult]
    added: int
    removed: int

    @classmethod
    def between(cls, earlier: Report, report: Report) -> Self:
        then, now = _by_identity(earlier), _by_identity(report)
        pairs = [(then[key].right, result) for key, result in now.items() if key in then]
        return cls(
            better=[result for was, result in pairs if was is False and result.right],
            worse=[result for was, result in pairs if was and result.right is False],
            added=len(now) - len(pairs),
            removed=len(then) - len(pairs),
        )

    def __str__(self) -> str:
        return f"{len(self.better)} better, {len(self.worse)} worse, {self.added} new, {self.removed} gone"


def _by_identity(report: Report) -> dict[tuple[str, int], CaseResult]:
    """Key each result by what was asked and by whom, so that cases still match after reordering or new expectations."""
    seen, found = Counter[str](), {}
    for result in report.results:
        asked = result.case.model_dump_json(
            include={"question", "history", "thread", "user", "groups", "email", "admin"}
        )
        seen[asked] += 1
        found[asked, seen[asked]] = result
    return found

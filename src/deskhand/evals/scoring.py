"""Score a run against its case. No model takes part, so the same run always gets the same score."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from typing import Literal

from pydantic import BaseModel, computed_field

from deskhand.core.events import Run, Source
from deskhand.core.text import figures, markers
from deskhand.evals.cases import Case

Aspect = Literal["run", "specialists", "facts", "sources", "refusal", "approval", "writes"]

_SPACED = "0-9a-zà-ỹ"
"""The letters of scripts that put spaces between words."""


class CaseResult(BaseModel):
    number: int
    case: Case
    run: Run
    faults: dict[Aspect, str]
    """For each aspect that was tested, what was wrong with it, or "" if it was right."""
    not_run: list[str] = []
    """The tools and external agents that the model called, but that were not run because they may write."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def right(self) -> bool | None:
        """Whether the run met every expectation, or None if nothing was tested."""
        return not any(self.faults.values()) if self.faults else None

    @property
    def reasons(self) -> str:
        return self.faults.get("run") or " ".join(filter(None, self.faults.values()))


def score(case: Case, run: Run, not_run: Collection[str] = ()) -> dict[Aspect, str]:
    """Return the fault in each aspect that the case tests, or "" where there is none.

    If `not_run` names any tools, the answer is not the one that a user would get, so that is a fault too, unless only
    the routing is tested.
    """
    faults: dict[Aspect, str] = {}
    if case.specialists is not None:
        faults["specialists"] = _differ("Handed to", run.specialists, case.specialists)
    if case.facts:
        faults["facts"] = _lacks("Does not state", [fact for fact in case.facts if not states(run.answer, fact)])
    if case.sources:
        faults["sources"] = _lacks("Does not cite", [name for name in case.sources if not _cites(run.sources, name)])
    if case.refusal is not None:
        met = run.status == "completed" and (run.outcome != "answered") == case.refusal
        faults["refusal"] = "" if met else "Did not decline." if case.refusal else "Did not answer."
    if case.approval is not None or (run.approvals and case.expects):
        asked = [approval.tool for approval in run.approvals]
        faults["approval"] = _differ("Asked approval for", asked, case.approval or [])
    if not_run and faults.keys() - {"specialists"}:
        faults["writes"] = f"Called {_listed(not_run)}, which may write and so was not run."
    if run.status == "failed":
        return dict.fromkeys(faults, "The run failed.") | {"run": f"The run failed: {run.detail}"}
    return faults


def states(answer: str, fact: str) -> bool:
    """Return whether the answer has the fact's figures, by value, and its words. `A OR B` is met by either."""
    answer = markers.strip(answer)
    return any(_states(answer, wording) for wording in fact.split(" OR "))


def _states(answer: str, fact: str) -> bool:
    stated, wanted, rest = figures.claimed(answer), figures.claimed(fact), _fold(fact)
    if not wanted:
        return _contains(answer, fact)
    for figure in sorted(wanted, key=lambda figure: -len(figure.text)):
        values = {min(figure.values)} if figure.is_percent else figure.values  # 2 years is not 2%.
        if figure.dates:
            same = [one for one in stated if any(date.includes(own) for date in figure.dates for own in one.dates)]
        else:
            same = [one for one in stated if one.values & values]
        if not same:
            return False
        has_no_words = not figure.units and figure.kind != "name"
        if figure.is_percent or any(one.units & figure.units for one in same) or has_no_words:
            rest = rest.replace(_fold(figure.text), " ")  # Otherwise its unit is left, to be looked for as a word.
    return all(_contains(re.sub("[0-9]", " ", answer), word) for word in re.findall(r"[^\W\d]+", rest))


def _cites(sources: list[Source], name: str) -> bool:
    return any(_contains(text, name, joiners="_-") for source in sources for text in (source.location, source.title))


def _contains(text: str, phrase: str, joiners: str = "") -> bool:
    """Return whether the text contains the phrase as whole words. "not" does not contain "no"."""
    phrase, letter = _fold(phrase), f"[{_SPACED}{joiners}]"
    before = f"(?<!{letter})" if re.match(letter, phrase) else ""
    after = f"(?!{letter})" if re.match(letter, phrase[-1:]) else ""
    return bool(phrase and re.search(before + re.escape(phrase) + after, _fold(text)))


def _fold(text: str) -> str:
    """Normalize text, so that case, spacing, the shape of an apostrophe and Markdown's emphasis make no difference."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("*", "").split())


def _lacks(verb: str, missing: list[str]) -> str:
    return f"{verb} {_listed(missing)}." if missing else ""


def _differ(verb: str, found: list[str], expected: list[str]) -> str:
    return "" if set(found) == set(expected) else f"{verb} {_listed(found)}; expected {_listed(expected)}."


def _listed(names: Iterable[str]) -> str:
    return ", ".join(f"“{name}”" for name in dict.fromkeys(names)) or "none"

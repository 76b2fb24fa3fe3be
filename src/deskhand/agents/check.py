"""Grade a draft. To pass, it must satisfy the built-in checks, the team's own checks and the validator.

Code that reads the whole text runs off the event loop.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

from pydantic import ValidationError

from deskhand.access import links
from deskhand.agents import partial, prompts, reports
from deskhand.agents.budget import BudgetSpent
from deskhand.agents.journal import Journal
from deskhand.agents.profiles.base import Grade
from deskhand.agents.sight import Sight
from deskhand.agents.state import SUPERVISOR, VALIDATOR, Call, GradedDraft, State, Work
from deskhand.checks import BUILT_IN, FINAL, Findings, actions, addresses, one_at_a_time, run_checks, run_rules
from deskhand.checks.base import Draft
from deskhand.checks.figures import proofs_of
from deskhand.config.team import TeamConfig
from deskhand.core.errors import ModelError
from deskhand.core.events import Proof
from deskhand.core.text import figures, markers, paragraphs
from deskhand.core.text.language import is_question
from deskhand.core.text.markdown import blanked
from deskhand.core.text.sentences import Sentence, sentences_in
from deskhand.core.text.small_talk import is_small_talk

HEAD_START = 0.03
"""The built-in checks wait this many seconds, so that the validator's request is sent before they take the CPU."""

UNSEEN = "The draft rests on a picture that the validator could not be shown."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Checker:
    """Grades the drafts of one turn."""

    _state: State
    _team: TeamConfig
    _journal: Journal
    _sight: Sight
    _validator: Callable[[Draft, Work], Awaitable[Grade]]
    _own_checks: Sequence[Callable[..., Any]]
    """The functions that the team file lists under `checks`."""
    _external_agents: Collection[str]

    async def check(self, text: str, work: Work) -> GradedDraft:
        """Grade the text that this work produced."""
        draft, graded, unchecked = await asyncio.to_thread(self._first_look, text, work)
        own = Findings() if graded.stopped else await self._run_own_checks(draft)
        graded.refused = bool(own.faults or own.errors)
        if unchecked and not graded.refused:
            graded.verdict = "UNCHECKED"
            return graded

        step = Call(tool="check", arguments={})
        self._journal.step("tool_start", VALIDATOR, call=step)
        if graded.refused:  # The validator is not asked: it cannot overrule this, and might quote the text.
            _record(graded, Grade(grade="PASS", outcome=graded.outcome), Findings(), own)
        elif graded.stopped:
            await asyncio.to_thread(lambda: _record(graded, Grade(grade="FAIL"), run_rules(FINAL, draft), own))
        else:
            self._sight.by_validator.clear()
            grade, built_in, graded.proofs = await self._by_validator_and_code(draft, work)
            if built_in.faults or (grade and grade.unsupported):
                await asyncio.to_thread(_record, graded, grade, built_in, own)
            else:  # There are no quoted sentences to look for, so a thread would only add delay.
                _record(graded, grade, built_in, own)
            if draft.pictures:
                self._hold_to_what_was_seen(graded, draft)
        self._journal.step("tool_end", VALIDATOR, graded.reason, step, graded.verdict)
        self._journal.step("node_end", VALIDATOR, graded.reason, grade=graded.verdict)
        return graded

    def _hold_to_what_was_seen(self, graded: GradedDraft, draft: Draft) -> None:
        """Take back the pass of a draft that rests on a picture which the validator did not see.

        Only a pass confirms the figures that were read off pictures, so without one they have no proof.
        """
        read_off = [proof for proof in graded.proofs if proof.kind == "seen"]
        cited = markers.cited(draft.text)
        rests_on = set(filter(draft.is_picture, cited))
        rests_on |= {draft.pictures[proof.source] for proof in read_off if proof.source}
        if not cited and graded.outcome == "answered":
            rests_on |= self._state.pictures_seen
        if graded.verdict == "PASS" and not all(map(self._sight.by_validator.get, rests_on)):
            graded.verdict, graded.reason = "AMBIGUOUS", UNSEEN
        if graded.verdict != "PASS":
            graded.proofs = [proof for proof in graded.proofs if proof.kind != "seen"]
            graded.unverified += dict.fromkeys(proof.figure for proof in read_off)

    def _first_look(self, text: str, work: Work) -> tuple[Draft, GradedDraft, bool]:
        graded = GradedDraft(author=work.agent, text=text, outcome="needs_input" if is_question(text) else "answered")
        graded.stopped = work.rounds[-1].stopped
        return draft_of(self._state, self._team, text, work), graded, self._has_nothing_to_verify(text, work)

    async def _run_own_checks(self, draft: Draft) -> Findings:
        if not self._own_checks:
            return Findings()
        async with self._journal.risking_crash():
            await self._journal.save()
            return await run_checks(self._own_checks, draft)

    def _has_nothing_to_verify(self, text: str, work: Work) -> bool:
        """Return whether the text is the supervisor's small talk, or comes from an external agent with no evidence."""
        if work.agent == SUPERVISOR:
            checkable = any(find(text) for find in (figures.claimed, markers.cited, addresses.claimed))
            has_code = "```" in text or "~~~" in text
            chats = all(
                is_small_talk(one.text)
                or is_question(one.text)
                or actions.only_acknowledges(one.text, self._state.question)
                for one in sentences_in(text)
            )
            return chats and not (checkable or has_code or work.calls or self._state.drafts)
        gave_evidence = any(call.evidence for call in self._state.handoffs if call.work is work)
        return work.agent in self._external_agents and not gave_evidence

    async def _by_validator_and_code(self, draft: Draft, work: Work) -> tuple[Grade | None, Findings, list[Proof]]:
        """Run the validator and the built-in checks concurrently. The checks run again if it supplies calculations."""

        async def meanwhile() -> tuple[Findings, list[Proof]]:
            await asyncio.sleep(HEAD_START)
            return await one_at_a_time(_by_code, draft)

        coding = asyncio.create_task(meanwhile())
        try:
            grade = await self._ask_validator(draft, work)
            if grade and grade.calculations:
                return grade, *await one_at_a_time(_by_code, replace(draft, calculations=tuple(grade.calculations)))
            return grade, *await coding
        finally:
            coding.cancel()

    async def _ask_validator(self, draft: Draft, work: Work) -> Grade | None:
        try:
            return await self._validator(draft, work)
        except BudgetSpent:
            self._state.cut_short = True
        except (ModelError, ValidationError) as error:
            self._state.cause = "check_failed"
            log.warning("The validator gave no grade: %s", error)
        return None


def draft_of(state: State, team: TeamConfig, text: str, work: Work) -> Draft:
    """Return the text together with everything that the checks may compare it with."""
    confirmed = [markers.strip(exchange.answer) for exchange in state.history if exchange.passed]
    asked = [state.question, *(exchange.question for exchange in state.history)]
    approved = [str(call.arguments) for call in state.tool_calls if call.approval]
    trusted = paragraphs(prompts.instructions_behind(state, team, work), *confirmed)
    asked += [prompts.asker(state), prompts.sources_named(prompts.visible_history(state, team), text)]
    asked += links.addresses_in(blanked(text, ["code", "block"]))  # Any without a source has been cut already.
    inputs = paragraphs(*asked, *approved, prompts.remarks(state), partial.counts_for(state, text))
    draft = Draft(text, state.question, tuple(state.evidence), state.user, trusted=trusted, inputs=inputs)
    # A search that waited only to show its words is no action, and must not excuse a claim that something was done.
    acts = (call for call in state.calls if call.asked_to_act or call.started)
    ended = [action for call in acts if (action := call.action(ended=True))]
    return replace(draft, actions=ended, partial=partial.partial_evidence(state), has_files=bool(state.files))


def _by_code(draft: Draft) -> tuple[Findings, list[Proof]]:
    findings = run_rules(BUILT_IN, draft)
    return findings, [] if findings.errors else proofs_of(draft)


def _record(graded: GradedDraft, given: Grade | None, built_in: Findings, own: Findings) -> None:
    grade = given or Grade(grade="AMBIGUOUS", reason="The validator gave no grade.")
    faults, errors = built_in.faults + own.faults, built_in.errors + own.errors
    graded.outcome, graded.error = grade.outcome, " ".join(errors)
    graded.unverified = [item for fault in faults for item in fault.unverified]
    doubted = [sentence for fault in faults for sentence in fault.sentences]
    graded.unsupported = _sentences(graded.text, doubted + grade.unsupported)
    # Without the validator's arithmetic, a figure that occurs nowhere is doubtful, and not certainly wrong.
    failed = own.faults or (given and (faults or graded.unsupported or grade.grade == "FAIL"))
    graded.verdict = "FAIL" if failed else "AMBIGUOUS" if errors else grade.grade
    if graded.verdict != "PASS":
        graded.reason = " ".join([*(fault.reason for fault in faults), grade.reason, *errors]).strip()
        graded.query = grade.query
        # Unless each fault has its place in the draft, the whole must be written again.
        is_placed = grade.grade == "PASS" or grade.failed_sections or grade.unsupported
        if is_placed and all(fault.sentences for fault in faults):
            graded.sections = reports.to_rewrite(graded.text, graded.unsupported, grade.failed_sections)
        graded.retry = bool(given or faults) and not errors  # A rewrite cannot fix a broken validator or check.


def _sentences(text: str, quoted: list[str]) -> list[str]:
    """Return the draft's sentences that `quoted` contains in whole or in part. A model seldom copies one exactly."""
    if not quoted:
        return []
    parts = [part.bare for quotation in quoted for part in sentences_in(quotation)]
    sentences = sentences_in(text)
    whole = {sentence.bare for sentence in sentences}

    def is_quoted(sentence: Sentence) -> bool:
        return sentence.bare in parts or any(part in sentence.bare for part in parts if part not in whole)

    return [sentence.text for sentence in sentences if is_quoted(sentence)]

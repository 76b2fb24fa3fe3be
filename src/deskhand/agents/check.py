"""The check, on the text that the user will read. PASS needs both its parts: our code, and the validator."""

import logging

from pydantic import ValidationError

from deskhand.agents import prompts, small, standard
from deskhand.agents.audit import Audit, has_checkable
from deskhand.agents.claims import Claim, claims_in
from deskhand.agents.context import BudgetSpent, Turn
from deskhand.agents.grade import Case, Grade
from deskhand.agents.language import is_question
from deskhand.agents.state import SUPERVISOR, VALIDATOR, Call, Draft, Work
from deskhand.errors import ModelError

log = logging.getLogger(__name__)


async def check(turn: Turn, draft: Draft, work: Work) -> bool:
    """Write the verdict on the draft, and say whether its author should try again."""
    state = turn.state
    if _needs_no_check(turn, draft, work):
        draft.verdict = "UNCHECKED"
        draft.outcome = "needs_input" if is_question(draft.text) else "answered"
        return False
    authors = [draft.author, *(state.specialists if draft.author == SUPERVISOR else [])]
    instructions = prompts.paragraphs(*map(turn.crew.instructions, authors))
    step = Call(tool="check", arguments={})
    turn.step("tool_start", VALIDATOR, call=step)

    audit = Audit(state, draft.text, instructions)
    reply = await _ask_validator(turn, Case(draft, work, instructions, audit.missing, audit.given))
    grade = reply or Grade(grade="AMBIGUOUS", reason="The validator gave no grade.")
    faults = audit.faults(grade.calculations)
    draft.unverified, draft.outcome = faults.unverified, grade.outcome
    draft.unsupported = _sentences(draft.text, [*faults.sentences, *grade.unsupported])
    draft.verdict = "FAIL" if reply and (faults.reasons or draft.unsupported) else grade.grade
    if draft.verdict != "PASS":
        draft.reason, draft.query = " ".join([*faults.reasons, grade.reason]).strip(), grade.query

    turn.step("tool_end", VALIDATOR, draft.reason, step, draft.verdict)
    turn.step("node_end", VALIDATOR, draft.reason, grade=draft.verdict)
    return draft.verdict != "PASS" and bool(reply or faults.reasons)  # A rewrite cannot mend a broken validator.


def _needs_no_check(turn: Turn, draft: Draft, work: Work) -> bool:
    """The supervisor's small talk, or the word of an outside agent that gave nothing to check it against."""
    if draft.author == SUPERVISOR:
        return not (has_checkable(draft.text) or work.calls or turn.state.drafts)
    gave_evidence = any(call.evidence for call in turn.state.handoffs if call.work is work)
    return bool(turn.crew.members[draft.author].outside) and not gave_evidence


async def _ask_validator(turn: Turn, case: Case) -> Grade | None:
    grade = small.grade if turn.crew.models[VALIDATOR].small else standard.grade
    try:
        return await grade(turn, case)
    except BudgetSpent:
        turn.state.cut_short = True
    except (ModelError, ValidationError) as error:
        log.warning("The validator gave no grade: %s", error)
    return None


def _sentences(text: str, quoted: list[str]) -> list[str]:
    """The draft's own sentences that these quote, in whole or in part. A model seldom copies one exactly."""
    parts = [part.bare for quotation in quoted for part in claims_in(quotation)]
    claims = claims_in(text)
    whole = {claim.bare for claim in claims}

    def is_quoted(claim: Claim) -> bool:
        return claim.bare in parts or any(part in claim.bare for part in parts if part not in whole)

    return [claim.text for claim in claims if is_quoted(claim)]

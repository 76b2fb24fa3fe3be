"""A small model as the validator. It judges better with one word than inside JSON.

Asked about a whole answer, it agrees with anything plausible. So code picks out the sentences that stray from the
words of their source. The further one strays, the surer the model must be that it is supported.
"""

import re

from deskhand.agents import figures, wording
from deskhand.agents.claims import Claim, claims_in
from deskhand.agents.context import Turn
from deskhand.agents.grade import Case, Grade
from deskhand.agents.language import is_question, language_of, notice
from deskhand.agents.prompts import paragraphs
from deskhand.agents.small.asking import Asking, calls_behind
from deskhand.agents.small.working import about, asked
from deskhand.agents.state import SUPERVISOR, VALIDATOR, State

SHORT = 2
"""An answer of up to so many sentences is judged as one."""
CAUTION, SURE = 1.5, 0.9
"""A sentence stands if the chance of a yes is this many times its share of words of its own, or else this high."""
CONTRADICTED = 0.35
"""It seldom says outright that a source contradicts a sentence, but it hesitates."""
_BUT = re.compile(r"\b(?:but|although|though|so|instead|nhưng|nên)\b|[;；但]|所以|因此", re.IGNORECASE)


async def grade(turn: Turn, case: Case) -> Grade:
    state, text, claims = turn.state, case.draft.text, claims_in(case.draft.text)
    asking = about(turn, case.work, VALIDATOR, case.instructions)
    # The task put the last answer's topic before the question. If that led nowhere, the user has changed the subject.
    query = state.question if case.work.agent != SUPERVISOR and asked(case.work).endswith(f": {state.question}") else ""
    if text == notice("unavailable", state.language) or _declines(claims):
        if query:
            return Grade(grade="AMBIGUOUS", outcome="not_found", query=query)
        missed = await asking.yes("Do the sources give the answer to this very question?")
        return Grade(grade="FAIL" if missed else "PASS", outcome="not_found", reason="The sources do say.")

    outcome = "needs_input" if is_question(text) else "answered"
    if doubted := await _doubted(asking, case, claims):
        unsupported, reason = [claim.text for claim in doubted], "The sources do not say that."
        return Grade(grade="FAIL", outcome=outcome, unsupported=unsupported, reason=reason, query=query)
    return Grade(grade="PASS", outcome=outcome, calculations=await _calculations(asking, case))


def _declines(claims: list[Claim]) -> bool:
    """A sentence with a figure or a "but" may go on to assert something."""
    return bool(claims) and all(
        wording.disclaims(claim) and not (figures.claimed(claim.text) or _BUT.search(claim.text)) for claim in claims
    )


async def _doubted(asking: Asking, case: Case, claims: list[Claim]) -> list[Claim]:
    turn = asking.turn
    # Shown the question, it would refuse a true sentence for not being the whole answer.
    alone = about(turn, case.work, VALIDATOR, case.instructions, question=False)

    async def chance(claim: Claim, question: str) -> float:
        return await alone.chance(f'Sentence: "{claim.text}"\n\n{question}')

    if unsupported := [
        claim
        for claim, share in straying(turn.state, case)
        if await chance(claim, "Is this sentence supported by the sources?") < min(CAUTION * share, SURE)
    ]:
        return unsupported
    if await asking.yes(_about_the_whole(turn, case)):
        return []
    facts = [claim for claim in claims if wording.asserts(claim)]
    if len(claims) <= SHORT or not facts:
        return facts or claims or [Claim(case.draft.text)]
    # It often refuses a long answer that is true, so it must say where the fault is.
    return [claim for claim in facts if await chance(claim, "Do the sources contradict this sentence?") > CONTRADICTED]


def straying(state: State, case: Case) -> list[tuple[Claim, float]]:
    """Words can be compared only with passages in the draft's own language: not with a translation, or a table."""
    language, found = language_of(case.draft.text), []
    known = paragraphs(case.instructions, state.question, asked(case.work))
    for claim in claims_in(case.draft.text):
        behind = state.behind(claim.cited)
        if behind and all(item.searched and language_of(item.text) in (language, None) for item in behind):
            source = paragraphs(known, *(f"{item.title}\n{item.text}" for item in behind))
            found.append((claim, wording.strays(claim, source)))
    return [(claim, share) for claim, share in found if share]


def _about_the_whole(turn: Turn, case: Case) -> str:
    given = f"The figures {figures.listed(case.given)} come from the question or the code, not a source."
    request = "Is this a fitting reply that makes up no facts?"
    if calls_behind(turn.state, case.work):
        request = (
            "Is this answer correct according to the sources? Reply no if the sources are about something else, "
            "or do not say it."
        )
    own = turn.crew.team.validator.instructions
    return paragraphs(f"Answer: {case.draft.text}", given if case.given else "", own, request)


async def _calculations(asking: Asking, case: Case) -> list[str]:
    if not case.missing:
        return []
    request = f"Give the arithmetic, in plain digits, that leads from the sources to {figures.listed(case.missing)}."
    sums = {"type": "array", "items": {"type": "string", "pattern": r"^[0-9.+*/() -]{3,60}$"}, "maxItems": 3}
    given = await asking.fields(paragraphs(f"Answer: {case.draft.text}", request), calculations=sums)
    return list(given.get("calculations", []))

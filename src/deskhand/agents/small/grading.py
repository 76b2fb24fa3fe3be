"""A small model as the validator. It judges better with one word than inside JSON."""

from deskhand.agents.context import Turn
from deskhand.agents.grade import Case, Grade
from deskhand.agents.language import is_question, notice
from deskhand.agents.prompts import paragraphs
from deskhand.agents.small.asking import calls_behind
from deskhand.agents.small.working import about, asked
from deskhand.agents.state import SUPERVISOR, VALIDATOR


async def grade(turn: Turn, case: Case) -> Grade:
    state, text = turn.state, case.draft.text
    asking = about(turn, case.work, VALIDATOR, case.instructions)
    # The task put the last answer's topic before the question. If that led nowhere, the user has changed the subject.
    query = state.question if case.work.agent != SUPERVISOR and asked(case.work).endswith(f": {state.question}") else ""
    if text in (notice("not_found", state.language), notice("unavailable", state.language)):
        if query:
            return Grade(grade="AMBIGUOUS", outcome="not_found", query=query)
        missed = await asking.yes("Do the sources give the answer to this very question?")
        return Grade(grade="FAIL" if missed else "PASS", outcome="not_found", reason="The sources do say.")
    shown = f"Answer: {text}"
    given = case.given and f"The figures {'; '.join(case.given)} come from the question or the code, not a source."
    if calls_behind(state, case.work):
        request = (
            "Is this answer correct according to the sources? Reply no if the sources are about something else, "
            "or do not say it."
        )
    else:
        request = "Is this a fitting reply that makes up no facts?"
    outcome = "needs_input" if is_question(text) else "answered"
    if not await asking.yes(paragraphs(shown, given or "", turn.crew.team.validator.instructions, request)):
        return Grade(grade="FAIL", outcome=outcome, reason="The sources do not say that.", query=query)
    calculations = []
    if case.missing:
        request = f"Give the arithmetic, in plain digits, that leads from the sources to {'; '.join(case.missing)}."
        sums = {"type": "array", "items": {"type": "string", "pattern": r"^[0-9.+*/() -]{3,60}$"}, "maxItems": 3}
        calculations = (await asking.fields(paragraphs(shown, request), calculations=sums)).get("calculations", [])
    return Grade(grade="PASS", outcome=outcome, calculations=calculations)

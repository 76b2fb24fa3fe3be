"""The check, on the text that the user will read. PASS needs both its parts: our code, and the validator."""

import logging
from decimal import Decimal

from pydantic import ValidationError

from deskhand.agents import figures, markers, prompts, small, standard
from deskhand.agents.arithmetic import derive
from deskhand.agents.context import BudgetSpent, Turn
from deskhand.agents.grade import Case, Grade
from deskhand.agents.language import is_question
from deskhand.agents.state import SUPERVISOR, VALIDATOR, Call, Draft, State, Work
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
    support, inputs = _known_figures(state, instructions)
    unsourced = [figure for figure in figures.claimed(draft.text) if not figure.among(support)]
    missing = [figure for figure in unsourced if not figure.among(inputs)]
    given = [figure.text for figure in unsourced if figure not in missing]

    step = Call(tool="check", arguments={})
    turn.step("tool_start", VALIDATOR, call=step)
    grade = await _ask_validator(turn, Case(draft, work, instructions, [figure.text for figure in missing], given))
    derived = derive(grade.calculations if grade else [], support | inputs)
    draft.unverified = [figure.text for figure in missing if not figure.among(derived)]
    invented = [f"[{number}]" for number in markers.cited(draft.text) if not state.has_evidence(number)]
    faults = [
        *([f"No evidence holds the figures {'; '.join(draft.unverified)}."] if draft.unverified else []),
        *([f"There is no evidence {', '.join(invented)}."] if invented else []),
    ]
    if grade:
        draft.verdict = "FAIL" if faults else grade.grade
        draft.outcome = grade.outcome
        if draft.verdict != "PASS":
            draft.reason, draft.query = " ".join([*faults, grade.reason]).strip(), grade.query
            draft.unsupported = grade.unsupported
    else:
        draft.verdict, draft.reason = "AMBIGUOUS", " ".join([*faults, "The validator gave no grade."])
    turn.step("tool_end", VALIDATOR, draft.reason, step, draft.verdict)
    turn.step("node_end", VALIDATOR, draft.reason, grade=draft.verdict)
    return draft.verdict != "PASS" and bool(grade or faults)  # A rewrite cannot mend a broken validator.


def _needs_no_check(turn: Turn, draft: Draft, work: Work) -> bool:
    """The supervisor's small talk, or the word of an outside agent that gave nothing to check it against."""
    if draft.author == SUPERVISOR:
        plain = not (figures.claimed(draft.text) or markers.cited(draft.text))
        return plain and not (work.calls or turn.state.drafts)
    gave_evidence = any(call.evidence for call in turn.state.handoffs if call.work is work)
    return bool(turn.crew.members[draft.author].outside) and not gave_evidence


def _known_figures(state: State, instructions: str) -> tuple[set[Decimal], set[Decimal]]:
    """Those that support an answer, and those that are only inputs. `print(9.9)` does not make 9.9 a fact."""
    confirmed = [markers.strip(exchange.answer) for exchange in state.history if exchange.passed]
    support = figures.values(prompts.paragraphs(instructions, *confirmed))
    asked = [state.question, *(exchange.question for exchange in state.history)]
    arguments = [str(call.arguments) for call in state.tool_calls if call.approval]
    inputs = figures.values(prompts.paragraphs(*asked, *arguments, prompts.remarks(state), prompts.today()))
    for evidence in state.evidence:
        written = figures.values(evidence.request)
        text = markers.strip(evidence.text) if evidence.kind in ("document", "web") else evidence.text  # Footnotes.
        support |= figures.values(prompts.paragraphs(evidence.title, evidence.location, text)) - written
        inputs |= written
    return support, inputs


async def _ask_validator(turn: Turn, case: Case) -> Grade | None:
    grade = small.grade if turn.crew.models[VALIDATOR].small else standard.grade
    try:
        return await grade(turn, case)
    except BudgetSpent:
        turn.state.cut_short = True
    except (ModelError, ValidationError) as error:
        log.warning("The validator gave no grade: %s", error)
    return None

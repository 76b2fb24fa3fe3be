"""A small model as the validator. It is asked yes-or-no questions, since it judges better in one word than in JSON.

Asked about a whole answer, it agrees with anything plausible. So code picks out the sentences that stray from the words
of their source. The further a sentence strays, the surer the model must be that it is supported.
"""

import re

from deskhand.agents import prompts
from deskhand.agents.notices import notice
from deskhand.agents.profiles.base import Grade, PromptContext
from deskhand.agents.profiles.small.asking import Asking, calls_behind
from deskhand.agents.profiles.small.working import NOT_FOUND, about, asked
from deskhand.agents.state import SUPERVISOR, Work
from deskhand.checks import one_at_a_time
from deskhand.checks.base import Draft
from deskhand.checks.figures import unconfirmed
from deskhand.checks.statements import asserts, disclaims, strays
from deskhand.core.errors import ModelError
from deskhand.core.text import figures, markers, paragraphs
from deskhand.core.text.intents import asks_for_long_answer
from deskhand.core.text.language import is_question, language_of
from deskhand.core.text.sentences import Sentence, sentences_in

SHORT = 2
"""An answer of up to this many sentences is judged as a whole."""
CAUTION, SURE = 1.5, 0.9
"""A sentence passes if the probability of a yes reaches `SURE`, or `CAUTION` times its share of unsourced words."""
CONTRADICTED = 0.35
"""A sentence counts as contradicted above this probability of a yes. It is low, as a small model seldom says yes."""
NAMED = 0.1
"""The sources count as being about something else below this probability of a yes."""
_BUT = re.compile(r"\b(?:but|although|though|so|instead|nhưng|nên)\b|[;；但]|所以|因此", re.IGNORECASE)


async def grade(context: PromptContext, draft: Draft, work: Work) -> Grade:
    state, text, sentences = context.state, draft.text, sentences_in(draft.text)
    asking = about(context, work)
    # The task began with the last answer's topic. If that search failed, retry with the bare question.
    query = state.question if work.agent != SUPERVISOR and asked(work).endswith(f": {state.question}") else ""
    # A small model's query is too often wrong for "there is none" to pass on the strength of an empty result.
    if draft.evidence and all(item.empty for item in draft.behind(markers.cited(text))):
        reason = "The query found nothing, which may be its own fault. Write it again, with fewer conditions."
        return Grade(grade="AMBIGUOUS", outcome="not_found", reason=reason)
    if text == notice("unavailable", state.language) or _declines(sentences, draft):
        if query:
            return Grade(grade="AMBIGUOUS", outcome="not_found", query=query)
        missed = await asking.yes("Do the sources give the answer to this very question?")
        return Grade(grade="FAIL" if missed else "PASS", outcome="not_found", reason="The sources do say.")

    outcome = "needs_input" if is_question(text) else "answered"
    if await _is_about_something_else(asking, draft, sentences):
        reason = f"The sources are about something similar, not about what was asked. Reply only: {NOT_FOUND}"
        return Grade(grade="FAIL", outcome=outcome, unsupported=[text], reason=reason, query=query)
    if doubted := await _doubted(context, draft, work, sentences):
        unsupported, reason = [sentence.text for sentence in doubted], "The sources do not say that."
        return Grade(grade="FAIL", outcome=outcome, unsupported=unsupported, reason=reason, query=query)
    if pictured := draft.pictures and (await one_at_a_time(unconfirmed, draft))["pictured"]:
        question = f"Answer: {text}\n\nDoes the picture show {pictured}, for just what this answer says?"
        if not await asking.yes(question):
            return Grade(grade="FAIL", outcome=outcome, reason=f"The picture does not show {pictured}.")
    return Grade(grade="PASS", outcome=outcome, calculations=await _calculations(asking, draft))


def _declines(sentences: list[Sentence], draft: Draft) -> bool:
    """Return whether the draft says only that nothing was found.

    A sentence with a figure, a "but" or a clause in words of its own may go on to assert something, so it does not
    count.
    """
    known = paragraphs(draft.question, *(item.text for item in draft.evidence))
    return bool(sentences) and all(
        disclaims(sentence)
        and not (figures.claimed(sentence.text) or _BUT.search(sentence.text) or strays(sentence, known))
        for sentence in sentences
    )


async def _is_about_something_else(asking: Asking, draft: Draft, sentences: list[Sentence]) -> bool:
    """Return whether the sources are about something that is only similar to what was asked.

    With no Gold card in the sources, a small model gives the Classic card's fee, and agrees when shown that answer.
    Only a price or a rate is tested, because for a broad question, such as "How do I move house?", it mostly says no.
    """
    behind = draft.behind(markers.cited(draft.text))
    if len(sentences) > SHORT or asks_for_long_answer(draft.question):
        return False
    prices = any(figure.is_money or figure.is_percent for figure in figures.claimed(draft.text))
    if not (prices and behind and all(item.searched for item in behind)):
        return False
    try:
        question = "Do the sources name exactly the thing that the question asks about, and not only a similar one?"
        return await asking.chance(question) < NAMED
    except ModelError:  # The model gave no opinion, so the other questions decide.
        return False


async def _doubted(context: PromptContext, draft: Draft, work: Work, sentences: list[Sentence]) -> list[Sentence]:
    # If it were shown the question, the model would reject a true sentence for not being the whole answer.
    alone = about(context, work, question=False)

    async def chance(sentence: Sentence, question: str) -> float:
        return await alone.chance(f'Sentence: "{sentence.text}"\n\n{question}')

    if unsupported := [
        sentence
        for sentence, share in straying(draft, paragraphs(alone.instructions, asked(work)))
        if await chance(sentence, "Is this sentence supported by the sources?") < min(CAUTION * share, SURE)
    ]:
        return unsupported
    if await about(context, work).yes(await _about_the_whole(context, draft, work)):
        return []
    facts = [sentence for sentence in sentences if asserts(sentence)]
    if len(sentences) <= SHORT or not facts:
        return facts or sentences or [Sentence(draft.text)]
    # The model often rejects a long answer that is true, so it must point to the faulty sentence.
    return [
        sentence
        for sentence in facts
        if await chance(sentence, "Do the sources contradict this sentence?") > CONTRADICTED
    ]


def straying(draft: Draft, told: str) -> list[tuple[Sentence, float]]:
    """Return each sentence that strays from the words of its sources, with its share of unsourced words.

    Words can be compared only with passages in the draft's own language, and not with a translation or a table.
    """
    language, found = language_of(draft.text) or language_of(draft.question), []
    known = paragraphs(told, draft.question)
    for sentence in sentences_in(draft.text):
        behind = draft.behind(sentence.cited)
        if behind and all(
            item.searched and not item.picture and language_of(item.text) in (language, None) for item in behind
        ):
            source = paragraphs(known, *(f"{item.title}\n{item.text}" for item in behind))
            found.append((sentence, strays(sentence, source)))
    return [(sentence, share) for sentence, share in found if share]


async def _about_the_whole(context: PromptContext, draft: Draft, work: Work) -> str:
    unsure = await one_at_a_time(unconfirmed, draft)
    given = unsure["given"] and f"The figures {unsure['given']} come from the question or the code, not a source."
    doubts = "; ".join(filter(None, (unsure["doubtful"], unsure["unplaced"])))
    given = paragraphs(given, doubts and f"Make sure of these figures: {doubts}")
    request = "Is this a fitting reply that makes up no facts?"
    if calls_behind(context.state, work):
        request = (
            "Is this answer correct according to the sources? Reply no if the sources are about something else, "
            "or do not say it."
        )
    own = context.team.validator.instructions
    return paragraphs(f"Answer: {draft.text}", given, own, prompts.enforce_rules(context.team), request)


async def _calculations(asking: Asking, draft: Draft) -> list[str]:
    if not (missing := (await one_at_a_time(unconfirmed, draft))["wrong"]):
        return []
    request = f"Give the arithmetic, in plain digits, that leads from the sources to {missing}."
    sums = {"type": "array", "items": {"type": "string", "pattern": r"^[0-9.+*/() -]{3,60}$"}, "maxItems": 3}
    given = await asking.fields(paragraphs(f"Answer: {draft.text}", request), calculations=sums)
    return list(given.get("calculations", []))

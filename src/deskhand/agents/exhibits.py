"""Choose the validator's evidence: what the draft relies on, what may disagree with that, and some of the rest."""

from collections.abc import Iterator, Sequence

from deskhand.agents import disagreement, prompts
from deskhand.checks import statements
from deskhand.checks.base import Draft
from deskhand.checks.figures import claims_of
from deskhand.core.evidence import Evidence
from deskhand.core.text import clip, markers, paragraphs
from deskhand.core.text.sentences import sentences_in
from deskhand.knowledge.index.terms import words

OTHER_CHARACTERS, EACH_CHARACTERS = 6000, 3000
"""The room for uncited evidence, in all and for each piece. A draft that cites nothing has twice as much in all."""


def choose(draft: Draft) -> tuple[list[int], str]:
    """Return the numbers of the evidence to show, and its text."""
    holding = (claim.proof.source for claim in claims_of(draft) if claim.proof and claim.proof.source)
    needed = [n for n in dict.fromkeys([*markers.cited(draft.text), *holding]) if 0 < n <= len(draft.evidence)]
    shown = {number: draft.evidence[number - 1] for number in needed}
    for number in disagreement.rivals(draft, needed):
        shown[number] = draft.evidence[number - 1].clipped(EACH_CHARACTERS)
    room, left_out = OTHER_CHARACTERS * (1 if needed else 2), 0
    for number in [number for number in _others(draft, needed) if number not in shown]:
        item = draft.evidence[number - 1]
        if any(_is_within(item, other) for other in shown.values()):
            continue
        if room <= 0:
            left_out += 1
            continue
        shown[number] = item.model_copy(update={"text": clip(item.text, EACH_CHARACTERS)})
        room -= len(shown[number].text) + len(item.request)
    note = f"{left_out} more results, which have less to do with the draft, are not shown." if left_out else ""
    return list(shown), paragraphs(*_once_each(shown), note)


def pictures(draft: Draft) -> list[int]:
    """Return the numbers of all the pictures, with those that the draft cites last, since the last are shown first."""
    cited = [draft.pictures[number] for number in markers.cited(draft.text) if number in draft.pictures]
    return [*sorted(set(draft.pictures.values())), *cited]


def _others(draft: Draft, needed: Sequence[int]) -> list[int]:
    """Return the numbers of the other evidence, most useful first.

    Results of tools that may have acted come first, and then whatever shares most words with the question and draft.
    Passages are left out if the draft keeps to the words of those that it cites, and reports nothing as not found.
    """
    source = paragraphs(*(f"{item.title}\n{item.text}" for item in draft.behind(needed)), draft.question)
    is_enough = markers.cited(draft.text) and not any(
        statements.strays(one, source) or statements.disclaims(one) for one in sentences_in(draft.text)
    )
    rest = {
        n: item
        for n, item in enumerate(draft.evidence, 1)
        if n not in needed and not (item.picture or (item.searched and is_enough))
    }
    if sum(len(item.text) for item in rest.values()) <= OTHER_CHARACTERS:
        return list(rest)
    said = words(f"{draft.question[:2000]}\n{draft.text}")

    def rank(number: int) -> tuple[bool, int]:
        item = rest[number]
        return not item.may_have_acted, -len(said & words(f"{item.title}\n{item.text[:EACH_CHARACTERS]}"))

    return sorted(rest, key=rank)


def _once_each(shown: dict[int, Evidence]) -> Iterator[str]:
    """Yield the text of each piece of evidence. A passage that is part of a longer piece only refers to that piece."""
    longest_first = sorted(shown, key=lambda number: -len(shown[number].text))
    for number, item in shown.items():
        longer = longest_first[: longest_first.index(number)]
        if whole := next((other for other in longer if _is_within(item, shown[other])), None):
            item = item.model_copy(update={"text": f"(Its text is part of evidence {whole}.)"})
        yield prompts.labelled(number, item, requests=True)


def _is_within(part: Evidence, whole: Evidence) -> bool:
    """Return whether `part` is contained in `whole`, and from the same document: two contracts may share wording."""
    is_same_document = part.searched and (part.document_id or part.location) == (whole.document_id or whole.location)
    return is_same_document and len(part.text) > 80 and all(line in whole.text for line in part.text.splitlines())

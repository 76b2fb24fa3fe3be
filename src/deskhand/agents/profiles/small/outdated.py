"""Keep outdated passages from a small model, which takes the first answer that it sees, whatever its date.

It cannot tell whether two passages disagree either. But shown one document alone, it can tell whether that answers the
question. So code finds the newest document that does, and sets aside the older ones that do too.
"""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import groupby

from deskhand.agents.profiles.small.asking import Asking
from deskhand.core.document_dates import DocumentDate, is_newer
from deskhand.core.errors import ModelError
from deskhand.core.evidence import Evidence
from deskhand.core.text import figures, markers, paragraphs

ANSWERS = 0.15
"""A document counts as answering the question above this probability of a yes."""


async def outdated_among(asking: Asking, task: str, evidence: Sequence[Evidence], shown: Sequence[int]) -> list[int]:
    """Return those of the `shown` numbers whose documents answer the task, and are older than another that does."""
    if any(figure.kind == "year" or figure.dates for figure in figures.claimed(task)):  # It may ask about the past.
        return []

    async def answers(numbers: list[int]) -> bool:
        passages = (markers.escape(f"{evidence[n - 1].title}\n{evidence[n - 1].text}") for n in numbers)
        alone = replace(asking, prefix=paragraphs("Sources:", *passages, f"Question: {task}"), pictures=None)
        try:
            return await alone.chance("Do the sources give the answer to this very question?") > ANSWERS
        except ModelError:  # The model gave no opinion.
            return False

    documents = _newest_first(evidence, shown)
    for dated, numbers in documents:
        older = [theirs for their_date, theirs in documents if is_newer(dated, their_date)]
        if older and await answers(numbers):
            return [number for theirs in older if await answers(theirs) for number in theirs]
    return []


def _newest_first(evidence: Sequence[Evidence], shown: Sequence[int]) -> list[tuple[DocumentDate, list[int]]]:
    """Return each document's date and the numbers of its passages.

    A document is left out if it is not in effect yet, or if all that is known is when its file was last changed.
    """
    today = DocumentDate(value=date.today().isoformat())
    dated = [
        (item.date.value, item.origin, number)
        for number in shown
        if (item := evidence[number - 1]).date and item.date.kind != "changed" and not is_newer(item.date, today)
    ]
    documents = groupby(sorted(dated, reverse=True), lambda each: each[:2])
    return [(DocumentDate(value=value), sorted(each[2] for each in own)) for (value, _), own in documents]

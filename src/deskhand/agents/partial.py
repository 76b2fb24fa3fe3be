"""Track which evidence is only part of a result, and write the warnings for an answer that rests on such evidence."""

import re
from collections.abc import Collection, Iterator

from deskhand.agents.notices import notice
from deskhand.agents.state import State
from deskhand.core.evidence import Extent
from deskhand.core.text import markers
from deskhand.core.text.intents import asks_which_documents

_SEE_ALL = ("list_documents", "tabulate_documents")
_COUNTS_SOURCES = re.compile(
    r"\d (?:documents|files|pages|passages|tài liệu|trang|đoạn)\b|\b(?:pages|trang) \d|\d ?[份个篇]?(?:文档|文件|页|段)"
)


def warnings(state: State, answer: str) -> str:
    return "\n".join(dict.fromkeys(_warnings(state, set(markers.cited(answer)))))


def still_partial(state: State, shown: Collection[int]) -> str:
    """Return what the tools said was left out of the results behind `shown`, unless other calls fetched the rest."""
    calls = (call for call in state.tool_calls if not set(shown).isdisjoint(call.evidence))
    return "\n".join(dict.fromkeys(one.text for call in calls for one in call.extents if _is_partial(state, one)))


def counts_for(state: State, draft: str) -> str:
    """Return the tools' counts of pages and passages, but only if the draft itself counts such things.

    Otherwise "the best 5 of 30" would support any 5 or 30 in the draft.
    """
    extents = _extents(state) if _COUNTS_SOURCES.search(draft) else ()
    return "\n".join(dict.fromkeys(extent.text for extent in extents))


def _warnings(state: State, cited: set[int]) -> Iterator[str]:
    """Yield warnings for the cited evidence.

    A page or section that was asked for needs none. A search needs one only if the question asks for a full list.
    """
    searched_only = not any(call.tool in _SEE_ALL and not call.failed for call in state.tool_calls)
    for extent in (extent for call in state.tool_calls if cited & {*call.evidence} for extent in call.extents):
        seen = len(_seen(state, extent))
        if extent.kind == "search" and searched_only and asks_which_documents(state.question):
            yield notice("part_of_search", state.language)
        elif extent.kind == "list" and seen < extent.total:
            yield notice("part_of_list", state.language, f"{seen}/{extent.total}")
        elif extent.kind == "document" and seen < extent.total:
            share = max(1, 100 * seen // extent.total)
            yield notice("part_of_document", state.language, f"`{extent.of.replace('`', chr(39))}` ({share}%)")


def _extents(state: State) -> list[Extent]:
    return [extent for call in state.tool_calls for extent in call.extents]


def partial_evidence(state: State) -> set[int]:
    """Return the numbers of the evidence that was cut, or comes from a result whose rest no other call fetched.

    Unseen pictures do not count, since most add nothing to the text. The validator is told of them instead.
    """
    numbers = {n for n, item in enumerate(state.evidence, 1) if item.cut}
    for call in state.tool_calls:
        if any(extent.kind != "pictures" and _is_partial(state, extent) for extent in call.extents):
            numbers.update(call.evidence)
    return numbers


def _is_partial(state: State, extent: Extent) -> bool:
    """Return whether part of the result is still unseen. A page or section that was read to its end is whole."""
    seen = _seen(state, extent)
    return not extent.total or not (
        seen.issuperset(extent.asked_for) if extent.asked_for else len(seen) >= extent.total
    )


def _seen(state: State, extent: Extent) -> set[int]:
    return {at for other in _extents(state) if other.of == extent.of for at in other.shown}

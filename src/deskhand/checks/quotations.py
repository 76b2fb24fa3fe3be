"""The rule on quotations: quoted words must be in a source, though case, spacing and punctuation may differ."""

import re
from collections.abc import Iterator

from deskhand.checks.base import Draft, Fault
from deskhand.core.text import markers
from deskhand.core.text.language import language_of
from deskhand.core.text.markdown import without_blocks

SHORTEST = 16
"""The fewest UTF-8 bytes that a quotation has. Anything shorter in quotation marks may be only a term."""

_QUOTED = re.compile(r"""“([^“”\n]{1,600})”|(?<![\w"])"([^"\n]{1,600})"|「([^「」\n]{1,600})」|«([^«»\n]{1,600})»""")
_SAYS = re.compile(
    r"""(?:\b(?:says|said|states|stated|reads|notes|writes|wrote|specifies|words|quote|(?:ghi|nêu|viết)(?:\ rõ)?
          |quy\ định)
         | 规定|写道|写明|指出|原文[是为]?) (?:\ that)? [\s:：,，*]{0,5} \Z""",
    re.VERBOSE | re.IGNORECASE,
)
_CHOOSES = re.compile(
    r"(?:\b(?:click|tap|press|select|choose|nhấn|bấm|chọn)(?: on| vào)?(?: the| nút| mục)? |点击|选择|单击)\**\Z",
    re.IGNORECASE,
)
_OMISSION = re.compile(r"…|\.\.\.|\[[^\]]*\]")


def check(draft: Draft) -> Fault | None:
    if not (quoted := list(_attributed(without_blocks(draft.text)))):
        return None
    source = _letters(markers.BRACKETED.sub("", draft.all_sources))
    languages = {language_of(item.text) for item in draft.evidence}
    wrong = [
        quotation
        for quotation in quoted
        if not all(_letters(part) in source for part in _OMISSION.split(quotation))
        and not draft.only_in_pictures(quotation)
        and (
            (language_of(quotation) or language_of(draft.text)) in (None, *languages) or not draft.evidence
        )  # A quotation in a language that no evidence has is a translation.
    ]
    reason = f"No evidence has these words: {'; '.join(f'“{one}”' for one in wrong)}. Quote exactly, or do not quote."
    return Fault(reason, sentences=draft.sentences_with(wrong)) if wrong else None


def _attributed(text: str) -> Iterator[str]:
    """Yield the quoted text that follows a word such as "says" or "click", or that comes right before a marker.

    Other quoted text may be a name, or words for the user to say.
    """
    for found in _QUOTED.finditer(text):
        quotation = found[found.lastindex or 0]
        is_cited = re.match(r"[*.。 ]{0,3}\[[0-9]{1,3}\]", text[found.end() : found.end() + 9])
        is_long = len(quotation.encode()) >= 2 * SHORTEST
        before = max(0, found.start() - 30), found.start()
        is_said = len(quotation.encode()) >= SHORTEST and _SAYS.search(text, *before)
        if (is_cited and is_long) or is_said or _CHOOSES.search(text, *before):
            yield quotation


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())

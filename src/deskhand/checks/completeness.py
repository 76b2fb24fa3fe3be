"""The rule on "all" and "none": a draft that saw only part of a result may not say what holds for all of it."""

import re

from deskhand.checks.base import Draft, Fault
from deskhand.checks.statements import stated
from deskhand.core.text import markers
from deskhand.core.text.sentences import Sentence, sentences_in

_ALL_OR_NONE = re.compile(
    r"""\b(?:all(?:\ (?:of|the))*|every|none(?:\ (?:of|the))*|no(?:\ other)?|the\ only|(?:complete|full
          |entire)\ list(?:\ of)?)\ (?P<noun>\w+)
      | \b(?:tất\ cả|toàn\ bộ|mọi|không\ (?:có|ai|một)|duy\ nhất)\b | 所有|全部|唯一|没有任何|没有一|都没有|均[未无]""",
    re.VERBOSE | re.IGNORECASE,
)
_DOCUMENTS = re.compile(r"\b(?:documents?|files?|policies|tài liệu|văn bản)\b|文[档件]", re.IGNORECASE)
_ADMITS = re.compile(
    r"""\b(?:shown|first|so\ far|partial|part\ of|sample|(?:I|we)\ (?:saw|read|found|checked|could)|may\ be
          \ (?:more|others)|not\ (?:all|every)
          | đầu\ tiên|một\ phần|hiển\ thị|đã\ (?:xem|đọc))\b | 前\ ?[0-9]|部分|显示的|已查看""",
    re.VERBOSE | re.IGNORECASE,
)


def check(draft: Draft) -> Fault | None:
    if not draft.partial:
        return None
    claims = [sentence.text for sentence in sentences_in(draft.text) if _overreaches(sentence, draft)]
    reason = "It speaks of all or none, and only part was seen. Get the rest, or say that it holds for that part."
    return Fault(reason, sentences=claims) if claims else None


def _overreaches(sentence: Sentence, draft: Draft) -> bool:
    """Return whether the sentence speaks of all or none, rests only on partial evidence, and does not admit that.

    "All staff" is most likely a passage's own claim, so after a search only claims about documents count.
    """
    numbers = [n for n in sentence.cited or markers.cited(draft.text) if 0 < n <= len(draft.evidence)]
    if not numbers or not set(numbers) <= set(draft.partial) or _ADMITS.search(sentence.text):
        return False
    items, text = draft.behind(numbers), stated(sentence)
    for claim in _ALL_OR_NONE.finditer(text):
        about_documents = _DOCUMENTS.search(text, claim.start(), claim.end() + 12)
        is_quoted = any(claim[0].lower() in item.text.lower() for item in items)
        if not is_quoted and (about_documents or not any(item.searched for item in items)):
            return True
    return False

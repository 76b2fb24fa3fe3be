"""Find the passages that may disagree with those that a draft cites, and tell models how to choose between them."""

from collections.abc import Collection, Iterable

from deskhand.agents.notices import notice
from deskhand.agents.state import State
from deskhand.checks.base import Draft
from deskhand.core.document_dates import is_newer
from deskhand.core.evidence import Evidence
from deskhand.core.text import figures, markers
from deskhand.knowledge.index.terms import words

MOST = 3
ALIKE = 0.6
"""Another document is on the same subject if it has this share of the question's words that the cited passages have."""

FOR_AUTHOR = """\
If sources disagree, give what the newest one in effect says, and add that an older one differs, citing both. A \
superseded one is not in effect. If their dates do not settle it, give both. A file's last change is only weak \
evidence of its age."""
FOR_VALIDATOR = """\
Where the evidence disagrees, a draft fails if it gives as current what a newer source in effect contradicts, or what \
only a superseded one says, or if it silently picks one of two whose dates do not settle it. A file's last \
change is only weak evidence of its age."""


def may_disagree(evidence: Iterable[Evidence]) -> bool:
    """Return whether the evidence has passages of several documents or pages, or of a superseded one."""
    passages = [item for item in evidence if item.searched]
    return any(item.superseded for item in passages) or len({item.origin for item in passages}) > 1


def outdated_notice(state: State, answer: str) -> str:
    """Return a note that cites the older documents that were set aside, except any that has the answer's figures."""
    firsts = {state.evidence[number - 1].origin: number for number in sorted(state.outdated, reverse=True)}
    stated = figures.claimed(answer) if firsts else []

    def agrees(number: int) -> bool:
        return bool(stated) and all(one.among(figures.values(state.evidence[number - 1].text)) for one in stated)

    cited = "".join(f"[{number}]" for number in sorted(firsts.values()) if not agrees(number))
    return notice("outdated", state.language, cited) if cited and markers.cited(answer) else ""


def rivals(draft: Draft, cited: Collection[int]) -> list[int]:
    """Return the number of the best passage of each other document that is newer, or on the same subject."""
    ours = [item for item in draft.behind(cited) if item.searched] if cited else []
    origins = {item.origin for item in ours}
    others = {n: item for n, item in enumerate(draft.evidence, 1) if item.searched and item.origin not in origins}
    if not (ours and others):
        return []
    asked = words(draft.question[:2000])
    said = asked | words(draft.text)
    covered = asked & words("\n".join(f"{item.title}\n{item.text}" for item in ours))
    ranked = []
    for number, item in others.items():
        its = words(f"{item.title}\n{item.text}")
        is_later = any(one.superseded or is_newer(item.date, one.date) for one in ours)
        if is_later or (covered and len(covered & its) >= ALIKE * len(covered)):
            ranked.append((not is_later, -len(said & its), number, item.origin))
    best: dict[str, int] = {}
    for *_, number, origin in sorted(ranked):
        best.setdefault(origin, number)
    return list(best.values())[:MOST]

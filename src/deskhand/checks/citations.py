"""The rule on citations: each marker in a draft, such as `[3]`, must name a piece of evidence."""

from deskhand.checks.base import Draft
from deskhand.core.text import markers


def check(draft: Draft) -> str | None:
    invented = [f"[{number}]" for number in markers.cited(draft.text) if not 0 < number <= len(draft.evidence)]
    return f"There is no evidence {', '.join(invented)}." if invented else None

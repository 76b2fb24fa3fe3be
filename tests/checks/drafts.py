"""Drafts for the tests of figures and proofs."""

from datetime import date

from deskhand.checks.base import Draft
from deskhand.core.evidence import Evidence

TODAY = date(2026, 3, 17)


def draft_of(text, evidence, question="", **more):
    items = [evidence] if isinstance(evidence, str | Evidence) else evidence
    items = [Evidence(kind="document", text=item) if isinstance(item, str) else item for item in items]
    return Draft(text, question, items, today=TODAY, **more)


def sql(text, request="SELECT * FROM t"):
    return Evidence(kind="sql", text=text, request=request)

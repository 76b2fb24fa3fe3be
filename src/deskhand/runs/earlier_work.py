"""Rebuild the evidence and charts of a thread's earlier answers from their runs, for a later turn to use again."""

from collections.abc import Sequence

from deskhand.agents.state import FIRST_EARLIER, LAST_EARLIER, EarlierWork, Exchange
from deskhand.agents.tool_call import is_clipped
from deskhand.core.events import Run, Source
from deskhand.core.evidence import Chart, Evidence
from deskhand.store import documents
from deskhand.store.database import Connection

OLDER_CHARACTERS = 40_000
"""The work of answers before the latest is kept only while all of it is within this size: each checkpoint holds it."""


def of(run: Run, svgs: Sequence[str]) -> EarlierWork | None:
    evidence = {source.id: _evidence(source) for source in run.sources if not source.picture}
    charts = [Chart(title=link.title, svg=svg) for link, svg in zip(run.charts, svgs, strict=False)]
    return (
        EarlierWork(asked_at=run.created_at, answer=run.answer, evidence=evidence, charts=charts) if evidence else None
    )


def still_usable(connection: Connection, history: list[Exchange]) -> list[Exchange]:
    """Keep the latest answers' work, without the passages of documents that have changed or been set aside since."""
    room, numbers, kept = OLDER_CHARACTERS, LAST_EARLIER - FIRST_EARLIER + 1, list[EarlierWork]()
    for exchange in reversed(history):
        if work := exchange.work:
            room -= sum(len(item.text) for item in work.evidence.values()) + sum(len(one.svg) for one in work.charts)
            if kept and (room < 0 or len(work.evidence) > numbers):
                exchange.work = None
            else:
                work.evidence = dict(list(work.evidence.items())[:numbers])
                numbers -= len(work.evidence)
                kept.append(work)
    ids = {item.document_id for work in kept for item in work.evidence.values() if item.document_id}
    found = {one.id: one for one in documents.find(connection, id=ids) if not one.excluded} if ids else {}

    def is_current(item: Evidence, work: EarlierWork) -> bool:
        if not (document := found.get(item.document_id or "")):
            return not item.document_id
        is_changed = document.indexed_at is not None and document.indexed_at > work.asked_at
        return not is_changed and item.superseded == bool(document.superseded_by)

    for work in kept:
        work.evidence = {number: item for number, item in work.evidence.items() if is_current(item, work)}
    return history


def _evidence(source: Source) -> Evidence:
    """Return a source as evidence. Only a document's addresses count as sourced: a model may have composed others."""
    same = source.model_dump(include={*Evidence.model_fields} - {"picture", "cut"})
    cut = source.cut or is_clipped(source.excerpt)
    return Evidence(**same, text=source.excerpt, cut=cut, computed=not source.document_id)

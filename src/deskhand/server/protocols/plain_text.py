"""Write a run as one text, for the protocols whose clients show nothing else."""

import re

from deskhand.core.errors import Conflict, ModelError
from deskhand.core.events import Run, Source
from deskhand.core.text.language import language_of

DETAILS = {
    "run_id",
    "thread_id",
    "status",
    "verdict",
    "outcome",
    "sources",
    "proofs",
    "charts",
    "actions",
    "approvals",
    "handover",
    "offers_handover",
}
"""The fields of a run that are sent beside the text, for programs to read."""
_DECIDE_AT = {
    "English": "Decide at {console} (approval {ids}).",
    "Vietnamese": "Phê duyệt hoặc từ chối tại {console} (yêu cầu {ids}).",
    "Chinese": "请前往 {console} 处理（审批 {ids}）。",
}
_RULE = "\n\n---\n\n"
_SOURCE_LINE = re.compile(r"\[[0-9]+\] .*")


def text_of(run: Run, console: str) -> str:
    """Return the answer, and where to decide if the run waits for approval. Raise if it failed or was cancelled."""
    if run.status == "failed":
        raise ModelError(run.detail)
    if run.status == "cancelled":
        raise Conflict(f"The run was cancelled. {run.answer}".strip())
    if not run.approvals:
        return run.answer
    where = _DECIDE_AT.get(language_of(run.question) or "", _DECIDE_AT["English"])
    return f"{run.answer}\n\n{where.format(console=console, ids=', '.join(each.id for each in run.approvals))}"


def listed_sources(run: Run) -> str:
    """Return a list of the sources to append to the answer, for a client that ignores the fields beside it."""
    return _RULE + "\n\n".join(map(_line, run.sources)) if run.sources else ""


def without_listed_sources(text: str) -> str:
    answer, rule, rest = text.rpartition(_RULE)
    return answer if rule and all(map(_SOURCE_LINE.fullmatch, rest.strip().split("\n\n"))) else text


def _line(source: Source) -> str:
    """Return a source's line, escaped so that Markdown cannot turn a file's name into a link, a picture or a tag."""
    words = f"{source.label} {source.url or ''}"
    return f"[{source.id}] " + re.sub(r"[\\\[\]<`]", r"\\\g<0>", " ".join(words.split()))

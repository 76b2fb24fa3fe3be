"""Write a run as one text, for the protocols whose clients show nothing else."""

import re

from deskhand.core.errors import Conflict, ModelError
from deskhand.core.events import Run, Source
from deskhand.core.text.language import language_of
from deskhand.core.user import User

DETAILS = {
    "run_id",
    "thread_id",
    "status",
    "verdict",
    "outcome",
    "sources",
    "proofs",
    "charts",
    "files",
    "actions",
    "approvals",
    "handover",
    "offers_handover",
}
"""The fields of a run that are sent beside the text, for programs to read."""
_DECIDE = {
    "English": {
        "asker": "Decide at {console} (approval {id}).",
        "group": "Somebody in the group {group} decides at {console} (approval {id}).",
        "service": "An admin can decide at {console}, or your application can with POST /approvals/{id}.",
    },
    "Vietnamese": {
        "asker": "Phê duyệt hoặc từ chối tại {console} (yêu cầu {id}).",
        "group": "Một người trong nhóm {group} sẽ quyết định tại {console} (yêu cầu {id}).",
        "service": "Quản trị viên có thể quyết định tại {console}, hoặc ứng dụng của bạn gọi POST /approvals/{id}.",
    },
    "Chinese": {
        "asker": "请前往 {console} 处理（审批 {id}）。",
        "group": "由 {group} 组的成员在 {console} 处理（审批 {id}）。",
        "service": "管理员可前往 {console} 处理，也可由您的应用调用 POST /approvals/{id}。",
    },
}
"""Who decides a call, and where. A service's users cannot sign in to the console."""
_RULE = "\n\n---\n\n"
_SOURCE_LINE = re.compile(r"\[[0-9]+\] .*")


def text_of(run: Run, asker: User, console: str) -> str:
    """Return the answer, and where to decide if the run waits for approval. Raise if it failed or was cancelled."""
    if run.status == "failed":
        raise ModelError(run.detail)
    if run.status == "cancelled":
        raise Conflict(f"The run was cancelled. {run.answer}".strip())
    wording = _DECIDE.get(language_of(run.question) or "", _DECIDE["English"])
    alone = "service" if asker.role == "service" else "asker"
    where = (
        wording["group" if one.by else alone].format(console=console, id=one.id, group=one.by) for one in run.approvals
    )
    return "\n\n".join([run.answer, *where])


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

"""A run as one text, for the protocols whose clients show nothing else."""

from deskhand.errors import Conflict, ModelError
from deskhand.events import Run
from deskhand.text.language import language_of

DETAILS = {"run_id", "thread_id", "status", "verdict", "outcome", "sources", "proofs", "charts", "actions", "approvals"}
"""The fields that go beside the text, for programs."""
_DECIDE_AT = {
    "English": "Decide at {console} (approval {ids}).",
    "Vietnamese": "Phê duyệt hoặc từ chối tại {console} (yêu cầu {ids}).",
    "Chinese": "请前往 {console} 处理（审批 {ids}）。",
}


def text_of(run: Run, console: str) -> str:
    """The answer; and if the run waits, where to decide. One that has no answer is an error."""
    if run.status == "failed":
        raise ModelError(run.detail)
    if run.status == "cancelled":
        raise Conflict(f"The run was cancelled. {run.answer}".strip())
    if not run.approvals:
        return run.answer
    where = _DECIDE_AT.get(language_of(run.question) or "", _DECIDE_AT["English"])
    return f"{run.answer}\n\n{where.format(console=console, ids=', '.join(each.id for each in run.approvals))}"

"""The rule on actions: a draft may say that it has done something only if a tool did it."""

import re

from deskhand.checks.base import Draft, Fault
from deskhand.core.text.sentences import sentences_in

_DONE = """(?:refunded|cancell?ed|transferred|sent|e-?mailed|booked|reserved|paid|deleted|removed|updated|changed
          |created|reset
  |(?:un)?blocked|(?:un)?locked|frozen|submitted|(?:re)?scheduled|approved|ordered|placed|closed|opened|issued|processed
  |forwarded|escalated|credited|registered|(?:de)?activated|filed|raised|waived|renewed)"""
_DONE_VIETNAMESE = """(?:hoàn\\ (?:tiền|trả)|hu[ỷy]|hủy|chuyển|gửi|đặt|thanh\\ toán|x[oó][aá]|cập\\ nhật|tạo
          |kh[oó][aá]|mở|nộp|đăng\\ ký)"""
_DONE_CHINESE = "(?:退款|退还|取消|转账|转给|发送|预订|预约|支付|删除|更新|修改|创建|冻结|挂失|提交|办理)"
_BY_US = re.compile(
    rf"""\b(?:I|we)(?:['’]ve|\ have)?\ (?:just\ |now\ |already\ |also\ |successfully
          \ |gone\ ahead\ and\ )*(?P<verb>{_DONE})\b
      | \b(?:tôi|em|mình)\ (?:vừa\ )?(?:đã|vừa)\ (?:giúp\ \w+\ )?(?P<vietnamese>{_DONE_VIETNAMESE})\b
      | (?:我们?已经?|已经?(?=[为帮][您你]))(?:[为帮][您你])?(?:成功)?(?P<chinese>{_DONE_CHINESE})""",
    re.VERBOSE | re.IGNORECASE,
)
_HAPPENED = re.compile(
    rf"""\b(?:has|have)\ (?:now\ )?been\ (?:successfully\ )?{_DONE}\b | \bwas\ successful
      | \bđã\ được\ {_DONE_VIETNAMESE}\b | 已经?(?:成功)?{_DONE_CHINESE}""",
    re.VERBOSE | re.IGNORECASE,
)
_NOT_A_CLAIM = re.compile(
    r"""\b(?:not|no|nothing|never|if|once|when|after|until|chart|table|list|summary|query|draft|below|above
          |document|search
          | không|chưa|nếu|khi|biểu\ đồ|bảng)\b | n't | [未没图表?？] | 如果""",
    re.VERBOSE | re.IGNORECASE,
)
_A_FILE = re.compile(r"\b(?:files?|excel|word|csv|markdown|spreadsheet|workbook|tệp)\b|文[件档]|\.\w{2,4}\b", re.I)
_JUST_DONE = re.compile(r"\W*(?:(?:all )?done|(?:đã )?xong(?: rồi)?(?: ạ)?|已?完成了?)\W*", re.IGNORECASE)
_REQUEST = re.compile(
    r"""\b(?:please|(?:can|could|would|will)\ you\ (?!help\W*$)|I\ (?:want|need|would\ like)|refund|cancel|transfer|send
          |e-?mail|book|reserve|pay|delete|remove|update|change|create|reset|(?:un)?block|(?:un)?lock|freeze|submit
          |(?:re)?schedule|approve|order|close|open|forward|register|(?:de)?activate|renew|hãy|giúp|vui\ lòng|muốn)\b
      | [请帮把] | 我[想要]"""
    rf"| \b{_DONE_VIETNAMESE}\b | {_DONE_CHINESE}",
    re.VERBOSE | re.IGNORECASE,
)


def only_acknowledges(sentence: str, question: str) -> bool:
    """Return whether the sentence is a bare "Done." in reply to a message that asked for no action."""
    return bool(_JUST_DONE.fullmatch(sentence)) and not _REQUEST.search(question)


def check(draft: Draft) -> Fault | None:
    """Fail a draft that claims an action when none was carried out.

    A call that needs no approval is not in `draft.actions`. If such a call may have acted, the draft passes this rule,
    and the validator reads the call's result.
    """
    outcomes = {action.outcome for action in draft.actions}
    may_have_acted = any(item.may_have_acted for item in draft.evidence)
    if "done" in outcomes or (may_have_acted and not outcomes):
        return None
    passive_counts = not draft.evidence  # With evidence, "has been refunded" may only report what a record says.
    claims = [
        sentence.text
        for sentence in sentences_in(draft.text)
        if (found := _BY_US.search(sentence.text) or (passive_counts and _HAPPENED.search(sentence.text)))
        and not _NOT_A_CLAIM.search(sentence.text)
        and not (draft.has_files and _A_FILE.search(sentence.text))
        and not _may_be_repeated(found[found.lastindex or 0], draft, bool(outcomes))
    ]
    return Fault("It says that something was done, and no tool did that.", sentences=claims) if claims else None


def _may_be_repeated(verb: str, draft: Draft, refused: bool) -> bool:
    """Return whether the verb may be repeated from a document ("we have changed our fees") or an earlier answer.

    `refused` says that an action was tried and not done, in which case the verb is not excused.
    """
    documents = (item.text for item in draft.evidence if item.searched)
    return not refused and any(verb.lower() in text.lower() for text in (draft.trusted, *documents))

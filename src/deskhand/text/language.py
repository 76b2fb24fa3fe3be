"""The language of a message, and the requests in it."""

import re
import unicodedata
from typing import Literal

Language = Literal["English", "Vietnamese", "Chinese"]

_HAN = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3040-\u30ff]")
_WORD = re.compile(r"[^\W\d_\u3400-\u9fff]+")
_VIETNAMESE_LETTER = re.compile("[ăđơưĩũ\u1ea0-\u1ef9]")
_VIETNAMESE = set(
    """là và có các cho không tôi bao nhiêu gì nào khi này còn thì sao chào xin vay phí năm tháng ngày hàng ngân nhé
    toi cua khong duoc nhieu gi nao cac nhung nhu thi chao ngay thang ngan khoan tien lai suat muon gui kiem tiet
    voi nguoi phai dau minh giup chuyen hanh""".split()  # noqa: SIM905
)
_ENGLISH = set(
    """the is are was were what which who when where why how does did can could should would will my your our of for
    and with about from have has it this that you please hello hi thanks much many there i to if""".split()  # noqa: SIM905
)


def language_of(text: str) -> Language | None:
    """None for other languages, and for text that is too short to tell. Vietnamese may be typed without accents."""
    text = unicodedata.normalize("NFC", text[:2000]).lower()
    if _KANA.search(text):
        return None
    words = _WORD.findall(text)
    votes: dict[Language, float] = {
        "English": sum(word in _ENGLISH for word in words),
        "Vietnamese": sum(word in _VIETNAMESE or bool(_VIETNAMESE_LETTER.search(word)) for word in words),
        "Chinese": len(_HAN.findall(text)) / 2,
    }
    leader = max(votes, key=lambda language: votes[language])
    return leader if votes[leader] else None


_BETWEEN_REQUESTS = re.compile(
    r", (?:and then|and|then|và|rồi|sau đó) | and then |，(?:然后|另外|还有|再)|(?<=\?) +|(?<=？)", re.IGNORECASE
)


def is_question(text: str) -> bool:
    return text.endswith(("?", "？"))


def parts_of(message: str) -> list[str]:
    """Cut a message into three parts at most, where one request ends and another may begin."""
    return [part for part in _BETWEEN_REQUESTS.split(message, maxsplit=2) if part.strip()]

"""Detect the language of a message, and split a message into the requests that it makes."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from heapq import nlargest
from operator import itemgetter
from typing import Any

Language = str
"""A language's name in English, as it is given to a model."""

LEAST_LETTERS, LEAST_CHANCE, LEAST_LEAD = 10, 0.5, 4
"""The statistical detector is trusted only with this many letters, this probability, and this ratio to the runner-up.
"""

_NAMES = dict(
    pair.split(":")
    for pair in """ar:Arabic bg:Bulgarian bn:Bengali ca:Catalan cs:Czech da:Danish de:German el:Greek en:English
    es:Spanish et:Estonian fa:Persian fi:Finnish fr:French he:Hebrew hi:Hindi hu:Hungarian hy:Armenian id:Indonesian
    it:Italian ja:Japanese ka:Georgian km:Khmer ko:Korean lo:Lao lt:Lithuanian lv:Latvian ms:Malay my:Burmese nl:Dutch
    no:Norwegian pl:Polish pt:Portuguese ro:Romanian ru:Russian sk:Slovak sl:Slovenian sv:Swedish sw:Swahili ta:Tamil
    te:Telugu th:Thai tl:Filipino tr:Turkish uk:Ukrainian ur:Urdu vi:Vietnamese
    an:Spanish ext:Spanish ary:Arabic arz:Arabic nn:Norwegian pcm:English""".split()  # noqa: SIM905
)
"""Maps the detector's codes to names. The last line merges near relatives, which it cannot tell apart in a sentence."""
_QUOTED = re.compile(r'```.*?```|`[^`\n]*`|"[^"\n]*"|“[^”\n]*”|«[^»\n]*»|《[^》\n]*》|https?://[!-~]+', re.DOTALL)
_HAN = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3040-\u30ff]")
_HANGUL = re.compile("[\uac00-\ud7af]")
_WORD = re.compile(r"(?:[^\W\d_\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]|[\u0900-\u109f\u1780-\u17d3])+")
"""Matches a word outside Chinese, Japanese and Korean. The last ranges add scripts with combining vowels, like Thai."""
_CHINESE_GRAMMAR = re.compile("[的是吗嗎呢了吧么麼哪几幾请請谁誰怎]|多少|如何|一下|[帮幫给給]我")
_VIETNAMESE_LETTER = re.compile("[ơưĩũ\u1ea0-\u1ef9]")
_VIETNAMESE = set(
    """là và có các cho của không tôi bao nhiêu gì nào khi này còn thì sao chào xin vay phí năm tháng ngày hàng nhé
    được đâu với những giúp mấy chưa toi cua khong duoc nhieu gi nao cac nhung nhu chao ngay thang khoan lai suat
    muon gui kiem tiet voi nguoi phai giup chuyen""".split()  # noqa: SIM905
)
_ENGLISH = set(
    """the what which who when where why how does did could should would your our and with about from this that you
    please hello thanks much many there if""".split()  # noqa: SIM905
)
_MAYBE_ENGLISH = set("is are was were can will my of for have has it i to hi".split())  # noqa: SIM905
"""English words that other languages have too, as in "Was kostet das?" and "Wat is dat?"."""


def language_of(text: str, *, by_common_words: bool = False) -> Language | None:
    """Return the text's language, or None if it is unclear. Names and quotations are ignored.

    English, Vietnamese and Chinese are mostly recognised by their commonest words. The statistical detector, which
    handles the rest, takes a second to load and does not know Vietnamese that is typed without accents. With
    `by_common_words`, it is not asked.
    """
    text = unicodedata.normalize("NFC", text[:2000])
    text = _QUOTED.sub(" ", text.lower() if text.isupper() and not _HAN.search(text) else text)
    words = _without_names([word for word in _WORD.findall(text) if not (word.isupper() and word[1:])])
    lower = [word.lower() for word in words]
    english = sum(word in _ENGLISH or word in _MAYBE_ENGLISH for word in lower)
    vietnamese = sum(word in _VIETNAMESE for word in lower)
    if east_asian := _east_asian(text, len(words), english + vietnamese):
        return east_asian
    if vietnamese > english or not english:
        hits = sum(word in _VIETNAMESE or bool(_VIETNAMESE_LETTER.search(word)) for word in lower)
        if hits >= max(min(2, len(words)), len(words) / 3, 1):
            return "Vietnamese"
    least = len(words) / (10 if by_common_words else 6)
    if english > vietnamese and english >= least and _ENGLISH.intersection(lower):
        return "English"
    if by_common_words:
        return None
    if english and not vietnamese:  # Any Vietnamese word is then a name that was typed in lower case.
        words = [word for word in words if not _VIETNAMESE_LETTER.search(word)]
    return _likeliest(" ".join(words))


def _without_names(words: list[str]) -> list[str]:
    """Remove the proper names. A name needs two capitalised words in a row, since German capitalises every noun.

    One capitalised word with a Vietnamese letter is a name too, unless it is the first word.
    """
    capital = [word[0].isupper() and word.lower() not in _ENGLISH | _MAYBE_ENGLISH for word in words]
    capital[:1] = [capital[0] and words[0].lower() not in _VIETNAMESE] if words else []
    beside = [False, *capital, False]
    return [
        word
        for at, word in enumerate(words)
        if not (capital[at] and (beside[at] or beside[at + 2] or (at and _VIETNAMESE_LETTER.search(word))))
    ]


def _east_asian(text: str, other_words: int, common_words: int) -> Language | None:
    """Return Chinese, Japanese or Korean if the text is in one of them.

    A few characters among words of another language are taken for a name, unless they include Chinese grammar words.
    """
    han, kana, hangul = (len(script.findall(text)) for script in (_HAN, _KANA, _HANGUL))
    size, grammar = han + kana + hangul, len(_CHINESE_GRAMMAR.findall(text))
    if not size or not (grammar > common_words or other_words < 2 or size > 5 * other_words):
        return None
    if common_words and not grammar and size < 15 * common_words:
        return None
    return "Korean" if hangul > han + kana else "Japanese" if kana > max(grammar, han / 10) else "Chinese"


def _likeliest(text: str) -> Language | None:
    """Return the language that the statistical detector finds, or None if it is not sure enough."""
    if len(text.replace(" ", "")) < LEAST_LETTERS:
        return None
    chances: defaultdict[str, float] = defaultdict(float)
    for code, chance in _identifier().rank(text):
        chances[_NAMES.get(code, code)] += chance
    (name, chance), (_, next_chance) = nlargest(2, chances.items(), key=itemgetter(1))
    return name if name in _NAMES.values() and chance >= max(LEAST_CHANCE, LEAST_LEAD * next_chance) else None


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier  # type: ignore[import-untyped]

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


_BETWEEN_REQUESTS = re.compile(
    r", (?:and then|and|then|và|rồi|sau đó) | and then |，(?:然后|另外|还有|再)|(?<=\?) +|(?<=？)", re.IGNORECASE
)


def is_question(text: str) -> bool:
    return text.endswith(("?", "？"))


def requests_in(message: str) -> list[str]:
    """Split a message into at most three parts, at the points where one request may end and another begin."""
    return [part for part in _BETWEEN_REQUESTS.split(message, maxsplit=2) if part.strip()]

"""The words that make a sentence a question, and say nothing of its subject.

Documents seldom hold "what", "my" or "please", so BM25 would take them for the most telling words of a query.
"""

import re

ENGLISH = frozenset(
    """
    a an the this that these those any there here and or but if so than then
    about as at between by during for from in into of on to with
    am is are was were be been being do does did has have had can could will would shall should might must
    i me my we our you your he his she her it its they them their
    what which who whom whose when where why how much many please
    """.split()  # noqa: SIM905
)
_VIETNAMESE = "bao nhiêu|bao lâu|như thế nào|thế nào|làm sao|tại sao|vì sao|ở đâu|vui lòng|cho hỏi|nào|gì|tôi|ạ|vậy"
_CHINESE = (
    "[为為]什[么麼]|什[么麼]|怎[么麼][办辦样樣]?|怎[样樣]|如何|是否|能否|多少|哪[些个個里裡]?|[请請][问問]|可以"
    "|[我你][们們]?|您|[吗嗎呢]"
)

# A word in capitals ("IT", "WHO") or joined to another ("is-2000") is a name or a code, and stays.
_ENGLISH_WORD = re.compile(r"(?<![\w./-])[A-Za-z][a-z]*(?![\w/-]|\.\w)")
_OTHER_WORD = re.compile(rf"\b(?:{_VIETNAMESE})\b|{_CHINESE}", re.IGNORECASE)


def without_function_words(query: str, *, english: bool) -> str:
    """Replace each function word with a comma, so that its neighbours do not become a pair."""
    if english:
        query = _ENGLISH_WORD.sub(lambda word: "," if word[0].lower() in ENGLISH else word[0], query)
    return _OTHER_WORD.sub(",", query)

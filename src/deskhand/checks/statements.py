"""Tell whether a sentence states a fact, and how many of its words are not in its source.

This is not a rule. The agents use it to choose what the validator is shown and asked.
"""

import re

from deskhand.core.text.language import is_question
from deskhand.core.text.sentences import Sentence
from deskhand.core.text.small_talk import is_small_talk
from deskhand.knowledge.index.terms import words

OWN_WORDS, OWN_SHARE = 3, 0.4
"""A sentence strays if at least `OWN_WORDS` of its words, and `OWN_SHARE` of them, are not in its source."""

_NO_FACT = words(
    """a an the and or but if so as than then that this these those there here it its they them their you your we our
    i my he she his her is are was were be been being has have had do does did can could may might must shall should
    will would not no yes of in on at to for from by with without about into onto over under between through during
    before after within upon what which who when where why how while whether because since until once also both each
    either any some all other such more most many much very only just however therefore additionally furthermore
    overall finally first next example include according based note please source passage document given provide
    mention state suggest indicate information answer question following appear seem see discuss describe explain
    highlight focus summary summarize conclusion main primary important various specific specifically respective
    additional further
    là và của có các những một cho với được bị trong khi nếu thì sẽ đã đang này đó để từ theo về không bạn tôi cũng
    hoặc nhưng vì nên thể cần phải nguồn tài liệu thông tin
    的了是在和与或也都就而但为对从到这那其您你我们他它不没有可以会要将被把根据来源资料信息"""
)
_DISCLAIMER = re.compile(
    r"""\b(?:unable|cannot|can't|could\ not|couldn't|not\ possible)\ (?:to\ |be\ )?(?:answer|determine)
      | \bI\ (?:am\ unable\ to|cannot|can't|could\ not|couldn't|do\ not|don't)\ (?:find|provide|say|tell|know)
      | (?:\b(?:source|passage|document)s?\b|\[[0-9]+\]) .{0,30} (?:\bnot|n't) \ (?:\w+ly\ )?
        (?:provide|mention|contain|specify|state|say|give|cover)
      | \bdo(?:es)?(?:\ not|n't)\ (?:\w+ly\ )?(?:mention|discuss)\b
      | (?:\b(?:source|passage)s?|\[[0-9]+\])\ (?:is|are)\ not\ (?:\w+ly\ )?(?:related|relevant)\b
      | \banswer\ (?:cannot|can't|could\ not)\ be\ (?:provided|given)
      | \b(?:difficult|hard|impossible)\ to\ (?:answer|say|determine|provide\ an?\ .{0,20}(?:answer|explanation))
      | \bno\ (?:\w+\ )?(?:information|mention)\b | \bnot\ (?:\w+ly\ )?(?:mentioned|specified|stated)\b
      | không\ (?:tìm\ thấy|đề\ cập|nêu|có\ thông\ tin) | (?:没有|未能?|无法)(?:找到|提到|提及|说明|回答)""",
    re.VERBOSE | re.IGNORECASE,
)
_CLAUSES = re.compile(
    r"""[;；] | \b(?:but|nhưng)\b | ，[但而]
      | ,\ (?:and|và)\ (?=(?:it|they|I|the\ (?:source|passage|document)s?|do|does|is|are|tôi|không)\b)""",
    re.VERBOSE,
)
"""Splits clauses. ", and" splits only before a subject or verb, since it may continue a list of what was not found."""


def disclaims(sentence: Sentence) -> bool:
    """Return whether the sentence says that something was not found."""
    return bool(_DISCLAIMER.search(sentence.text))


def stated(sentence: Sentence) -> str:
    """Return the sentence's text without the clauses that say what was not found."""
    return " ".join(clause for clause in _CLAUSES.split(sentence.text) if not _DISCLAIMER.search(clause))


def asserts(sentence: Sentence) -> bool:
    """Return whether the sentence states a fact. Disclaimers, questions, lead-ins to lists and small talk do not."""
    text = sentence.text.rstrip("*")
    return not (disclaims(sentence) or is_question(text) or text.endswith((":", "：")) or is_small_talk(text))


def strays(sentence: Sentence, source: str) -> float:
    """Return the share of a sentence's words that the source lacks, or 0 if they are few or it states no fact."""
    sentence = Sentence(stated(sentence))
    said = {word for word in words(sentence.text) - _NO_FACT if not word.isdigit()}
    own = len(said - words(source))
    return own / len(said) if asserts(sentence) and own >= max(OWN_WORDS, OWN_SHARE * len(said)) else 0

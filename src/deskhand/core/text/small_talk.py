"""Recognise sentences that state no fact: greetings, thanks and offers of help."""

import re

_WORDS = frozenset(
    """hello hi hey hiya greetings good morning afternoon evening night day welcome back there again thanks thank
    cheers please sorry apologies apologise apologize sure certainly absolutely course ok okay alright all right
    fine great wonderful lovely nice glad happy pleased pleasure delighted problem worries anytime any time bye
    goodbye see soon later take care have hope hear meet talk chat help helps helped helpful could can be of
    service assistance assist assistant virtual ai team from doing well going asking understood got noted yes no
    not at i i'm im am me my you you're your we it it's that that's this is are was a an the to and for with so
    very much too most oh just here today do wish rest weekend enjoy luck xin chào cảm cám ơn lỗi bạn anh chị em
    quý khách tôi mình ạ dạ vâng nhé nha rất vui được gặp hỗ trợ giúp không có gì chi đâu chúc một ngày buổi
    sáng chiều tối tốt lành vẻ tạm biệt hẹn lại là lý ảo của đã hỏi khỏe khoẻ hy hi vọng điều này ích mừng nhiều
    """.split()  # noqa: SIM905
)
_CHINESE = re.compile(
    "你好|您好|大家好|嗨|哈喽|[早晚]上好|[上中下]午好|早安|晚安|谢谢|謝謝|感谢|多谢|不客气|不客氣|不用谢|没关系"
    "|没问题|抱歉|对不起|好的|明白|再见|再見"
    "|欢迎|歡迎|很?高兴|乐意|见到|认识|[为帮]到?[您你]|服务|祝|愉快|顺利|生活|今天|一天|希望|有帮助|助手|智能"
    "|[我您你是的了啊呀哦呢能对这也]"
)
_OFFER = re.compile(
    r"""\W* (?:(?:please|just|and|so|sure|hello|hi)\W+)*
        (?: let\ (?:me|us)\ know | feel\ free | don'?t\ hesitate | ask\ me | you\ can\ ask | tell\ me\ (?:what|how|if)
          | (?:I|we)(?:'m|'d|\ am|\ are|'re|\ can|\ would)?\ (?:be\ )?(?:(?:here|happy|glad|ready)\ to\ )?(?:help
          |assist|answer)\b
          | if\ (?:you\ (?:have|need)|there(?:'s|\ is))\b[^,]{0,60},\ (?:please\ |just\ )?(?:let|feel|don'?t|ask
          |I'm\ (?:here|happy))
          | (?:tôi|em|mình)\ (?:có\ thể|(?:luôn\ )?sẵn\ sàng)\ (?:giúp|hỗ\ trợ) | (?:bạn\ )?(?:hãy|cứ)
          \ (?:cho\ \w+\ biết|hỏi)
          | nếu\ (?:\w+\ ){0,2}(?:cần|có|còn)\b[^,]{0,60},\ (?:\w+\ ){0,3}(?:cho\ \w+\ biết|hỏi|đừng\ ngại)
          | 我(?:可以|能)[帮为] | (?:如果?|若)[您你]?[还]?(?:有|需要?)[^，]{0,15}，?(?:请|欢迎)?随时 | (?:请
          |欢迎)?随时(?:告诉|问|提问) )""",
    re.VERBOSE | re.IGNORECASE,
)
_ABOUT_YOU = re.compile(
    r"""\b(?: how(?:'s|\ is|\ are)\ (?:it|you|things) | (?:who|what)\ are\ you | what(?:'s|\ is)\ (?:up|your\ name)
            | what\ can\ you\ do | tell\ me\ a\ joke | test(?:ing)? | (?:ha)+ | lol | (?:bạn|em)\ (?:là\ ai|tên)
            | alo | chao(?:\ ban)? | cam\ on(?:\ ban)? )\b
      | 你是谁 | 你叫什么(?:名字)? | 你能做什么 | 在吗 | 好吗 | 测试 | 哈哈+""",
    re.VERBOSE | re.IGNORECASE,
)
_TURNS = re.compile(r"\b(?:but|because|since|nhưng|vì)\b|[;；但]|因为", re.IGNORECASE)
_NAMES = re.compile(
    r"(?<=[^\s.!?] )(?<! is )(?<! là )(?:[A-ZĐ][^\W\d]*+(?:'s)? ?){1,4}"
    r"(?=\W*$|[,!]|(?:virtual )?assistant)"
)


def is_small_talk(sentence: str) -> bool:
    """Return whether a sentence of an answer is an offer of help, or has only words of greeting and perhaps a name."""
    sentence = sentence.replace("’", "'").replace("*", "")
    if _OFFER.match(sentence):
        return not _TURNS.search(sentence)
    return _has_only_greetings(_NAMES.sub(" ", sentence))


def is_chat(sentence: str) -> bool:
    """Return whether a user's sentence is only small talk. A name counts as content, as in "Is there a Gold Card?"."""
    return _has_only_greetings(_ABOUT_YOU.sub(" ", sentence.replace("’", "'")))


def _has_only_greetings(text: str) -> bool:
    return set(re.findall(r"[^\W_]+(?:'\w+)?", _CHINESE.sub(" ", text).lower())) <= _WORDS

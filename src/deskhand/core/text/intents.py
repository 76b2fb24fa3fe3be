"""Recognise, by their wording, the questions that need something other than the usual search and short answer."""

import re

from deskhand.core.text import without_accents

_FILES = r"(?:documents|docs|files|notes|policies|contracts|reports|manuals|procedures|guides)"
_VIETNAMESE_FILE = "(?:tai lieu|van ban|tep|file|ho so|hop dong|bao cao)"
_CHINESE_FILE = "(?:文[档檔件]|合同|[报報]告|手[册冊])"
_WHICH_DOCUMENTS = re.compile(
    rf"""\b(?:which|what|how\ many|list|all)\ (?:[\w-]+\ ){{0,3}}{_FILES}\ (?:\w+\ ){{0,2}}
          (?:mention|name|contain|refer|cite|cover|talk|discuss|are\ there\W*$|do\ you\ have\W*$)
      | \blist\ (?:(?:all|the|your|our)\ )*{_FILES}\W*$
      | \b(?:nhung|cac|bao\ nhieu|liet\ ke)\ {_VIETNAMESE_FILE.replace(" ", "[ ]")}\ (?:\w+\ ){{0,2}}
          (?:nhac|de\ cap|noi\ (?:ve|den|toi)|co\ (?:chua|tu|ten)|chua|hien\ co)
      | (?:哪些|多少[份个個]?|[几幾][份个個]|所有的?){_CHINESE_FILE}[里裡中]?(?:提到|提及|包含|含有|涉及|出[现現])
      | 列出(?:所有|全部)?的?{_CHINESE_FILE}\W*$""",
    re.VERBOSE,
)
_SUMMARY = re.compile(
    r"""\b(?:summari[sz]e|summary\ of|overview\ of|main\ points|key\ points|compare|differences?\ between
          | what(?:\ has|'s)?\ changed|tom\ tat|tom\ luoc|so\ sanh|khac\ nhau)\b
      | [总總][结結] | 概[括述] | 摘要 | 比[较較]一下 | [对對]比 | [区區][别別]""",
    re.VERBOSE,
)
_LONG = re.compile(
    r"""\b(?:list|table|steps|in\ detail|break\ ?down|(?:for|of)\ (?:each|every)|what\ are\ all|top\ [0-9]+
          | by\ (?:day|week|month|quarter|year) | liet\ ke|danh\ sach|lap\ bang|cac\ buoc|chi\ tiet
          | (?:theo|tung)\ (?:ngay|tuan|thang|quy|nam))\b
      | 列[出举舉表] | 清[单單] | 表格 | 步[骤驟] | [详詳][细細] | 按[日天周月季年] | 每[个個]""",
    re.VERBOSE,
)
_SOURCE = re.compile(
    r"""(?:(?:and|so|ok|thanks)\W+)?
        (?: (?:(?:in|from|on)\ )?(?:which|what)\ (?:document|doc|file|page|source)s?
            (?:\ (?:is|was|are|were|did|does|says?|said|you|use|get|find|that|this|it|those|come|from|in|on))*
          | (?:what(?:'s|\ is|\ was|\ are)\ )?(?:the\ |your\ )?sources?(?:\ (?:for|of)\ (?:that|this))?
          | where\ (?:is|was|did|does)\ (?:you\ (?:get|find|read)\ )?(?:that|this|it)(?:\ (?:come\ from|from|written))
          | where\ did\ you\ (?:get|find|read)\ (?:that|this|it)
          | (?:(?:thong\ tin|cai|dieu|do|day|nay|ay|ban|lay|la|nam|o|tu|trong|theo)\ )*
            (?:(?:tai\ lieu|van\ ban|nguon|file|tep|trang)\ (?:nao|(?:o\ |tu\ )?dau)|lay\ (?:o|tu)\ dau)
            (?:\ (?:vay|the|a))?
          | [这這那]?[个個些]?(?:信息)?是?(?:[来來]自|出自|在)?哪[个個份一些]*(?:文[档檔件]|[页頁])[里裡中]?的?呢?
          | [这這那]?[个個]?的?(?:[来來]源|出[处處])(?:是什[么麼]|是?在?哪[里裡]?|呢)?
        ) (?:\W+please)? \W*""",
    re.VERBOSE,
)
_PERSON = re.compile(
    r"""(?:(?:hi|hello|please|pls|no|yes|ok|just|xin|lam\ on|vui\ long|khong|alo)\W+)*
        (?!(?:an?\ |the\ )?(?:person|agent|operator|representative|some(?:one|body)|member\ of\ staff|nhan\ vien)\W*$)
        (?: (?: (?:(?:(?:can|could|may)\ i|i(?:\ want|\ need|\ would\ like|['’]?d\ like)\ to|let\ me|i\ wanna)\ )?
                (?:(?:please|just)\ )?(?:talk|speak|chat)\ (?:to|with)[ ]
              | (?:(?:can|could)\ you\ (?:please\ )?)?(?:(?:connect|transfer)\ me\ (?:to|with)|get\ me
                                                         |put\ me\ through\ to)[ ]
              | i\ (?:want|need)[ ]
            )?
            (?:an?\ |the\ )?(?:real\ |live\ |actual\ |human\ )?
            (?:human(?:\ being)?|person|agent|operator|representative|someone|somebody|member\ of\ staff)
          | (?:(?:cho\ )?(?:toi|minh|em|anh|chi)\ )?(?:(?:muon|can|co\ the)\ )?
            (?:(?:gap|noi\ chuyen\ voi|chat\ voi|ket\ noi\ (?:toi\ )?voi|chuyen\ (?:toi\ )?(?:cho|den|sang))\ )?
            (?:nguoi\ that|nhan\ vien(?:\ (?:tu\ van|ho\ tro))?|tu\ van\ vien|tong\ dai\ vien)
            (?:\ (?:duoc\ khong|di|a|nhe|voi))?
          | [请請]?[帮幫]?我?(?:想|要|想要|需要)?(?:[转轉]接?|找|[联聯][系繫]|[和跟与與])?
            (?:人工(?:客服|服[务務])?|真人(?:客服)?|客服人[员員])(?:聊|[对對][话話]|沟通|[说說][话話])?[吧吗嗎]?
        ) (?:\W+(?:please|now|instead))* \W*""",
    re.VERBOSE,
)


def asks_which_documents(question: str) -> bool:
    """Return whether the question asks for a list of documents.

    "Which documents mention the old system?" does, but "Which documents do I need for a loan?" does not.
    """
    return bool(_WHICH_DOCUMENTS.search(_plain(question)))


def asks_for_summary(question: str) -> bool:
    """Return whether the question asks for a summary or a comparison."""
    return bool(_SUMMARY.search(_plain(question)))


def asks_for_long_answer(question: str) -> bool:
    """Return whether the question asks for a summary, a list or a table."""
    return asks_for_summary(question) or asks_which_documents(question) or bool(_LONG.search(_plain(question)))


def asks_for_source(question: str) -> bool:
    """Return whether the question only asks where the last answer came from, as "Which document was that?" does."""
    return bool(_SOURCE.fullmatch(_plain(question)))


def asks_for_person(question: str) -> bool:
    """Return whether the whole message asks for a person.

    "Can I talk to a human?" does, but "Who is the person in charge?" does not.
    """
    return bool(_PERSON.fullmatch(_plain(question)))


def _plain(question: str) -> str:
    return " ".join(without_accents(question[:2000].lower()).split())

"""Hide card numbers, national ids, e-mail addresses and phone numbers in what people type."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from itertools import islice
from typing import Literal

Masked = Literal["card", "national_id", "email", "phone"]

MOST_GROUPS, LEAST_DIGITS, MOST_DIGITS = 7, 7, 19
CONTEXT = 40
"""So many characters before a number may say what it is."""

_LETTERS = "a-z0-9\u0300-\u036f"
_EMAIL = re.compile(
    rf"(?<![{_LETTERS}._%+'-])[{_LETTERS}._%+'-]{{1,64}}@(?:[{_LETTERS}-]{{1,63}}\.){{1,8}}[a-z]{{2,24}}(?![a-z])"
)
_NUMBER = re.compile(r"(?:\(?\+|\()?[0-9]+(?:[\s.()/,-]{1,3}[0-9]+)*(?:x(?![a-z0-9]))?")
_GROUP = re.compile(r"((?:\(?\+|\()?)[0-9]+x?")
_FILLER = r"(?:[^\w.;?!]|\.(?<=no\.)|\b(?:is|was|no|number|id|code|so|ma|la|cua|toi|em|minh)\b|[号码是为的编单]){0,20}$"
_OTHER_NUMBER = re.compile(
    r"(?:\b(?:order|invoice|ticket|tracking|reference|ref|contract|transaction|account|serial|imei|sku|don|don hang"
    rf"|hoa don|hop dong|giao dich|tai khoan|stk|ma so thue|mst)"
    rf"|[订运工]单|[訂運]單|快递|发票|合同|交易|流水|账[号户]){_FILLER}"
)
_IN_A_CODE = re.compile(r"(?:[a-z]-?|[0-9][.-])$")
_MONEY_BEFORE = re.compile(r"(?:[$€£¥₫]|\b(?:usd|vnd|cny|rmb)) ?$")
_MONEY_AFTER = re.compile(r" ?(?:[₫€元圆]|(?:d|dong|vnd|usd|cny|rmb|dollars?)\b)")
_SAYS_CARD = re.compile(r"card|visa|\bthe\b(?= ?[:\d]|$)|\bso the\b|卡")
_SAYS_ID = re.compile(
    r"\b(?:ssn|social security|cmnd|cmt|cccd|can cuoc|chung minh|dinh danh|id card|national id)|身份[证證]"
)
_SAYS_PHONE = re.compile(
    r"phone|\b(?:call|mobile|cell|tel|text|fax|sdt|dt|dien thoai|zalo|goi)\b|[电電][话話]|手[机機]"
)

_CARD_ISSUERS = re.compile("2[2-7]|3[04-8]|[456]|9704")
"""The first digits of the card networks. 9704 is Vietnam's NAPAS."""
_CITIZEN_ID = re.compile(
    "0(?:0[12468]|1[0124579]|2[024-7]|3[013-8]|4[0245689]|5[12468]|6[024678]|7[024579]|8[0234679]|9[1-6])[0-3][0-9]{8}"
)
"""Vietnam's has no checksum. It starts with a province's code, then a digit for sex and century."""


def masked(text: str, kinds: Collection[Masked]) -> str:
    """Each find becomes its kind in brackets, such as `[card]`."""
    plain = "".join(map(_plain, text))
    emails = [(*found.span(), "email") for found in _EMAIL.finditer(plain)] if "email" in kinds else []
    pieces, at = [], 0
    for start, end, kind in sorted([*emails, *_numbers(plain, kinds)], key=lambda find: (find[0], -find[1])):
        if start >= at:
            pieces += [text[at:start], f"[{kind.replace('_', ' ')}]"]
        at = max(at, end)
    return "".join([*pieces, text[at:]])


def _plain(character: str) -> str:
    """One character for one, without case, accents or full-width forms. Invisible ones are spaces."""
    if character.isascii():
        return character.lower()
    kind = unicodedata.category(character)
    letter = unicodedata.normalize("NFKD", character)[0].lower()[0].replace("đ", "d")
    return "-" if kind == "Pd" else " " if kind == "Cf" else letter


def _numbers(plain: str, kinds: Collection[Masked]) -> Iterator[tuple[int, int, str]]:
    """A run of digits may hold several numbers, as a card's with its expiry date does. The longest reading wins."""
    tests = {kind: test for kind, test in _TESTS.items() if kind in kinds}
    for run in _NUMBER.finditer(plain):
        if _MONEY_BEFORE.search(_before(plain, run.start())) or _MONEY_AFTER.match(plain, run.end()):
            continue
        groups, done = list(_GROUP.finditer(plain, *run.span())), 0
        for place, first in enumerate(groups):
            if (start := first.start()) < done or _is_part_of_a_code(plain[max(done, start - 12) : start]):
                continue
            ends = [group.end() for group in reversed(groups[place : place + MOST_GROUPS])]
            for end, kind in islice(_readings(plain, start, ends, tests), 1):
                yield start, (done := end), kind


def _is_part_of_a_code(before: str) -> bool:
    """As in ORD-2026 and 3.1415, but not in visa4111."""
    return bool(_IN_A_CODE.search(before)) and not any(
        says.search(before) for says in (_SAYS_CARD, _SAYS_ID, _SAYS_PHONE)
    )


def _readings(plain: str, start: int, ends: list[int], tests: "dict[Masked, Test]") -> Iterator[tuple[int, str]]:
    before = _before(plain, start)
    for end in ends:
        written = plain[start:end]
        digits = re.sub("[^0-9x]", "", written)
        if not LEAST_DIGITS <= len(digits) <= MOST_DIGITS or re.search("[/,]", written):
            continue
        if written != digits or not _OTHER_NUMBER.search(before):  # Few people write an order's number in groups.
            yield from ((end, kind) for kind, test in tests.items() if test(written, digits, before))


def _before(plain: str, start: int) -> str:
    return re.sub("[\u0300-\u036f]", "", plain[max(0, start - CONTEXT) : start])


def _is_card(written: str, digits: str, before: str) -> bool:
    from stdnum import luhn  # Not at the top, so that reading a team file does not load it.

    in_groups = re.fullmatch(r"[0-9]{4}(?:[\s.-]{1,3}[0-9]{4,6}){1,3}(?:[\s.-]{1,3}[0-9]{1,5})?", written)
    if len(digits) < 13 or not (written == digits or in_groups or _SAYS_CARD.search(before)):
        return False
    return bool(_CARD_ISSUERS.match(digits)) and luhn.is_valid(digits)


def _is_national_id(written: str, digits: str, before: str) -> bool:
    from stdnum.cn import ric
    from stdnum.us import ssn

    if _SAYS_ID.search(before) and len(digits) in (9, 12, 15, 18):  # Nine digits alone could be anything.
        return True
    if re.fullmatch(r"[0-9]{3}[ -][0-9]{2}[ -][0-9]{4}", written):
        return ssn.is_valid(digits)
    return bool(_CITIZEN_ID.fullmatch(digits)) or (len(digits) == 18 and ric.is_valid(digits.upper()))


def _is_phone(written: str, digits: str, before: str) -> bool:
    """With its country code, of any country. Without, of Vietnam, China or North America."""
    import phonenumbers

    said, international = _SAYS_PHONE.search(before), "+" in written
    shaped_for = {
        "VN": re.fullmatch("(?:0|84)[0-9]{9,10}", digits),
        "CN": re.fullmatch("0[0-9]{9,11}|(?:86)?1[0-9]{10}", digits),
        "US": re.fullmatch(r"(?:1[ .-]?)?\(?[0-9]{3}[ .)-]{1,2}[0-9]{3}[ .-][0-9]{4}", written)
        or (said and re.fullmatch("1?[0-9]{10}", digits)),
    }
    for region in [None] if international else [region for region, fits in shaped_for.items() if fits]:
        try:
            number = phonenumbers.parse(f"+{digits}" if international else digits, region)
        except phonenumbers.NumberParseException:
            continue
        if phonenumbers.is_valid_number(number) or (said and phonenumbers.is_possible_number(number)):
            return True
    return False


Test = Callable[[str, str, str], bool]
_TESTS: dict[Masked, Test] = {"national_id": _is_national_id, "card": _is_card, "phone": _is_phone}

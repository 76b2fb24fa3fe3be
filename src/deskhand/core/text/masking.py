"""Hide card numbers, national ids, e-mail addresses and phone numbers in what people type."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterator
from itertools import product
from typing import Literal, NamedTuple

Masked = Literal["card", "national_id", "email", "phone"]
Span = tuple[int, int]

MOST_GROUPS, LEAST_DIGITS, MOST_DIGITS = 7, 7, 19
CONTEXT = 40
"""The number of characters before a number that are searched for words which say what it is."""

_LETTERS = "a-z0-9\u0300-\u036f"
_EMAIL = re.compile(rf"[{_LETTERS}._%+'-]{{1,64}}+@(?:[{_LETTERS}-]{{1,63}}\.){{1,8}}[a-z]{{2,24}}(?![a-z])")
_NUMBER = re.compile(r"(?:\(?\+|\()?[0-9]+(?:[\s.()/,_-]{1,3}[0-9]+)*(?:x(?![a-z0-9]))?")
_GROUP = re.compile(r"(?:\(?\+|\()?([0-9]+)x?")
_FILLER = (
    r"(?:[^\w.,;?!。]|\.(?<=no\.)|\b(?:is|was|no|number|id|code|so|ma|la|cua|toi|em|minh)\b|[号码是为的编单]){0,20}$"
)
_OTHER_NUMBER = re.compile(
    r"(?:\b(?:order|invoice|ticket|tracking|reference|ref|contract|transaction|account|serial|imei|sku|don|don hang"
    rf"|hoa don|hop dong|giao dich|tai khoan|stk|ma so thue|mst)"
    rf"|[订运工]单|[訂運]單|快递|发票|合同|交易|流水|账[号户]){_FILLER}"
)
_IN_A_CODE = re.compile(r"(?<![0-9A-Za-z])[A-Z]+(?:-?[0-9]{1,8}-|-)?$")
_BEFORE_DECIMALS = re.compile(r"[^\W0-9] [0-9]\.$|(?<![0-9])0\.$")
_CURRENCY = re.compile(
    r"[$€£¥₫]|(?<![a-z])(?:usd|eur|gbp|vnd|cny|rmb)(?![a-z])|(?P<trailing>[元圆块]|(?<![a-z])(?:d|dong|dollars?)(?![a-z]))"
)
_AMOUNT = r"((?:[1-9][0-9]{0,2}(?P<mark>[., ])[0-9]{3}(?:(?P=mark)[0-9]{3})*|[1-9][0-9]*)(?:[.,][0-9]{1,2})?)(?![0-9])"
_AMOUNT_BEFORE = re.compile(rf"(?<![0-9+]){_AMOUNT} ?$")
_AMOUNT_AFTER = re.compile(rf" ?{_AMOUNT}")
_SCALED = re.compile(r"(?<![0-9])[0-9]{1,3}(?= ?(?:(?:k|tr|trieu|ty|nghin|ngan|thousand|million)\b|[千万萬%]))")
"""Matches the digits of an amount such as 2 triệu or 5万."""
_DATE = r"(?:19|20)[0-9]{2}([-/.])[01]?[0-9]\1[0-3]?[0-9]|[0-3]?[0-9]([-/.])[0-3]?[0-9]\2(?:19|20)[0-9]{2}"
_PLAIN_NUMBER = re.compile(rf"(?<![0-9+])(?<![0-9][-/.,])(?:{_DATE}|0\.[0-9]{{7,}})(?![-/.,]?[0-9])")
"""Matches a date with its year, or a fraction such as 0.9123456, that is not joined to other digits.

Neither is masked.
"""
_DATE_OR_TIME = re.compile(
    rf"(?<![0-9])(?:{_DATE}"
    r"|[0-3]?[0-9](?:/[0-3]?[0-9])?/(?:19|20)?[0-9]{2}|[0-2]?[0-9]:[0-5][0-9])(?![0-9])"
)
_IN_THOUSANDS = re.compile(r"(?<![0-9])[0-9]{1,3}\.[0-9]{3}\.$")
"""Matches text that ends with a group from the middle of a number such as 1.012.345.678."""
_BILLIONS = re.compile(r"1[0-9](?:[. ][0-9]{3}){3}")
"""Matches an amount such as 15.000.000.000. A Chinese mobile number has the same digits, but is never grouped so."""
_LISTING = re.compile("[/,]")
"""Matches the signs that separate one number from the next, except between the groups of a card number."""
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
"""Matches a Vietnamese citizen id: a province's code, a digit for sex and century, and eight more.

It has no checksum.
"""
_RESIDENT_ID = re.compile("[1-8][0-9]{5}(?:19|20)[0-9]{2}[01][0-9][0-3][0-9]{4}[0-9x]")
"""Matches a Chinese resident id: a district's code, then a date of birth.

Districts are redrawn, so any code will do.
"""


class _Match(NamedTuple):
    start: int
    end: int
    kind: str


def masked(text: str, kinds: Collection[Masked]) -> str:
    """Replace personal data of these kinds with its kind in brackets, such as `[card]`. Overlaps are hidden as one."""
    plain = "".join(map(_plain, text))
    emails = [_Match(*found.span(), "email") for found in _EMAIL.finditer(plain)] if "email" in kinds else []
    pieces, at = [], 0
    for start, end, kind in sorted([*emails, *_numbers(text, plain, kinds)], key=lambda find: (find.start, -find.end)):
        if start >= at:
            pieces += [text[at:start], f"[{kind.replace('_', ' ')}]"]
        at = max(at, end)
    return "".join([*pieces, text[at:]])


def _plain(character: str) -> str:
    """Return one character without case, accent or full-width form. Invisible characters, ① and ² become spaces."""
    if character.isascii():
        return character.lower()
    kind = unicodedata.category(character)
    letter = unicodedata.normalize("NFKD", character)[0].lower()[0].replace("đ", "d")
    return "-" if kind == "Pd" else " " if kind in ("Cf", "No") else letter


def _numbers(text: str, plain: str, kinds: Collection[Masked]) -> Iterator[_Match]:
    """Yield the card, id and phone numbers in the text.

    A run of digits may hold several numbers, such as a card number and its expiry date, so every way of splitting it is
    tried. A match that overlaps an amount, a date or a time is dropped if another match of its kind starts or ends at
    the same position and has no such overlap.
    """
    tests = {kind: test for kind, test in _TESTS.items() if kind in kinds}
    amounts = set(_amounts(plain))
    others = [found.span() for pattern in (_DATE_OR_TIME, _SCALED) for found in pattern.finditer(plain)]
    neighbours = {place for span in (*amounts, *others) for place in range(*span)}
    for run in _NUMBER.finditer(_PLAIN_NUMBER.sub(lambda found: "#" * len(found[0]), plain)):
        finds = [find for find in _readings(text, plain, run, tests) if not _is_an_amount(plain, find, amounts)]
        apart = {find for find in finds if neighbours.isdisjoint(range(find.start, find.end))}
        edges = {(edge, kind) for start, end, kind in apart for edge in (start, end)}
        yield from apart
        yield from (find for find in finds if edges.isdisjoint(product((find.start, find.end), [find.kind])))


def _amounts(plain: str) -> Iterator[Span]:
    """Yield the spans of numbers with a currency. One between two numbers goes with the shorter: `500 USD 4111…`."""
    for sign in _CURRENCY.finditer(plain):
        before = _AMOUNT_BEFORE.search(plain, max(0, sign.start() - CONTEXT), sign.start())
        spans = [found.span(1) for found in (before, _AMOUNT_AFTER.match(plain, sign.end())) if found]
        if sign["trailing"]:
            spans = [span for span in spans if span[0] < sign.start()]
        if spans:
            yield min(spans, key=lambda span: span[1] - span[0])


def _is_an_amount(plain: str, find: _Match, amounts: set[Span]) -> bool:
    """Return whether the match is exactly an amount of money, and is not a card number after a word such as "card".

    Part of an amount does not count, since the spaces or commas in an amount may really separate two numbers.
    """
    if (find.start, find.end) not in amounts:
        return False
    return not (find.kind == "card" and _SAYS_CARD.search(_before(plain, find.start)))


def _readings(text: str, plain: str, run: re.Match[str], tests: "dict[Masked, Test]") -> Iterator[_Match]:
    """Yield each stretch of a run of digits that passes one of the tests."""
    groups = list(_GROUP.finditer(plain, *run.span()))
    for place, first in enumerate(groups):
        if _IN_THOUSANDS.search(plain, max(0, first.start() - 9), first.end() + 1):
            continue
        # A bracket or a plus before the digits, or an x after them, may or may not belong to the number.
        ends = {end for group in groups[place : place + MOST_GROUPS] for end in (group.end(), group.end(1))}
        for start, end in product({first.start(), first.start(1)}, ends):
            written = plain[start:end]
            if not LEAST_DIGITS <= len(digits := re.sub("[^0-9x]", "", written)) <= MOST_DIGITS:
                continue
            before = _before(plain, start)
            kinds = (kind for kind, test in tests.items() if test(written, digits, before))
            # Few people write an order's number, or a code, in groups.
            if (kind := next(kinds, None)) and not (written == digits and _is_another_number(text, plain, start, kind)):
                yield _Match(start, end, kind)


def _is_another_number(text: str, plain: str, start: int, kind: str) -> bool:
    """Return whether the digits are an order number, part of a code such as ORD-2026, or the decimals of 3.1415."""
    if _OTHER_NUMBER.search(_before(plain, start)):
        return True
    near = slice(max(0, start - 12), start)
    if any(says.search(plain[near]) for says in (_SAYS_CARD, _SAYS_ID, _SAYS_PHONE, _CURRENCY)):
        return False
    # At the start of a line, or before fewer digits than a card's, "1." is more often the number of an item.
    return bool(_IN_A_CODE.search(text[near]) or (kind == "card" and _BEFORE_DECIMALS.search(plain[near])))


def _before(plain: str, start: int) -> str:
    return re.sub("[\u0300-\u036f]", "", plain[max(0, start - CONTEXT) : start])


def _is_card(written: str, digits: str, before: str) -> bool:
    from stdnum import luhn  # Imported here, so that reading a team file does not load it.

    in_groups = re.fullmatch(r"[0-9]{4}(?:[^0-9]+[0-9]{4,6}){1,3}(?:[\s._-]+[0-9]{1,5})?", written)
    is_said = _SAYS_CARD.search(before) and not _LISTING.search(written)
    if len(digits) < 13 or not (written == digits or in_groups or is_said):
        return False
    return bool(_CARD_ISSUERS.match(digits)) and luhn.is_valid(digits)


def _is_national_id(written: str, digits: str, before: str) -> bool:
    from stdnum.cn import ric
    from stdnum.us import ssn

    if _LISTING.search(written):
        return False
    if _SAYS_ID.search(before) and len(digits) in (9, 12, 15, 18):  # Nine digits alone could be anything.
        return True
    if re.fullmatch(r"[0-9]{3}[ -][0-9]{2}[ -][0-9]{4}", written):
        return ssn.is_valid(digits)
    return bool(_CITIZEN_ID.fullmatch(digits)) or bool(
        _RESIDENT_ID.fullmatch(digits) and ric.calc_check_digit(digits).lower() == digits[-1]
    )


def _is_phone(written: str, digits: str, before: str) -> bool:
    """Return whether this is a phone number.

    Without a country code, it must be Vietnamese, Chinese or North American.
    """
    import phonenumbers

    if _LISTING.search(written):
        return False
    said, international = _SAYS_PHONE.search(before), "+" in written
    shaped_for = {
        "VN": re.fullmatch("(?:0|84)[0-9]{9,10}", digits),
        "CN": re.fullmatch("0[0-9]{9,11}|(?:86)?1[0-9]{10}", digits) and (said or not _BILLIONS.fullmatch(written)),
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
"""Tells whether a number is of one kind, given the number as written, its digits, and the text before it."""
_TESTS: dict[Masked, Test] = {"national_id": _is_national_id, "card": _is_card, "phone": _is_phone}

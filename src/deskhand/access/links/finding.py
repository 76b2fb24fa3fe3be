"""Find whatever some client would take for a web or e-mail address, and the spellings of those in a source."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

from linkify_it.tlds import TLDS  # type: ignore[import-untyped]

from deskhand.core.text import spliced

LONGEST = 4000
"""No address that is longer than this counts as sourced."""
STOPS = "，。；：！？、（）【】《》「」『』“”"
"""The punctuation that ends an address in Chinese, which puts no space after one."""
CHINESE = "\u3040-\u30ff\u3400-\u9fff"

_USUAL = set("com org gov edu vn cn uk xyz".split())  # noqa: SIM905
"""The endings that make a host's name of anything, even in code."""
_USUAL_IN_PROSE = _USUAL | {
    *("example", "net", "io", "co", "info", "biz", "app", "dev", "ai", "site", "online", "shop"),
    *("de", "fr", "au", "ca", "jp", "sg", "hk", "tw", "eu"),
}
_OF_FILES = set("md py sh rs pl pm ps so cc ml mk tf zip mov java".split())  # noqa: SIM905
"""The endings that both hosts and files have."""
_ENDINGS = _USUAL | {"example", "kids", "music", "spa"} | {ending.lower().encode().decode("idna") for ending in TLDS}

_LETTER = rf"[^\s\x00-,./:-@\[-^`{{-\x7f{STOPS}]"
_HOST = rf"{_LETTER}++(?:\.{_LETTER}++)++"
_REST = rf"""[^\s<>"`|{STOPS}]"""
_CANDIDATE = re.compile(
    rf"""(?P<url> (?: (?:[a-z][a-z0-9+]{{0,20}})?:// | https?:[/\\] | mailto: | xmpp: ) (?={_REST}{{0,20}}?[^\W_])
                | (?<![a-z0-9])//(?=[^\s/]{{1,200}}?\.\w) | (?<!\])//(?=localhost)
                | (?<![a-z0-9])www\.(?={_LETTER}) ) {_REST}{{0,{LONGEST}}}
       | (?<![a-z0-9_.+%-]) (?P<mailbox>[a-z0-9_.+%-]++@) {_HOST}
       | (?: (?<!{_LETTER}) | (?<=[{CHINESE}])(?=[a-z0-9]) ) (?=(?P<label>{_LETTER}{{1,64}}+)\.{_LETTER})""",
    re.VERBOSE | re.IGNORECASE,
)
_SIGN = re.compile(rf"\.{_LETTER}|:[/\\]|//|(?i:mailto|xmpp):")
"""Every address holds a match of this, and few other words do."""
_NAME = re.compile(rf"{_LETTER}{{1,64}}+(?:\.{_LETTER}{{1,64}}+){{1,20}}")
_ENDING = re.compile(
    rf"\.(xn--[a-z0-9-]+|[a-z]+|[^\x00-\x7f]+)(?=[._-]*$|\._|[{CHINESE}]|[^\w\x00-\x7f])", re.IGNORECASE
)
_PATH = re.compile(rf"(?::[0-9]+)?(?P<path>[/?#](?={_REST}{{0,20}}?\w){_REST}{{0,{LONGEST}}})?")
_QUERY = re.compile(rf"(?:\?(?=\w){_REST}{{0,{LONGEST}}})?")
_NUMBERS = re.compile(r"[0-9]{1,3}(?:\.[0-9]{1,3}){3}")
_CHINESE_BEFORE = re.compile(f".*[{CHINESE}](?=[A-Za-z0-9])")
_CHINESE_AFTER = re.compile(rf"(?<=[A-Za-z0-9])[.,;:!?)]?[{CHINESE}].*")
_WORD = re.compile(r"[^\W_]+")
_BREAK = re.compile(r"[()\[\]\\]|\*\*")
_PUNCTUATION = ".,;:!?*_~'’…"
_PARTS = re.compile(r"(?:https?://|mailto:)?(?P<mailbox>[^/?#@]*@)?(?P<host>[^/?#]*)(?P<rest>.*)", re.I | re.S)


class Found(NamedTuple):
    """A stretch of text that a client may link. It may include punctuation or Chinese words after the address."""

    start: int
    end: int
    is_name: bool = False
    """Whether it is more likely a name such as `user.id`, which only happens to end like a host."""


def find(text: str, start: int = 0, *, in_code: bool = False) -> Found | None:
    """Return the first address from `start` on. In code, a dotted name needs a path or a very usual ending."""
    while _SIGN.search(text, start) and (found := _CANDIDATE.search(text, start)):
        if found["url"]:
            return Found(*found.span())
        if found["mailbox"]:
            ending = _ending_of(found[0])
            start = found.end() - len(found[0].lstrip("_"))
            end = found.start() + ending.end() if ending else found.end()
            if ending or not found[0][-1].isdigit():  # Otherwise it is a version, as in `react@18.2`.
                return Found(start, _matched(_QUERY, text, end).end(), is_name=not ending)
            start = found.end("mailbox")
        elif prose := _CHINESE_BEFORE.match(found["label"]):
            start = found.start() + prose.end()
        elif host := _as_host(name := _matched(_NAME, text, found.start()), in_code):
            return host
        else:
            start = found.start() + (name[0].index(".") if "www." in name[0].lower() else name[0].rindex(".")) + 1
    return None


def _as_host(name: re.Match[str], in_code: bool) -> Found | None:
    """Return the address that starts with this dotted name, if the name is a host's."""
    text, start = name.string, name.end() - len(name[0].lstrip("_"))
    if _NUMBERS.fullmatch(name[0]):
        rest = _matched(_PATH, text, name.end())
        is_network = re.fullmatch(r"/[0-9]{1,2}\W*", rest["path"] or "/0")
        return None if is_network else Found(start, rest.end())
    if not (last := _ending_of(name[0])):
        return None
    ending, first = last[1].lower(), name[0][: last.start()]
    rest = _matched(_PATH, text, name.start() + last.end())
    if text[max(0, start - 2) : start] in (".", "(.", "[.") and "." not in first and not rest["path"]:
        return None  # It is a hidden file, such as `.env.example`.
    if ending in (_USUAL if in_code else _USUAL_IN_PROSE) or (rest["path"] and ending not in _OF_FILES):
        return Found(start, rest.end())
    # A name of two parts can hold a secret only if somebody knew the secret, and registered that name.
    is_ordinary = "." not in first and (ending in _OF_FILES or last[1].istitle() or first.isdigit())
    return None if (in_code or is_ordinary) and not rest["path"] else Found(start, rest.end(), is_name=True)


def _ending_of(name: str) -> re.Match[str] | None:
    endings = _ENDING.finditer(name)
    return next((one for one in endings if one[1].lower() in _ENDINGS or one[1].lower().startswith("xn--")), None)


def _matched(pattern: re.Pattern[str], text: str, start: int) -> re.Match[str]:
    found = pattern.match(text, start)
    assert found
    return found


def trimmed(found: str) -> str:
    """Return an address without the punctuation, marker or closing bracket that follows it."""
    depth = 0
    for sign in _BREAK.finditer(found):
        depth += {"(": 1, "[": 1, ")": -1, "]": -1}.get(sign[0], 0)
        if depth < 0 or sign[0] in ("\\", "**") or re.match(r"\[[0-9]+\](?!=)", found[sign.start() : sign.end() + 6]):
            found = found[: sign.start()]
            break
    return found.rstrip(_PUNCTUATION + "([")


def spans_in(text: str, *, in_code: bool = False) -> Iterator[tuple[int, int]]:
    """Yield the start and end of each address in a text."""
    for word in re.finditer(r"(?<!\S)(?=\S*?[.:/]\S)\S+", text):
        reached = 0
        while found := find(word[0], reached, in_code=in_code):
            address = trimmed(word[0][found.start : min(found.end, found.start + LONGEST)])
            reached = found.start + len(address) if 0 < len(address) < LONGEST // 2 else found.end
            yield word.start() + found.start, word.start() + found.start + len(address)


def addresses_in(text: str) -> list[str]:
    return list(dict.fromkeys(text[start:end] for start, end in spans_in(text)))


def key_of(address: str) -> str:
    """Return an address without `https://` or `mailto:`, and with its host in lower case, as a client would send it."""
    parts = _matched(_PARTS, address.replace("&amp;", "&"), 0)
    return (parts["mailbox"] or "") + parts["host"].lower() + ("" if parts["rest"] == "/" else parts["rest"])


def spellings_in(source: str) -> frozenset[str]:
    """Return the keys of a source's addresses: as they are written, percent-encoded, and decoded.

    A mixture of these is not among them, since the choice of which letters to encode could spell a secret.
    """
    keys = set()
    source = source.replace("\\/", "/")
    for start, end in spans_in(source):
        address = source[start:end]
        before_chinese = trimmed(_CHINESE_AFTER.sub("", address))
        for key in map(key_of, {address, before_chinese, source[start : end + source.startswith("_", end)]}):
            decoded = re.sub("(?:%[89A-F][0-9A-F])+", lambda found: unquote(found[0]), key, flags=re.IGNORECASE)
            encoded = re.sub(r"[^\x00-\x7f]+", lambda found: quote(found[0], errors="replace"), key)
            keys |= {key, decoded, encoded, encoded.replace("(", "%28").replace(")", "%29")}
            keys |= {key.lower()} if "/" not in key else set()
    return frozenset(keys)


def without_sourced(text: str, allows: Callable[[str], bool]) -> str:
    """Return what a model wrote, without the addresses that it only copied from a source."""
    return spliced(text, ((start, end, " ") for start, end in spans_in(text) if allows(text[start:end])))


def is_echo(key: str, written: str, composed: str) -> bool:
    """Return whether a tool may have made this address from its arguments.

    `written` is the text of the arguments, and `composed` is that text `without_sourced`, both in lower case. An echo
    has a host that the arguments name, and some word that the model did not copy from a source.
    """
    host = _matched(_PARTS, key.rpartition("://")[2].lstrip("/"), 0)["host"].partition(":")[0]
    if ".".join(unquote(host).split(".")[-2:]) not in written:
        return False
    address = unquote(key).lower()
    words = set(_WORD.findall(address))
    return any(word in words or (len(word) > 3 and word in address) for word in _WORD.findall(composed))

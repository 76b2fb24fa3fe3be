"""Apply the rule on links to Markdown as it arrives, one word at a time.

Clients parse Markdown in different ways, so nothing here depends on one parser. Markup that could make a link is
disabled unless it is plainly a link to an allowed address. Text counts as code only while every parser would agree.
"""

import re

from deskhand.access.links import words
from deskhand.access.links.finding import LONGEST, STOPS, find
from deskhand.access.links.words import MARKER, REMOVED, Allows
from deskhand.core.text.language import Language

SHORT = 200
"""Text that is held back is read again for each token only while it is shorter than this."""

_SPAN = r"(?<![`\\])(?P<ticks>`{1,2})(?!`)(?P<code>[^\n]{1,500}?)(?<!`)(?P=ticks)(?!`)"
_TARGET = rf"""\]\( [ ]? (?: <(?P<angled>[^\s<>`]{{1,{LONGEST}}}+)>
                        | (?P<target>(?:(?!\]\()[^\s()<`]|\([^\s()`]{{0,200}}+\)){{1,{LONGEST}}}+) )
               (?:[ ]"[\w ,-]{{0,200}}+")? [ ]? \)"""
_AUTOLINK = rf"<(?P<autolink>[^\s<>`|]{{1,{LONGEST}}}+)>"
_WORD = re.compile(rf"(?: {_SPAN} | {_TARGET} | {MARKER} | `++ | [^ \t\n{STOPS}] )* [{STOPS}]?", re.VERBOSE)
_PART = re.compile(f"{_SPAN} | {_TARGET} | {_AUTOLINK}", re.VERBOSE)
_UNFINISHED = re.compile(r"`|\]\(")
_PLAIN = re.compile(r"(?:[\w,;'%()-]++[.:!?]?[ ](?=[^\[])|[ \t]++)++")
"""Matches words that need no closer look."""
_CONTAINERS = re.compile(r"[ \t>*+\-0-9.)]*")
_FENCE = re.compile(r"(?P<indent> *)(?P<fence>`{3,}(?=[^`]*$)|~{3,})(?P<info>.*)")
_DRAWN = re.compile(r"mermaid|vega|plantuml|graphviz|svg", re.IGNORECASE)
"""Matches the languages that some clients draw, loading any pictures that the code names."""
_TAG = re.compile(
    rf"""<(?= [!?] | (?i:script|style)\b | [^\s<>]{{1,200}}@ | [\w/]{{0,40}}{MARKER}
            | (?!br\ ?/?>) [A-Za-z][\w+.-]*+ (?:[\s/:|]|$) )""",
    re.VERBOSE,
)
_FORMULA_LINK = re.compile(r"(?<!\\)\\++(?=href|url\b|includegraphics|html[A-Z])")
_FORMULAS = ("$", "$"), ("$$", "$$"), ("\\(", "\\)"), ("\\[", "\\]")
_DEFINED = re.compile(r"""[ \t]*(?P<target>[^ \t\n]*)[ \t]*(?P<more>[^\s"'(]?)""")
_LINKED = re.compile("https?://|mailto:", re.IGNORECASE)
_LABEL = re.compile(r"(?<![\\!])!*\[[^\[\]\\`<|$\n]*$")
_CLOSING = re.compile(r"[.,:;!?*_)]{0,3}")
_LAST_WORD = re.compile(r"[!-~]*[A-Za-z][!-~]*$")


class Cutter:
    """Cuts the addresses that are not allowed from one text, which may arrive in pieces."""

    def __init__(self, allows: Allows, language: Language | None) -> None:
        self._allows, self._notice = allows, REMOVED.get(language or "", REMOVED["English"])
        self._held: list[str] = []
        self._held_size, self._read_at = 0, 0
        self._recent = "\n\n"
        """The end of the text that has been returned."""
        self._opens_block = True
        """Whether the line so far has nothing but indentation, bullets and the signs of a quotation."""
        self._in_label = False
        """Whether a bracket that opened a line is still open, so that a link's definition may follow."""
        self._fence: re.Match[str] | None = None
        self._trusts_spans = self._trusts_code = True
        """Whether all parsers still agree on what is code: in this paragraph, and in the text as a whole."""
        self._formula_signs: set[str] = set()
        """The signs that would close a formula which the prose may have opened."""

    def add(self, more: str, *, is_last: bool = False) -> str:
        """Take the next piece of the text, and return the next piece of the result, which nothing later can change."""
        self._held.append(more.replace("\r", ""))
        self._held_size += len(more)
        if not is_last and SHORT < self._held_size < self._read_at:
            return ""
        text, reached, done = "".join(self._held), 0, []
        while reached < len(text) and (step := self._next(text, reached, is_last)):
            reached, piece = step
            done.append(piece)
            self._recent = (self._recent + piece)[-SHORT:]
        self._held, self._held_size = [text[reached:]], len(text) - reached
        self._read_at = self._held_size * 9 // 8
        return "".join(done)

    def preview(self, *, whole: bool = False) -> str:
        """Return the start of the held text that is no address, and will most likely stay as it is.

        A last word in Latin letters is left out unless `whole` is passed, since it may be how an address begins.
        """
        held = self._held[0] if self._held_size <= SHORT else ""
        held = re.split(r"[`<\\&~]|(?<=\])[(:]", held, maxsplit=1)[0]
        held = held if whole else _LAST_WORD.sub("", held)
        return "" if find(held) or words.in_prose(held, self._allows, self._notice) != held else held

    def _next(self, text: str, at: int, is_last: bool) -> tuple[int, str] | None:
        """Return where the next step ends and its result, or None if that depends on text that has yet to arrive."""
        if text[at] == "\n":
            self._trusts_spans |= self._recent.endswith("\n")
            self._in_label &= not self._recent.endswith("\n")
            self._opens_block = True
            return at + 1, "\n"
        if self._recent.endswith("\n"):
            opening = re.compile(r"[ \t]*(`{0,3}|~{0,3})(?=\n|$)|[ \t]*(?:```|~~~)").match(text, at)
            if opening or self._fence:
                end = text.find("\n", at)
                if end < 0 and not is_last:
                    return None
                line = text[at : end if end >= 0 else len(text)]
                if (result := self._code_line(line) if self._fence else self._opening_line(line)) is not None:
                    return at + len(line), result
        if plain := _PLAIN.match(text, at):
            self._opens_block &= bool(_CONTAINERS.fullmatch(plain[0]))
            return plain.end(), plain[0]
        word = _WORD.match(text, at)
        assert word
        return None if not is_last and self._may_grow(word) else (word.end(), self._word(word))

    def _may_grow(self, word: re.Match[str]) -> bool:
        """Return whether text that has yet to arrive could belong to this word, or change what it means."""
        following = word.string[word.end() : word.end() + 600]
        if not word[0].endswith(tuple(STOPS)) and re.fullmatch(r"| | \[[0-9\[\]]{0,13}", following):
            return True
        is_open = _UNFINISHED.search(_PART.sub("", word[0])) or ("]:" in word[0] and self._may_define(word[0]))
        return bool(is_open) and "\n" not in following and len(following) < 600

    def _may_define(self, word: str) -> bool:
        return self._in_label or (self._opens_block and "[" in word)

    def _opening_line(self, line: str) -> str | None:
        """Return the line if it opens a block of code, and otherwise None."""
        if not (self._trusts_code and (fence := _FENCE.fullmatch(line))):
            return None
        self._fence, self._in_label = fence, False
        # Straight after a paragraph, a deeply indented fence might be taken for more of the paragraph.
        gap = "\n" * (len(fence["indent"]) > 3 and not self._recent.endswith("\n\n"))
        info = "text" if _DRAWN.search(fence["info"]) or "&" in fence["info"] else fence["info"]
        return gap + fence["indent"] + fence["fence"] + words.in_code(info, self._allows)

    def _code_line(self, line: str) -> str | None:
        """Return a line of a block of code, or None if some parser may think that the block has ended."""
        assert self._fence
        indent, fence = self._fence["indent"], self._fence["fence"]
        closes = line.lstrip(" \t").startswith(fence) and not line.startswith(f"{indent}    ")
        if closes and re.fullmatch(f"{indent}{fence[0]}+ *", line):
            self._fence, self._trusts_spans = None, True
            return line
        ends_formula = any(sign in line for sign in self._formula_signs - {"$"})
        if closes or ends_formula or (line.strip(" ") and not line.startswith(indent)):
            self._fence, self._trusts_code = None, False
            return None
        return words.in_code(line, self._allows)

    def _word(self, word: re.Match[str]) -> str:
        text = self._without_definition(word)
        if self._opens_block and (opening := _CONTAINERS.match(text)) and text.startswith("<", opening.end()):
            is_link = (link := _PART.match(text, opening.end())) and self._is_allowed_autolink(link)
            if not is_link and re.match(r"<[A-Za-z/!?]", text[opening.end() :]):  # It would open a block of HTML.
                text = text.replace("<", "&lt;", 1)
        self._opens_block &= bool(_CONTAINERS.fullmatch(text))
        pieces, reached = [], 0
        for part in _PART.finditer(text):
            if part["autolink"] and not self._is_allowed_autolink(part) and not find(part["autolink"]):
                continue
            pieces.append(before := self._prose(text[reached : part.start()]))
            pieces.append(self._part(part, before))
            self._recent, reached = (self._recent + before + pieces[-1])[-SHORT:], part.end()
        return "".join(pieces) + self._prose(text[reached:])

    def _is_allowed_autolink(self, part: re.Match[str]) -> bool:
        return bool(part["autolink"] and find(part["autolink"]) and self._allows(part["autolink"]))

    def _part(self, part: re.Match[str], before: str) -> str:
        """Return a span of code, an address in angle brackets, or the part of a link that names its address."""
        if part["autolink"]:
            return part[0] if self._is_allowed_autolink(part) else " " * bool(before) + self._notice
        # After an address, a client might take this part for more of that address.
        gap = " " * bool(before.endswith("://") or find(before[-LONGEST:].rpartition(" ")[2]))
        if part["code"]:
            return gap + self._span(part)
        target = part["angled"] or part["target"]
        if _LINKED.match(target) and self._allows(re.sub(r"\\(?=[_*()])", "", target)):
            if _LABEL.search((self._recent + before)[-SHORT:]):
                return part[0]
            # If a client finds no label, it links the bare address, and adds to it whatever follows without a space.
            return gap + part[0] + " " * (not _CLOSING.fullmatch(part.string, part.end()))
        if re.search(r"[/\\:?#&@]", target) and not self._allows(target):
            return f"{gap}] {self._notice}"
        return gap + self._prose(part[0])

    def _span(self, span: re.Match[str]) -> str:
        may_be_split = "|" in span[0] or any(sign in span[0] for sign in self._formula_signs)
        if may_be_split or not (self._trusts_code and self._trusts_spans):
            return self._prose(span[0])
        return span["ticks"] + words.in_code(span["code"], self._allows, self._notice) + span["ticks"]

    def _prose(self, text: str) -> str:
        """Return text that is not code, with no markup left in it that could make a link."""
        self._trusts_spans &= "`" not in text
        self._trusts_code &= "```" not in text and "~~~" not in text
        self._formula_signs |= {end for start, end in _FORMULAS if start in text}
        text = words.in_prose(_FORMULA_LINK.sub("", text).replace("](", "] ("), self._allows, self._notice)
        # A space does for a comparison such as x<y, which may be in a formula, where an entity would not be read.
        return _TAG.sub(lambda tag: "< " if re.match(r"[A-Za-z]\b", text[tag.end() :][:2]) else "&lt;", text)

    def _without_definition(self, word: re.Match[str]) -> str:
        """Return the word, with a space before the colon of `[label]: address` unless that address is allowed."""
        text, start = word[0], 0
        if self._opens_block and (opening := _CONTAINERS.match(text)) and text.startswith("[", opening.end()):
            self._in_label, start = True, opening.end() + 1
        if not (self._in_label and (closing := re.compile(r"(?:\\.|[^\]])*+\]").match(text, start))):
            return text
        self._in_label = False
        if not (colon := re.compile(f"(?:{MARKER})*+:").match(text, closing.end())):
            return text
        rest = word.start() + colon.end()
        defined = _DEFINED.match(word.string[rest : word.end() + 600])
        assert defined
        target, is_simple = defined["target"], start and re.fullmatch(r"[\w-]+\]", closing[0])
        is_sentence = defined["more"] and not target.startswith("<")
        if is_sentence or (is_simple and re.match("https?://", target) and self._allows(target)):
            return text
        return f"{text[: colon.end() - 1]} {text[colon.end() - 1 :]}"

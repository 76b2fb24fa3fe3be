"""Divide a long answer into sections, so that each is checked beside its own evidence and rewritten alone."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from deskhand.agents import prompts
from deskhand.checks.base import Draft
from deskhand.core.text import count_tokens, markers, paragraphs
from deskhand.core.text.markdown import blanked

REPORT_BYTES = 1200
"""A shorter answer is one section, whatever headings it has."""
MOST_SECTIONS = 12

_HEADING = re.compile(r"^(#{1,6}) +\S.*$", re.MULTILINE)
_TABLE_HEAD = re.compile(r"^\|.*\n\|[-:| ]+\|$", re.MULTILINE)


class ReportSection(NamedTuple):
    heading: str
    """Its heading's line. It is empty for text that comes before the first heading."""
    text: str
    """All of it, with the heading."""

    @property
    def has_body(self) -> bool:
        return bool(_HEADING.sub("", self.text).strip())


class ReportPart(NamedTuple):
    """What the validator grades in one request: a section, or some of its lines."""

    section: int
    text: str


def sections_of(text: str) -> list[ReportSection]:
    """Divide a report at the deepest level of headings that gives few enough sections, and no heading twice."""
    headings = _headings(text) if len(text.encode()) >= REPORT_BYTES else []
    for level in sorted({len(found[1]) for found in headings}, reverse=True):
        chosen = [found for found in headings if len(found[1]) <= level]
        if len({_name(found[0]) for found in chosen}) == len(chosen) <= MOST_SECTIONS:
            return _divided(text, chosen)
    return [ReportSection("", text)]


def parts_of(draft: Draft, room: int) -> list[ReportPart]:
    """Return the parts of a draft. A section whose evidence takes more than `room` tokens is divided between lines."""
    cited = {int(number) for number in markers.BRACKETED.findall(draft.text)}
    sizes = {n: count_tokens(prompts.labelled(n, item)) for n, item in enumerate(draft.evidence, 1) if n in cited}
    parts, title = [], ""
    for at, section in enumerate(sections := sections_of(draft.text)):
        if section.has_body or at == len(sections) - 1:
            parts += [ReportPart(at, paragraphs(title, text)) for text in _fitting(section, sizes, room)]
            title = ""
        else:  # A heading with no text of its own is checked with the section that follows it.
            title = paragraphs(title, section.text)
    return parts


def to_rewrite(text: str, sentences: Sequence[str], failed: Collection[int]) -> list[int]:
    """Return the indexes of the sections that failed or hold these sentences, unless the whole must be rewritten."""
    sections = sections_of(text)
    found = [at for at, one in enumerate(sections) if at in failed or any(each in one.text for each in sentences)]
    return found if len(found) < sum(section.has_body for section in sections) else []


def request(text: str, rewriting: Sequence[int]) -> str:
    """Ask for these sections of a report to be written again."""
    sections = sections_of(text)
    names = "".join(f"\n{sections[at].heading or '(the text before the first heading)'}" for at in rewriting)
    return (
        "The other sections passed, and are kept. Write only these again, each under the same heading, without "
        f"mentioning this check. If the evidence lacks something, say so. A heading alone removes its section.{names}"
    )


def mended(report: str, rewriting: Collection[int], reply: str) -> str:
    """Return the report with the reply's sections in place of its own. A reply with other headings replaces it all."""
    old, headings = sections_of(report), _headings(reply)
    places = {_name(section.heading): at for at, section in enumerate(old)}
    known = [found for found in headings if _name(found[0]) in places]
    if not headings and len(rewriting) == 1:
        new = {at: ReportSection(old[at].heading, paragraphs(old[at].heading, reply)) for at in rewriting}
    elif known or (not headings and places.get("") in rewriting):
        given = _divided(reply, known)
        new = {places[_name(one.heading)]: one for one in given if one.heading or places.get("") in rewriting}
    else:
        return reply
    kept = (new.get(at, one) for at, one in enumerate(old) if at not in new or new[at].has_body or not one.has_body)
    return paragraphs(*(section.text for section in kept))


def _headings(text: str) -> list[re.Match[str]]:
    prose = blanked(text, ["block"]) if "#" in text else ""
    return [found for found in _HEADING.finditer(text) if prose[found.start()] == "#"]


def _name(heading: str) -> str:
    return " ".join(heading.strip("#* ").casefold().split())


def _divided(text: str, headings: Sequence[re.Match[str]]) -> list[ReportSection]:
    starts, lines = [0, *(found.start() for found in headings), len(text)], ["", *(found[0] for found in headings)]
    pieces = zip(lines, (text[start:end].strip() for start, end in pairwise(starts)), strict=True)
    return [ReportSection(heading, piece) for heading, piece in pieces if piece]


def _fitting(section: ReportSection, sizes: dict[int, int], room: int) -> Iterator[str]:
    """Yield runs of a section's lines whose evidence fits. Each repeats the heading, and the head of its table."""
    start, cited, before = 0, set[int](), ""
    for line in re.finditer(".+", section.text):
        own = {int(number) for number in markers.BRACKETED.findall(line[0])}
        if cited and not own <= cited and sum(sizes.get(number, 0) for number in cited | own) > room:
            yield before + section.text[start : line.start()].strip()
            heads = _TABLE_HEAD.findall(section.text, 0, line.start())[-1:] if line[0].startswith("|") else []
            start, cited, before = line.start(), set(), f"{paragraphs(section.heading, *heads)}\n".lstrip()
        cited |= own
    yield before + section.text[start:]

"""Split text into sentences, each with the evidence that it cites."""

import re
from dataclasses import dataclass
from itertools import pairwise

from deskhand.core.text import markers
from deskhand.core.text.markdown import without_blocks

_BULLET = re.compile(r"^[ \t>#•]*(?:[-*+] |\(?[0-9]{1,2}(?:[.)] |、))? *")
_LINE_END = re.compile(r"\n+")
SENTENCE_END = re.compile(
    r"""(?<!\b[A-Z]) [.!?…] ["'”’)\]*]{0,3} (?:\ ?\[[0-9]+\]){0,20}
          (?= \s+[^\sa-zà-ÿđ0-9\[] | (?<!\b[A-Z][a-z]\.) (?<!\b[A-Z][a-z]{2}\.) (?<!\b[a-z]\.) \s+[0-9] )
      | [。！？] ["”’」』）*]{0,3}+ (?![。！？]) (?:\ ?\[[0-9]+\]){0,20}""",
    re.VERBOSE,
)
"""Matches a sentence's end, with its closing quotes and markers. Initials, "e.g. a" and "No. 5" do not match."""


@dataclass(frozen=True)
class Sentence:
    text: str
    """The sentence as it was written, with its markers."""

    @property
    def cited(self) -> list[int]:
        return markers.cited(self.text)

    @property
    def bare(self) -> str:
        """The sentence without markers, emphasis, case, spaces or final punctuation, for comparing copies of it."""
        return "".join(markers.strip(self.text).replace("*", "").casefold().split()).rstrip(".!?。！？")


def sentences_in(text: str) -> list[Sentence]:
    """Return the distinct sentences outside code blocks. A marker after a full stop goes with the sentence before."""
    lines = (_BULLET.sub("", line) for line in without_blocks(text).splitlines())
    sentences = (sentence.strip() for line in lines for sentence in SENTENCE_END.sub("\\g<0>\n", line).split("\n"))
    return [sentence for sentence in map(Sentence, dict.fromkeys(sentences)) if re.search(r"\w", sentence.bare)]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Return the start and end of each sentence. Together the spans cover the whole text."""
    ends = sorted({0, len(text), *(found.end() for end in (SENTENCE_END, _LINE_END) for found in end.finditer(text))})
    return list(pairwise(ends))

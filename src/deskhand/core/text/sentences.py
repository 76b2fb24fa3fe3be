"""Text cut into sentences, each with the evidence that it cites."""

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
"""With its closing quotes and markers. An initial ends no sentence, nor does "e.g. a", "No. 5" or "Art. 12"."""


@dataclass(frozen=True)
class Sentence:
    text: str
    """As it was written, markers included."""

    @property
    def cited(self) -> list[int]:
        return markers.cited(self.text)

    @property
    def bare(self) -> str:
        """Without what differs between two copies of one sentence: markers, emphasis, case, spaces and the stop."""
        return "".join(markers.strip(self.text).replace("*", "").casefold().split()).rstrip(".!?。！？")


def sentences_in(text: str) -> list[Sentence]:
    """A marker after the full stop belongs to the sentence before it. Blocks of code are left out."""
    lines = (_BULLET.sub("", line) for line in without_blocks(text).splitlines())
    sentences = (sentence.strip() for line in lines for sentence in SENTENCE_END.sub("\\g<0>\n", line).split("\n"))
    return [sentence for sentence in map(Sentence, dict.fromkeys(sentences)) if re.search(r"\w", sentence.bare)]


def sentence_spans(text: str) -> list[tuple[int, int]]:
    """Where each sentence starts and ends. Together they cover the text."""
    ends = sorted({0, len(text), *(found.end() for end in (SENTENCE_END, _LINE_END) for found in end.finditer(text))})
    return list(pairwise(ends))

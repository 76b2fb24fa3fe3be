"""A draft as sentences, each with the evidence that it cites."""

import re
from dataclasses import dataclass

from deskhand.agents import markers

_BLOCK = re.compile(r"```.*?(?:```|\Z)", re.DOTALL)
_BULLET = re.compile(r"^[ \t>#•]*(?:[-*+] |\(?[0-9]{1,2}(?:[.)] |、))? *")
_END = re.compile(
    r"""(?: (?<!\b[A-Z]) [.!?] ["”')*]{0,3} (?:\ ?\[[0-9]+\]){0,20} (?=\ +[^\sa-z\[])
          | [。！？] [”）*]{0,3} (?:\ ?\[[0-9]+\]){0,20} )""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Claim:
    text: str
    """As the draft has it."""

    @property
    def cited(self) -> list[int]:
        return markers.cited(self.text)

    @property
    def bare(self) -> str:
        """Without what differs between two copies of one sentence: markers, emphasis, case, spaces and the stop."""
        return "".join(markers.strip(self.text).replace("*", "").casefold().split()).rstrip(".!?。！？")


def claims_in(text: str) -> list[Claim]:
    """A marker after the full stop belongs to the sentence before it. Blocks of code claim nothing."""
    lines = (_BULLET.sub("", line) for line in _BLOCK.sub("\n", text).splitlines())
    sentences = (sentence.strip() for line in lines for sentence in _END.sub("\\g<0>\n", line).split("\n"))
    return [claim for claim in map(Claim, dict.fromkeys(sentences)) if re.search(r"\w", claim.bare)]

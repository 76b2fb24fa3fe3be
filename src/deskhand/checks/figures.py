"""Each figure in a draft must be in the evidence, or follow from it by arithmetic."""

from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from deskhand.checks.arithmetic import derive
from deskhand.checks.base import Draft, Fault
from deskhand.evidence import Evidence
from deskhand.text import markers, paragraphs
from deskhand.text.figures import Figure, claimed, listed, values
from deskhand.text.sentences import sentences_in


class Known(NamedTuple):
    support: set[Decimal]
    inputs: set[Decimal]
    """These may be repeated or computed with, but confirm nothing: `print(9.9)` does not make 9.9 a fact."""


def check(draft: Draft) -> Fault | None:
    support, inputs = known(draft)
    derived = derive(draft.calculations, support | inputs)
    if not (wrong := [figure for figure in missing_figures(draft) if not figure.among(derived)]):
        return None
    sentences = [sentence.text for sentence in sentences_in(draft.text) if {*wrong} & {*claimed(sentence.text)}]
    return Fault(f"No evidence holds {listed(wrong)}.", [figure.text for figure in wrong], sentences)


def missing_figures(draft: Draft) -> list[Figure]:
    """The draft's figures that occur nowhere else. They may yet follow from others."""
    support, inputs = known(draft)
    return [figure for figure in claimed(draft.text) if not (figure.among(support) or figure.among(inputs))]


def given_figures(draft: Draft) -> list[Figure]:
    """The draft's figures that only the user, or model-written code, gave."""
    support, inputs = known(draft)
    return [figure for figure in claimed(draft.text) if figure.among(inputs) and not figure.among(support)]


def known(draft: Draft) -> Known:
    return _known(tuple(draft.evidence), draft.trusted, draft.inputs)


@lru_cache(maxsize=64)  # Several rules, and the validator's prompt, need the figures of the same evidence.
def _known(evidence: tuple[Evidence, ...], trusted: str, told: str) -> Known:
    support, inputs = values(trusted), values(told)
    for item in evidence:
        written = values(item.request)
        text = markers.strip(item.text) if item.searched else item.text  # A page's footnote marks are not figures.
        support |= values(paragraphs(item.title, item.location, text)) - written
        inputs |= written
    return Known(support, inputs)

"""Allow a worked example to invent its premises, such as the salary in "for example, on $100,000 that is $6,000"."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence

from deskhand.checks.figures.proof import Claim, FigureProof

REACH, MOST_PREMISES = 400, 3
"""An example runs for `REACH` characters after words such as "for example", and has at most `MOST_PREMISES`."""

_EXAMPLE = re.compile(
    r"\b(?:for example|for instance|example:|e\.g\.|suppose|say you|if you|ví dụ"
    r"|chẳng hạn|giả sử|nếu)|例如|比如|举例|假设|假如|如果",
    re.IGNORECASE,
)
_SUPPOSITION = re.compile(
    r"""(?:\b(?:for\ example|for\ instance|ví\ dụ)[,:]?\ (?:if|nếu)\b | \b(?:suppose|giả\ sử)\b | 假设 | (?:例如
          |比如)[，,]?如果)
        (?:[^,.;，。\n]|[.,](?=[0-9])){0,200}""",
    re.VERBOSE | re.IGNORECASE,
)
_PREMISE = FigureProof("doubtful", detail="It may be the premise of an example.")


def assume(text: str, claims: Sequence[Claim], derive: Callable[[Sequence[Claim]], None]) -> None:
    """Mark the premises of examples as doubtful, so that they go to the validator instead of failing.

    A figure is a premise if it follows a word such as "suppose", or if a later figure of the example can be derived
    from it. `derive` tries to give proofs to the claims that it is passed.
    """
    for supposed in _SUPPOSITION.finditer(text):
        for claim in _unproven(claims, *supposed.span()):
            claim.proof = _PREMISE
    reached = 0
    for cue in (cue for cue in _EXAMPLE.finditer(text) if cue.start() >= reached):
        reached = cue.end() + REACH
        unproven = _unproven(claims, cue.end(), reached)
        for count in range(1, min(len(unproven), MOST_PREMISES + 1)):
            premises, results = unproven[:count], unproven[count:]
            premises[-1].proof = _PREMISE
            derive(results)
            if any(result.proof and result.proof != _PREMISE for result in results):
                break
        else:
            for claim in unproven:
                claim.proof = None


def _unproven(claims: Sequence[Claim], start: int, end: int) -> list[Claim]:
    """Return the claims between these positions that have no proof yet."""
    first, last = (bisect_left(claims, place, key=lambda claim: claim.figure.start) for place in (start, end))
    return [claim for claim in claims[first:last] if not claim.proof]

"""The sums that a validator states for figures that code could not derive. They are worked out again, never trusted."""

from collections.abc import Callable, Collection, Iterable

from deskhand.checks.figures.sums import sums_in
from deskhand.checks.figures.worked import Worked, constants
from deskhand.text.figures import Figure, figures_in
from deskhand.text.figures.prose import prose

MOST, CHARACTERS = 20, 300


def worked_out(
    calculations: Iterable[str], is_known: Callable[[Figure], bool], scales: Collection[int]
) -> list[Worked]:
    """Those whose operands are known, or earlier results. Constants alone derive nothing, and nor does 1 + 1 + 1."""
    results: list[Worked] = []
    for calculation in list(calculations)[:MOST]:
        text = prose(calculation[:CHARACTERS].replace("**", "^"))
        for sum in sums_in(text, figures_in(text)):
            free = list(constants(sum.tree))
            needed = [operand for operand in sum.operands if operand not in free or is_known(operand)]
            stands = (is_known(one) or any(result.giving(one) for result in results) for one in needed)
            if any(operand.value != 1 for operand in needed) and all(stands):
                results.append(Worked(sum, lambda _: False, scales))
    return results

"""Files that share a name are told apart by a number, as a file manager does it: `bill.pdf` and `bill (2).pdf`."""

import re
from collections.abc import Collection
from itertools import chain, count
from pathlib import PurePosixPath


def unused_name(name: str, taken: Collection[str]) -> str:
    """The name itself if it is free, or else the name with the first free number. Case makes no difference."""
    folded, suffix = {one.casefold() for one in taken}, PurePosixPath(name).suffix
    numbered = (f"{name.removesuffix(suffix)} ({number}){suffix}" for number in count(2))
    return next(one for one in chain([name], numbered) if one.casefold() not in folded)


def unnumbered(name: str) -> str:
    return re.sub(r" \(\d+\)(?=\.[^.]+$)", "", name)

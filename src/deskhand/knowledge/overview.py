"""Count the documents of a search's view, so that an agent can be told what its collection holds."""

from collections import Counter
from itertools import compress
from typing import NamedTuple, Self

from deskhand.knowledge.index.view import View


class Overview(NamedTuple):
    """The size of the current documents that one person may read, and how many have each suffix and language."""

    documents: int
    passages: int
    suffixes: Counter[str]
    languages: Counter[str]
    superseded: int

    @classmethod
    def of(cls, view: View) -> Self:
        index = view.index
        current = view.readable & index.is_current
        owners = list(compress(index.owners, current))
        suffixes, languages = Counter(one.suffix for one in owners), Counter(one.language for one in owners)
        superseded = int(view.readable.sum()) - len(owners)
        return cls(len(owners), int(index.sizes[current].sum()), suffixes, languages, superseded)

"""Rank tables, terms and examples by the words that they share with a query."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from deskhand.knowledge.index.terms import fold, words
from deskhand.tools.sql.catalog import Table


def relevant(tables: Sequence[Table], query: str) -> list[Table]:
    """Return the tables that share words with the query, best first. A word in a table's name counts the most."""
    wanted, named = name_words(query), set(re.findall(r"\w+(?:\.\w+)?", query.lower()))
    comments = overlaps([table.comment for table in tables], query)
    remarks = overlaps([" ".join(column.remark for column in table.columns) for table in tables], query)
    scores = {
        table.name: 20 * (table.name.lower() in named)
        + 5 * _share(table.name, wanted)
        + sum(sorted(_share(column.name, wanted) for column in table.columns)[-5:])
        + 2 * comment
        + remark
        for table, comment, remark in zip(tables, comments, remarks, strict=True)
    }
    return sorted((table for table in tables if scores[table.name]), key=lambda table: -scores[table.name])


def overlaps(texts: Sequence[str], query: str) -> list[float]:
    """Score each text by the words that it shares with the query. A word that many texts have counts for less."""
    wanted = name_words(query)
    shared = [wanted & name_words(text) for text in texts]
    counts = Counter(word for each in shared for word in each)
    return [sum(1 / math.sqrt(counts[word]) for word in each) for each in shared]


def name_words(text: str) -> set[str]:
    """Return the search terms of a name or a phrase.

    `InvoiceLines` then matches "invoice line", `HRStaff2` matches "HR staff", and `don_hang` matches "đơn hàng".
    """
    return words(re.sub(r"(?<=[a-z])(?=[A-Z\d])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text))


def _share(name: str, wanted: set[str]) -> float:
    """Return how much of a name the words cover, from 0 to 1. They may be run together, as in `salesorderheader`."""
    own, letters = name_words(name), re.sub(r"[\W_]", "", fold(name))
    # The stem of "category" is "categori".
    inside = [stem for word in wanted if len(stem := re.sub("(?<=....)i$", "", word)) > 1 and stem in letters]
    covered = {at for stem in inside for found in re.finditer(re.escape(stem), letters) for at in range(*found.span())}
    share = len(covered) / (len(letters) or 1)
    is_chance = share < 0.6 and all(len(stem) < 4 for stem in inside)  # For example, "are" is in `warehouse`.
    return max(len(wanted & own) / (len(own) or 1), 0 if is_chance else share)

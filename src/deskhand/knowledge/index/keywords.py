"""Score how well a query's terms match each passage, its section and its document.

PostgreSQL has no BM25, and that of SQLite's FTS5 would count passages that the user may not read. This code ranks alike
on both.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from deskhand.knowledge.index import terms
from deskhand.knowledge.index.combined import OPENING, places_in_groups
from deskhand.knowledge.index.postings import Hits
from deskhand.knowledge.index.view import View

Scores = NDArray[np.float64]

K1, B = 2.0, 1.0
SECTION_SHARE = 0.2
"""The share of a score that comes from the section, with its passages taken as one text. Its best passage gets it."""
SECTIONS = 300
"""Sections are scored for this many of the best passages."""
NAME_WEIGHT, OPENING_WEIGHT, THEME_WEIGHT = 1, 0.1, 0.05
"""How much a match in the name, the opening or a theme of a document multiplies the scores of its passages."""
LONG = 100
"""Only a document of more passages than this has themes (see `_themes`). It also smooths the estimate of a theme."""


@dataclass(frozen=True)
class KeywordMatch:
    scores: Scores
    """The score of each passage, on the scale of BM25."""
    completeness: Scores
    """How much of the query each passage has. It is 1 for a passage of the usual length with each term once."""
    document_factors: Scores
    """What each document's name, opening and themes multiply its passages' scores by. It is 1 if they do not match."""


def match(query: str, view: View) -> KeywordMatch:
    asked = terms.weigh(query)
    kept = view.rarest(asked.hashes)
    asked = terms.Query(asked.hashes[kept], asked.weights[kept], asked.typed[kept])
    hits = view.find(asked.hashes)
    rarity = _rarity(np.bincount(hits.terms, minlength=len(asked.hashes)), len(view.ids))
    weights = asked.weights * rarity
    counted = _saturated(hits, view.remembered("damping", lambda: _damping(view.lengths)))
    bm25 = _sum(hits, weights[hits.terms] * counted, len(view.ids))

    names = _names(asked, rarity, view)
    themes, of_themes = _themes(asked, rarity, hits, counted, view)
    del counted
    signs = NAME_WEIGHT * names + OPENING_WEIGHT * _openings(asked, rarity, hits, view) + THEME_WEIGHT * themes
    factor = (document_factors := 1 + np.log1p(signs))[view.document]

    # With a million passages, each new array costs milliseconds. So the rest is done in place.
    scores = np.subtract(bm25, of_themes, out=of_themes)
    scores *= factor
    leaders, of_sections = _sections(weights, hits, view, best(scores, SECTIONS))
    scores *= 1 - SECTION_SHARE
    scores[leaders] += SECTION_SHARE * of_sections * factor[leaders]
    if names.any():
        bm25 += (named := names[view.document])
        scores += named * factor
    bm25 /= weights[asked.typed].sum() or 1
    return KeywordMatch(scores, completeness=bm25, document_factors=document_factors)


def holding(text: str, view: View) -> NDArray[np.bool_]:
    """Return, for each passage, whether it has every term of the text. The commonest terms may go unchecked."""
    required = terms.required(text)
    rarest = required[view.rarest(required)]
    return np.asarray(np.bincount(view.find(rarest).rows, minlength=len(view.ids)) == len(rarest))


def best(scores: Scores, count: int) -> NDArray[np.intp]:
    """Return the rows of the highest scores above zero, highest first. Ties go to the older passage."""
    some = scores[:: max(1, len(scores) // (20 * count))]  # A sample gives a floor that the best must reach.
    floor = np.partition(some, -count)[-count] if count < len(some) else 0
    rows = np.flatnonzero(scores >= floor if floor > 0 else scores > 0)
    if len(rows) > count:
        rows = rows[scores[rows] >= np.partition(scores[rows], -count)[-count]]
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]


def _sections(weights: Scores, hits: Hits, view: View, candidates: NDArray[np.intp]) -> tuple[NDArray[np.intp], Scores]:
    """Return the best candidate of each section, and those sections' BM25 scores."""
    leaders = candidates[places_in_groups(view.section[candidates]) == 0]
    damping = view.remembered("section damping", lambda: _damping(np.bincount(view.section, view.lengths), empty=False))
    chosen = np.zeros(len(damping), bool)
    chosen[sections := view.section[leaders]] = True
    pooled = _pooled(hits.where(chosen[view.section]), view.section, len(weights))
    order = np.argsort(sections)
    leader_of_hit = order[sections[order].searchsorted(pooled.rows)]
    return leaders, _sum(
        pooled._replace(rows=leader_of_hit), weights[pooled.terms] * _saturated(pooled, damping), len(leaders)
    )


def _names(asked: terms.Query, rarity: Scores, view: View) -> Scores:
    """Return how well each document's name matches.

    A query that has all of a name means that file, while one word of a long name may be chance.
    """
    names = view.index.names
    hits = names.find(asked.hashes).where(view.readable)
    covered = np.bincount(hits.rows, minlength=len(names.lengths)) / names.lengths.clip(min=1)
    return np.asarray(_telling(asked, rarity, hits, view) * covered.clip(max=1))


def _openings(asked: terms.Query, rarity: Scores, hits: Hits, view: View) -> Scores:
    """Return how well each document's opening matches.

    The longer the rest of the document, the more its opening counts.
    """
    rest = (1 - OPENING / view.index.sizes).clip(min=0)
    openings = view.remembered("openings", lambda: view.is_opening & (rest > 0)[view.document])
    pooled = _pooled(hits.where(openings), view.document, len(rarity))
    return np.asarray(_telling(asked, rarity, pooled, view) * rest)


def _telling(asked: terms.Query, rarity: Scores, hits: Hits, view: View) -> Scores:
    """Return the weight of each document's hits. A term weighs most if it is rare among both documents and passages."""
    among_documents = _rarity(np.bincount(hits.terms, minlength=len(rarity)), int(view.readable.sum()))
    return _sum(hits, (asked.weights * np.minimum(among_documents, rarity))[hits.terms], len(view.readable))


def _themes(asked: terms.Query, rarity: Scores, hits: Hits, counted: Scores, view: View) -> tuple[Scores, Scores]:
    """Return the weight that the query's terms owe to being themes: for each document, and within each passage's BM25.

    A theme is a term that is far commoner in one long document than elsewhere, such as a company's name in its own
    report. It identifies the document, and not a place in it.
    """
    is_long = view.readable & (view.index.sizes > LONG)
    numbers = np.where(is_long, is_long.cumsum(), 0)  # All the short documents share number 0.
    cells = view.remembered("long documents", lambda: numbers[view.document])[hits.rows]
    cells *= len(rarity)
    cells += hits.terms
    shape = (is_long.sum() + 1, len(rarity))
    holders = np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)
    times_commoner = (holders[1:] * np.exp(rarity) + LONG) / (view.index.sizes[is_long, None] + LONG)
    parts = np.zeros(shape)
    parts[1:] = asked.weights * np.log(times_commoner).clip(min=0)
    return parts.sum(axis=1)[numbers], _sum(hits, parts.ravel()[cells] * counted, len(view.ids))


def _pooled(hits: Hits, group: NDArray[np.integer], term_count: int) -> Hits:
    """Add up the hits in passages into hits in the groups that those passages belong to."""
    keys, which = np.unique(group[hits.rows].astype(np.intp) * term_count + hits.terms, return_inverse=True)
    return Hits(keys % term_count, keys // term_count, np.bincount(which, hits.counts).clip(max=255).astype(np.uint8))


def _damping(lengths: np.ndarray, *, empty: bool = True) -> Scores:
    """Return BM25's length normalisation for each text. Unless `empty` is set, empty texts do not count in the mean."""
    usual = lengths.sum(dtype=float) / max(len(lengths) if empty else np.count_nonzero(lengths), 1)
    return np.asarray(K1 * (1 - B + B * lengths.astype(float) / (usual or 1)))


def _saturated(hits: Hits, damping: Scores) -> Scores:
    """Return what each hit counts for in BM25. One occurrence in a text of the usual length counts 1."""
    counted = damping[hits.rows]
    counted += hits.counts
    np.divide(hits.counts, counted, out=counted)
    counted *= K1 + 1
    return counted


def _sum(hits: Hits, values: Scores, row_count: int) -> Scores:
    return np.bincount(hits.rows, values, row_count).astype(float, copy=False)


def _rarity(holders: NDArray[np.intp], total: int) -> Scores:
    return np.asarray(np.log(1 + (total - holders + 0.5) / (holders + 0.5)))

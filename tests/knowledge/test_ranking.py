import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.knowledge.index import fusion
from deskhand.knowledge.index.keywords import Postings, bm25
from deskhand.knowledge.index.terms import pack

WORDS = st.lists(st.sampled_from(["w1", "w2", "w3", "w4", "w5"]), max_size=8)


def scores(query, *texts):
    return bm25(query, [(Postings([pack(text) for text in texts]), np.ones(len(texts), bool))])[0]


def by_the_book(query, passages):
    usual = sum(map(len, passages)) / len(passages)
    for passage in passages:
        score = 0
        for word in filter(passage.__contains__, set(query)):
            holders, count = sum(word in other for other in passages), passage.count(word)
            rarity = math.log(1 + (len(passages) - holders + 0.5) / (holders + 0.5))
            score += query.count(word) ** 0.5 * rarity * count * 2.2 / (count + 1.2 * (0.25 + 0.75 * len(passage) / usual))
        yield score


@given(WORDS, st.lists(st.lists(st.tuples(WORDS, st.booleans()), min_size=1, max_size=5), min_size=1, max_size=4))
def test_scores_are_bm25_of_the_visible_passages_however_they_are_divided(query, segments):
    segments[0].append(([], True))
    parts = [
        (Postings([pack(" ".join(words)) for words, _ in segment]), np.array([seen for _, seen in segment]))
        for segment in segments
    ]
    visible = [words for segment in segments for words, seen in segment if seen]
    assert bm25(" ".join(query), parts)[0] == pytest.approx(list(by_the_book(query, visible)))


@given(st.text())
def test_any_text_with_terms_finds_itself(text):
    assert (scores(text, text)[0] > 0) == bool(pack(text))


@pytest.mark.parametrize(("query", "word", "apart"), [("hoc sinh", "học sinh", "sinh học"), ("上海", "上海", "海上")])
def test_a_word_beats_its_parts(query, word, apart):
    whole, parts = scores(query, word, apart)
    assert whole > parts > 0


def fused(keywords, full_score, lead):
    """Passage 0 has a cosine that is `lead` standard deviations above the rest."""
    cosines = np.random.default_rng(0).normal(0.2, 0.1, len(keywords))
    cosines[0] = 0.2 + 0.1 * lead
    return fusion.from_keywords(keywords, full_score) + fusion.from_cosines(cosines, np.arange(len(keywords)))


def test_sharing_only_the_query_s_language_does_not_beat_its_meaning():
    same_language = np.r_[np.zeros(200), np.linspace(12, 15, 100)]
    assert fused(same_language, 50, lead=4).argmax() == 0


@pytest.mark.parametrize("holders", [1, 40])
def test_an_exact_match_beats_a_chance_likeness(holders):
    exact = np.r_[np.zeros(300), np.full(holders, 4.0)]
    assert fused(exact, 4, lead=2.5).argmax() >= 300

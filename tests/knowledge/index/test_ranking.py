import math
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.user import User
from deskhand.knowledge.index import fusion, keywords, terms
from deskhand.knowledge.index.combined import Index
from deskhand.knowledge.index.parts import Columns, Owner, Part
from deskhand.knowledge.index.postings import Postings
from deskhand.knowledge.index.view import Views

WORDS = st.lists(st.sampled_from(["wa", "wb", "wc", "wd", "wf"]), max_size=8)


def view_of(*segments):
    """Each segment is a list of (packed terms, whether it is readable, its document, its section)."""
    return Views(Index([(part_of(rows), slice(0, len(rows))) for rows in segments])).of(User(), ["main"])


def part_of(rows):
    packed, readable, documents, sections = zip(*rows, strict=True)
    audiences = [("main", () if seen else ("staff",), ()) for seen in readable]
    owners = [Owner(name, terms.pack_name(name), *one) for name, one in zip(documents, audiences, strict=True)]
    sections = np.array([hash(key) for key in zip(readable, documents, sections, strict=True)])
    columns = Columns(np.arange(len(rows)), np.arange(len(rows)), sections, np.zeros(len(rows), int))
    return Part({}, owners, columns, Postings.of(packed), {})


def apart(*packed):
    """Each passage is a document of its own, with no terms in its name."""
    return view_of([(one, True, "." * number, 0) for number, one in enumerate(packed)])


def scores(query, *texts):
    return keywords.match(query, apart(*map(terms.pack, texts))).scores


def by_the_book(query, passages):
    usual = sum(map(len, passages)) / len(passages)
    for passage in passages:
        score = 0
        for word in filter(passage.__contains__, set(query)):
            holders, count = sum(word in other for other in passages), passage.count(word)
            rarity = math.log(1 + (len(passages) - holders + 0.5) / (holders + 0.5))
            score += query.count(word) ** 0.5 * rarity * count * 3 / (count + 2 * len(passage) / usual)
        yield score


@given(WORDS, st.lists(WORDS.filter(len), min_size=1, max_size=8))
def test_passages_that_stand_alone_are_scored_by_bm25(query, passages):
    assert scores(" ".join(query), *map(" ".join, passages)) == pytest.approx(list(by_the_book(query, passages)))


ROW = st.tuples(WORDS.map(" ".join).map(terms.pack), st.booleans(), st.sampled_from(["wa.md", "x.md"]), st.booleans())


@given(WORDS, st.lists(st.lists(ROW, min_size=1, max_size=12), min_size=1, max_size=4))
def test_neither_unreadable_passages_nor_the_division_into_segments_change_a_score(query, segments):
    segments[0].append((b"", True, "x.md", 0))
    alone = view_of([row for rows in segments for row in rows if row[1]])
    with patch.object(keywords, "LONG", 3):
        mixed, expected = (keywords.match(" ".join(query), view) for view in (view_of(*segments), alone))
    assert mixed.scores == pytest.approx(expected.scores)
    assert mixed.completeness == pytest.approx(expected.completeness)


@given(st.text())
def test_any_text_with_terms_finds_itself(text):
    assert (scores(text, text)[0] > 0) == bool(terms.pack(text))


@given(st.lists(st.text("aé1-.ß™²報销 ", min_size=1, max_size=4), min_size=1, max_size=6), st.data())
def test_a_passage_has_all_the_terms_of_any_run_of_its_words(words, data):
    start = data.draw(st.integers(0, len(words) - 1))
    part = " ".join(words[start : data.draw(st.integers(start + 1, len(words)))])
    assert keywords.holding(part.upper(), apart(terms.pack(" ".join(words))))[0]


@pytest.mark.parametrize("stored", ["XR-2000", "XR2000", "xr 2000", "XR_2000", "ＸＲ２０００"])
@pytest.mark.parametrize("typed", ["XR-2000", "XR2000", "xr 2000"])
def test_a_code_matches_however_it_is_typed(stored, typed):
    right, other_model, other_series = scores(typed, f"The {stored} pump", "The XR-3000 pump", "The QT-2000 pump")
    assert right > max(other_model, other_series)


@pytest.mark.parametrize(
    ("typed", "right", "wrong"),
    [
        ("2.1.3", "Fixed in v2.1.3", "Fixed in v3.1.2"),
        ("v2.1", "Fixed in version 2.1", "Fixed in version 1.2"),
        ("5550142", "Call 555-0142", "Call 555-0143"),
        ("25", "It costs 25¹", "It costs 251"),
        ("报销", "報銷須簽核", "合同須簽核"),
        ("報銷", "报销须签核", "合同须签核"),
    ],
)
def test_other_spellings_are_found(typed, right, wrong):
    first, second = scores(typed, right, wrong)
    assert first > second


def test_a_document_s_first_lines_and_themes_speak_for_its_other_passages():
    def report(name, first, filler, count):
        texts = [first, *[filler] * count, "revenue rose"]
        return [(terms.pack(text), True, name, number) for number, text in enumerate(texts)]

    for first, filler, count in [("acme report", "some text", 10), ("a report", "acme text", keywords.LONG)]:
        other, meant = report("1", "zenith report", "some text", count), report("2", first, filler, count)
        meant[1:4] = [(terms.pack("some text"), True, "2", -number) for number in (1, 2, 3)]
        found = keywords.match("acme revenue", view_of(other, meant)).scores
        assert found[-1] > found[len(other) - 1]


def test_a_section_that_has_the_rest_of_the_query_lifts_its_passage():
    rows = [("hotel limit", 1), ("other text", 1), ("hotel limit", 2), ("paris text", 2)]
    found = keywords.match("paris hotel limit", view_of([(terms.pack(text), True, "", at) for text, at in rows])).scores
    assert found[2] > found[0]


@pytest.mark.parametrize(
    ("query", "word", "reversed_"), [("hoc sinh", "học sinh", "sinh học"), ("上海", "上海", "海上")]
)
def test_a_word_beats_its_parts(query, word, reversed_):
    whole, parts = scores(query, word, reversed_)
    assert whole > parts > 0


def fused(bm25, full_score, lead, query="a question", has_vector=True):
    """Passage 0 has a cosine that is `lead` standard deviations above the rest."""
    cosines = np.random.default_rng(0).normal(0.2, 0.1, len(bm25))
    cosines[0] = 0.2 + 0.1 * lead
    by_keywords, by_vectors = (
        fusion.from_keywords(bm25, bm25 / full_score),
        fusion.from_cosines(cosines, np.arange(len(bm25))),
    )
    return fusion.fused(query, by_keywords, by_vectors, has_vector, np.mean(has_vector))


def test_sharing_only_the_query_s_language_does_not_beat_its_meaning():
    same_language = np.r_[np.zeros(200), np.linspace(12, 15, 100)]
    assert fused(same_language, 50, lead=4).argmax() == 0


@pytest.mark.parametrize("holders", [1, 40])
def test_an_exact_match_beats_a_chance_likeness(holders):
    exact = np.r_[np.zeros(300), np.full(holders, 4.0)]
    assert fused(exact, 4, lead=2.5).argmax() >= 300


@pytest.mark.parametrize(("query", "best"), [("lãi suất tiết kiệm", 0), ("lai suat tiet kiem", 300), ("pay loan", 0)])
def test_vectors_count_for_less_when_vietnamese_lacks_its_accents(query, best):
    assert fused(np.r_[np.zeros(300), 10], 20, lead=4, query=query).argmax() == best


@pytest.mark.parametrize("embedded", [30, 150, 300])
def test_a_passage_that_awaits_its_vector_is_not_buried_by_those_that_have_one(embedded):
    assert fused(np.r_[np.zeros(300), 10], 20, lead=3, has_vector=np.arange(301) < embedded).argmax() == 300

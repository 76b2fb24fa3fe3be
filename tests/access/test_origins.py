import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.access.labelling import has_words
from deskhand.access.origins import origins_of
from deskhand.core.labels import Label
from deskhand.tools.base import as_text

SCHEMA = {"properties": {"to": {"properties": {"city": {}}}}}


@pytest.mark.parametrize(
    ("value", "asked", "origin"),
    [
        ("An", "Pay an today.", "asker"),
        ("an", "Pay Anna.", "model"),
        ("binh", "Pay an.", "source"),
        ("Bình", "Trả cho Bi\u0300nh.", "asker"),
        ("小明", "请转账给小明五百元", "asker"),
        (1500000, "Chuyển 1,5 triệu.", "asker"),
        ("1500", "Pay $1,500.", "asker"),
        (15, "Pay 150.", "model"),
        (True, "Is it true?", "model"),
        ("sNaN", "Pay 5.", "model"),
        (["an", "binh"], "Pay an.", "source"),
        ({"city": "Hue"}, "Send it to Hue.", "asker"),
        ({"binh": "Hue"}, "Send it to Hue.", "source"),
    ],
)
def test_an_argument_is_the_asker_s_only_if_all_of_it_is_in_their_words(value, asked, origin):
    assert origins_of({"to": value}, {"to": value}, SCHEMA, asked, "Now pay Binh.") == {"to": origin}


def test_an_argument_that_the_model_did_not_give_is_the_team_s():
    assert origins_of({"to": "binh"}, {}, SCHEMA, "", "Now pay Binh.") == {"to": "team"}


NUMBERS = st.recursive(st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.booleans(), st.lists)


@given(NUMBERS, st.text(st.characters(categories=["L"]), min_size=1, max_size=3))
def test_only_numbers_and_truth_values_are_no_outside_text(value, word):
    assert not has_words(as_text(value)) and has_words(as_text([value, word]))


NAMES, TRUTH = st.frozensets(st.sampled_from("abc")), st.booleans()
LABELS = st.builds(Label, outside=TRUTH, private=TRUTH, specialists=NAMES, documents=NAMES, groups=NAMES)


@given(LABELS, LABELS)
def test_a_joined_label_loses_nothing_and_survives_storage(one, other):
    both = Label.model_validate_json((one | other).model_dump_json(exclude_defaults=True))
    assert all(getattr(both, name) == getattr(one, name) | getattr(other, name) for name in Label.model_fields)

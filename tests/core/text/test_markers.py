import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.text import markers


def test_markers_are_respelled_but_code_and_lists_of_figures_are_not():
    text = "A [1, 2]. B【3】. C[^1]. Primes [2, 3, 5]. `rows[1,2]`"
    assert markers.normalise(text, 3) == "A [1][2]. B[3]. C[1]. Primes [2, 3, 5]. `rows[1,2]`"
    assert markers.cited("x [2] `a[7]` y[1][2]\n```\nb[8]\n```") == [2, 1]


@pytest.mark.parametrize(
    ("text", "respelled"),
    [
        ("A [1-3]. B [1, 2–3]. Pages [2-9].", "A [1][2][3]. B [1][2][3]. Pages [2-9]."),
        ("`[1-3]` and $$x[1, 2]$$", "`[1-3]` and $$x[1, 2]$$"),
        ("A [2](https://a.test/b).", "A [2]."),
        ("| a |\n|---|\n| 5 | [1]", "| a |\n|---|\n| 5 [1] |"),
    ],
)
def test_ranges_links_and_markers_after_a_row_are_respelled(text, respelled):
    assert markers.normalise(text, 3) == respelled


@given(st.text("[]0123 a`\n"))
def test_no_unwanted_marker_survives(text):
    assert set(markers.cited(markers.keep(text, lambda number: number == 1))) <= {1}


@given(st.text("[]0123 a"))
def test_a_document_s_own_brackets_are_never_markers(text):
    assert not markers.cited(markers.escape(text))


@given(st.integers(1, 3000))
def test_no_marker_is_left_however_deeply_they_are_nested(depth):
    assert markers.cited(markers.strip("[1" * depth + "]" * depth)) == []

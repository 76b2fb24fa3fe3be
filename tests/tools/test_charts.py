import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import ValidationError

from deskhand.core.user import OPERATOR
from deskhand.tools.base import ToolContext
from deskhand.tools.charts import Charts, DrawChart, draw

KINDS = ["bar", "line", "pie"]


def drawn(kind, labels, series, title="Title"):
    return ElementTree.fromstring(draw(DrawChart(kind=kind, title=title, labels=labels, series=series)).svg)


def texts(svg):
    return [element.text for element in svg.findall("{*}text")]


def marks(svg, tag):
    return [element for element in svg.findall(f"{{*}}{tag}") if element.find("{*}title") is not None]


@pytest.mark.anyio
async def test_the_tool_returns_a_chart_that_a_screen_reader_can_read():
    [tool] = await Charts().tools(ToolContext(OPERATOR))
    arguments = {"kind": "bar", "title": "Sales", "labels": [2023, 2024], "series": [{"name": "A", "values": [1, 2.5]}]}
    result = await tool.run(arguments, ToolContext(OPERATOR, conversation="Chart 2023: 1; 2024: 2.5"))
    svg = ElementTree.fromstring(result.charts[0].svg)
    assert (result.charts[0].title, svg.get("role"), svg.findtext("{*}title")) == ("Sales", "img", "Sales")
    assert svg.findtext("{*}desc") == "2023, A: 1; 2024, A: 2.5"
    assert not result.evidence


@pytest.mark.parametrize("kind", KINDS)
def test_labels_stay_text(kind):
    labels = ["Hà Nội", "北京", "<script>&"]
    svg = drawn(kind, labels, {'"><a href="x">': [1, 2, 3]}, title="</title><image/>\0")
    assert set(labels) <= set(texts(svg))
    assert not any(svg.findall(f".//{{*}}{tag}") for tag in ("script", "image", "a"))


@pytest.mark.parametrize(
    ("label", "start", "size", "sign"), [("a", "y", "height", -1), ("long " * 30, "x", "width", 1)]
)
def test_bars_are_in_proportion_on_either_side_of_zero(label, start, size, sign):
    gain, loss = marks(drawn("bar", [label] * 2, [300, -100]), "rect")
    assert float(gain.get(size)) == pytest.approx(3 * float(loss.get(size)), rel=0.01)
    first, second = (loss, gain)[::sign]
    assert float(first.get(start)) + float(first.get(size)) == pytest.approx(float(second.get(start)), abs=0.2)


def test_every_bar_keeps_its_label():
    labels = [f"Branch {number}" for number in range(60)]
    assert set(labels) <= set(texts(drawn("bar", labels, list(range(60)))))


def test_a_missing_value_is_a_gap_and_a_lone_point_shows():
    svg = drawn("line", list(range(50)), [1, None, *range(48)])
    assert svg.find("{*}path").get("d").count("M") == 2 and len(marks(svg, "circle")) == 1


def test_a_pie_gathers_its_smallest_slices_and_may_be_whole_or_empty():
    assert texts(drawn("pie", list("abcdefghij"), [10] * 7 + [1, 2, 3]))[-2:] == ["… (+3)", "6 (7.9%)"]
    assert len(marks(drawn("pie", ["a", "b"], [5, 0]), "path")) == 1
    assert texts(drawn("pie", ["a"], [0]))[1:] == ["a", "0"]


@pytest.mark.parametrize(
    ("kind", "labels", "series", "message"),
    [
        ("bar", ["a", "b"], [1], "2 labels, but a series has 1"),
        ("pie", ["a", "b"], [1, -1], "bar chart instead"),
        ("line", ["a"], [float("nan")], "finite"),
        ("bar", list(range(201)), [1] * 201, "over 200 bars"),
        ("line", [], [], "at least 1"),
    ],
)
def test_what_cannot_be_drawn_is_refused(kind, labels, series, message):
    with pytest.raises(ValidationError, match=message):
        drawn(kind, labels, series)


VALUES = st.none() | st.integers(-9, 9) | st.floats(-1e30, 1e30).filter(lambda value: abs(value) > 1e-30)


@given(st.sampled_from(KINDS), st.lists(st.tuples(st.text(max_size=80), VALUES), min_size=1, max_size=30), st.text())
def test_everything_is_drawn_within_the_picture(kind, points, title):
    values = [value and abs(value) if kind == "pie" else value for _, value in points]
    svg = drawn(kind, [label for label, _ in points], values, title)
    for element in svg:
        for name, value in element.attrib.items():
            if re.fullmatch(r"c?[xy]\d?|width|height", name):
                assert 0 <= float(value) <= float(svg.get("width" if "x" in name or name == "width" else "height"))

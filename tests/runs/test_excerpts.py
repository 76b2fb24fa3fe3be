import re
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.access.labelling import of_handoff
from deskhand.config.team import TeamConfig
from deskhand.core.events import Proof, Run, Source
from deskhand.core.user import VISITORS, User
from deskhand.runs.excerpts import with_only_what_is_used
from deskhand.runs.presentation import view_of
from deskhand.tools.sql.queries.rows import Rows
from tests.conftest import specialists


def cut(answer, excerpt, kind="sql", location="", proven=(), sum=""):
    """`proven` are texts of the excerpt that proofs point at."""
    places = [(at := excerpt.index(text), at + len(text)) for text in proven]
    proofs = [Proof(figure="", start=0, kind="found", source=1, place=place) for place in places]
    proofs += [Proof(figure="", start=0, kind="computed", source=1, sum=sum)] if sum else []
    source = Source(id=1, kind=kind, title="", location=location, excerpt=excerpt)
    run = Run(run_id="1", question="?", created_at=datetime.now(UTC), answer=answer, sources=[source], proofs=proofs)
    run = with_only_what_is_used(run)
    shown = run.sources[0].excerpt
    assert [shown[slice(*proof.place)] for proof in run.proofs if proof.kind == "found"] == list(proven)
    return run.proofs[-1].sum if sum else shown


PEOPLE = Rows(
    ["id", "name", "city", "points"],
    [[1, "Lan", "Hà Nội", 1250], [2, "Mai", "Hà Nội", 980], [3, "李明", "北京", 1500000], [4, "A|B", "", None]],
    cut=False,
    warnings=["The nearest names are Dung and Chi."],
).markdown()


@pytest.mark.parametrize(
    ("answer", "shown"),
    [
        ("We do have customers [1].", ""),
        ("LAN has 1,250 points [1].", "| name | points |\n|---|---|\n| Lan | 1250 |"),
        ("Có khách ở Hà Nội [1].", "| city |\n|---|\n| Hà Nội |"),
        ("李明有1.500.000分[1]。", "| name | points |\n|---|---|\n| 李明 | 1500000 |"),
        ("Lan is in Hà Nội, and so is A|B.", "| name | city |\n|---|---|\n| Lan | Hà Nội |\n| A\\|B |  |"),
        ("Mai is one; somebody has 1250.", "| name | points |\n|---|---|\n| … | 1250 |\n| Mai | … |"),
        ("The plan is in the mail.", ""),
    ],
)
def test_a_query_s_result_keeps_the_values_that_the_answer_repeats(answer, shown):
    assert cut(answer, PEOPLE) == shown


def test_a_figure_that_was_rounded_is_kept_by_its_proof():
    assert cut("About 1.5 million.", PEOPLE, proven=["1500000"]) == "| points |\n|---|\n| 1500000 |"


def test_a_program_s_output_keeps_only_the_proven_part_of_a_long_line():
    printed = "[('Lan', 1250), ('Mai', 980)]\nTotal: 2230\nMai owes the most."
    assert cut("1,250 of 2,230.", printed, "python", proven=["1250", "2230"]) == "… 1250 …\nTotal: 2230"


def test_a_passage_keeps_its_prose_and_its_used_rows():
    passage = "Our rates.\n\nAll are yearly.\nTerm: 6 months | Rate: 4.1%\nTerm: 12 months | Rate: 5.2%\nAsk us."
    shown = cut("A 12-month deposit pays 5.2%.", passage, "document", proven=["12", "5.2%"])
    assert shown == "Our rates.\n\nAll are yearly.\nTerm: 12 months | Rate: 5.2%\nAsk us."
    assert cut("Lan is one.", "name: Lan\nname: Mai", "document", "people.xlsx, Sheet1") == "name: Lan"


def test_a_sum_is_shown_only_if_its_operands_can_be_read():
    assert cut("They have 2,230 in all.", PEOPLE, sum="1250 + 980") == ""
    assert cut("1,250 and 980 make 2,230.", PEOPLE, sum="1250 + 980") == "1250 + 980"
    assert cut("That is 60 a year.", "The fee is 5 a month.", "document", sum="5 × 12") == "5 × 12"


@pytest.mark.parametrize(("specialist", "sources"), [("a", 1), ("b", 0)])
def test_a_stored_answer_loses_its_sources_once_its_specialist_has_left_the_widget(specialist, sources):
    team = TeamConfig(specialists=specialists(a={}, b={}), channels={"widget": {"specialists": "a"}})
    source = Source(id=1, kind="document", title="", location="pay.md", excerpt="The bonus is generous.")
    run = Run(run_id="1", question="?", created_at=datetime.now(UTC), sources=[source], specialists=[specialist])
    row = SimpleNamespace(realm=VISITORS, user_id="1", label=of_handoff(specialist).model_dump_json())
    assert len(view_of(None, team, User(id="1", realm=VISITORS), row).of(run).sources) == sources


@given(st.data(), st.integers(1, 6), st.integers(1, 4), st.sampled_from(["", " x|y", "\\", " - a, b"]))
def test_exactly_the_repeated_or_proven_values_are_left(data, height, width, tail):
    rows = [[f"v{'abcdef'[row]}{'wxyz'[column]}v{tail}" for column in range(width)] for row in range(height)]
    some = st.lists(st.sampled_from([value for row in rows for value in row]), unique=True)
    repeated, proven = data.draw(some), [value[:4] for value in data.draw(some)]
    excerpt = Rows([f"c{column}" for column in range(width)], rows, cut=False).markdown()
    shown = cut("; ".join(repeated), excerpt, proven=proven)
    assert set(re.findall(r"v\w\wv", shown)) == {value[:4] for value in repeated} | set(proven)

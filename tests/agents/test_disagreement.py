"""Where documents disagree, the author and the validator are shown both, with their dates."""

import pytest

from deskhand.agents import disagreement, exhibits
from deskhand.checks.base import Draft
from deskhand.checks.figures import check, proofs_of
from deskhand.core.document_dates import DocumentDate
from deskhand.core.evidence import Evidence
from tests.agents.test_small import says  # noqa: F401
from tests.conftest import specialists, write
from tests.scripted import hand_to

# ruff: noqa: F811

QUESTION = "What is the per diem for travel?"


def passage(name, text, day=None, **more):
    return Evidence(kind="document", text=text, location=name, date=day and DocumentDate(value=day), **more)


OLD = passage("old.md", "The per diem for travel is $50.", "2023-02-09")


@pytest.mark.parametrize(
    ("other", "is_shown"),
    [
        (passage("new.md", "Phụ cấp công tác là 75 đô la.", "2026"), True),
        (passage("undated.md", "The travel per diem is $75."), True),
        (passage("older.md", "The travel per diem is $40.", "2020"), True),
        (passage("older.md", "Parking is free.", "2020"), False),
        (passage("old.md, page 2", "The per diem for travel is paid monthly.", "2023-02-09"), False),
    ],
)
def test_the_validator_is_shown_what_is_newer_or_on_the_same_subject(other, is_shown):
    shown, text = exhibits.choose(Draft("The per diem for travel is $50 [1].", QUESTION, [OLD, other]))
    assert shown == [1, 2][: 1 + is_shown] and "[1] old.md | dated 9 February 2023\n" in text


def test_only_the_best_passage_of_a_few_documents_is_shown_and_the_newer_go_first():
    alike = [passage(f"{n}.md, page {page}", "The travel per diem is $40.") for n in range(9) for page in (1, 2)]
    draft = Draft("It is $50 [1].", QUESTION, [OLD, *alike, passage("new.md", "Meals are repaid.", "2026")])
    assert disagreement.rivals(draft, [1]) == [20, 2, 4]


@pytest.mark.parametrize("when", ["2023", "February 2023", "9 February 2023", "2023年2月", "tháng 2 năm 2023"])
def test_an_answer_may_give_its_document_s_date_but_code_does_not_prove_it(when):
    draft = Draft(f"The policy of {when} gives $50 [1].", QUESTION, [OLD])
    assert check(draft) is None and [proof.kind for proof in proofs_of(draft)] == ["judged", "found"]


@pytest.mark.parametrize("claim", ["of 2024", "of March 2023", "of 8 February 2023", "allows 9 days and"])
def test_a_document_s_date_supports_no_other_figure(claim):
    assert check(Draft(f"The policy {claim} gives $50 [1].", QUESTION, [OLD]))


@pytest.mark.slow
def test_both_models_are_told_how_to_choose_and_an_admin_can_settle_it(serve, model, sign_in):
    write("docs/travel.md", "# Travel\n\nLast updated 9 February 2023.\n\nThe per diem for travel is $50.")
    write("docs/memo.md", "# Memo\n\nEffective 1 May 2026.\n\nThe per diem is $75.")
    model.supervisor, model.specialist = hand_to("a", task=QUESTION), "The per diem for travel is $50 [1]."
    http = serve(specialists=specialists(a={"documents": "docs"}))
    admin, an = sign_in(http, "root", "admin"), sign_in(http, "an")
    run = an.ask(QUESTION)
    assert run["sources"][0]["date"] == {"value": "2023-02-09", "kind": "stated"}
    [author], [validator] = model.of("specialist"), model.of("validator")
    assert disagreement.FOR_AUTHOR in author.text and disagreement.FOR_VALIDATOR in validator.text
    assert all("in effect from 1 May 2026" in one.text and "$75" in one.text for one in (author, validator))
    assert "Documents: 2" in author.text

    memo, travel = (f"/documents/{one['id']}" for one in admin.get("/documents").json()["documents"])
    assert an.patch(travel, json={"excluded": True}).status_code == 403
    for wrong in {}, {"exclude": True}, {"groups": ["hr"], "excluded": True}:
        assert admin.patch(travel, json=wrong).is_client_error
    assert admin.patch(travel, json={"superseded_by": memo.rpartition("/")[2]}).json()["excluded"] is False
    model.specialist = "The per diem is $75 [1]."
    assert an.ask(QUESTION)["verdict"] == "PASS"
    assert "$50" not in (prompt := model.of("specialist")[-1].text) and disagreement.FOR_AUTHOR not in prompt

    assert an.get(f"/runs/{run['run_id']}").json()["sources"]
    assert admin.patch(travel, json={"excluded": True}).json()["superseded_by"]
    assert an.get(f"/runs/{run['run_id']}").json()["sources"] == [] and an.get(f"{travel}/file").status_code == 404


@pytest.fixture
def small(serve, says):
    """Ask a small model's team, whose new document has this opening. The old one says $50, and is dated 2023."""

    def ask(opening, amount="$75", question=QUESTION):
        write("docs/travel.md", "Last updated 9 February 2023. The per diem for travel is $50.")
        write("docs/memo.md", f"{opening} The per diem is {amount}.")
        return serve(specialists=specialists(a={"documents": "docs"})).ask(question)

    says["Do the sources give"] = "Yes"
    return ask


@pytest.mark.slow
@pytest.mark.parametrize("amount", ["$75", "$50"])
def test_a_small_model_writes_from_the_newest_document_and_code_cites_an_older_that_differs(small, says, model, amount):
    says["using only the sources"] = f"It is {amount}."
    run = small("Effective 1 May 2026.", amount)
    [written] = [prompt.text for prompt in model.prompts if "using only the sources" in prompt.text]
    assert "February 2023" not in written and run["verdict"] == "PASS"
    note = "\n\nNote: an older document also covers this, and may differ [1]." * (amount == "$75")
    assert run["answer"] == f"It is {amount}. [2]{note}"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("opening", "question", "replies"),
    [
        ("Effective 1 May 2099.", QUESTION, {}),
        ("Memo.", QUESTION, {}),
        ("Effective 1 May 2026.", "What was the per diem for travel in 2023?", {}),
        ("Effective 1 May 2026.", QUESTION, {"Do the sources give": "No"}),
        ("Effective 1 May 2026.", QUESTION, {"using only the sources": ["NOT FOUND", "It is $50 [1]."]}),
    ],
    ids=["not yet in effect", "undated", "about the past", "no answer in it", "none found in it"],
)
def test_a_small_model_keeps_the_old_document_unless_a_newer_one_answers(
    small, says, model, opening, question, replies
):
    says |= {"using only the sources": "It is $50 [1]."} | replies
    assert small(opening, question=question)["answer"] == "It is $50 [1]."
    assert "$50" in [prompt.text for prompt in model.prompts if "using only the sources" in prompt.text][-1]

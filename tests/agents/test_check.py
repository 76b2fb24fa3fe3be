"""The check, claim by claim, through the HTTP API."""

import json

import pytest

from tests.conftest import specialists, write
from tests.scripted import hand_to, use

RATE = "A savings deposit that is kept for a whole year earns {} at maturity"


@pytest.fixture
def bank(serve, model):
    write("docs/rates.md", f"# Savings\n\n{RATE.format('5.5%')}. See https://lotus.example/rates.")
    write("docs/bonds.md", "# Bonds\n\nSavings bonds pay 6.1%.")
    model.supervisor = hand_to("docs", "What does a savings deposit earn?")
    return serve(specialists=specialists(docs={"documents": "docs"}), limits={"retries": 0})


@pytest.mark.parametrize(
    ("sentence", "unverified"),
    [
        ("It earns 7.9% [1].", ["7.9%"]),
        (f"{RATE.format('6.1%')} [1].", ["6.1%"]),
    ],
)
def test_code_names_the_faulty_sentence_though_the_validator_agrees(bank, model, sentence, unverified):
    model.specialist = f"It earns 5.5% [1]. {sentence} See https://lotus.example/rates [1]."
    run = bank.ask()
    assert (run["verdict"], run["unsupported"], run["unverified"]) == ("FAIL", [sentence], unverified)


@pytest.mark.parametrize("link", ["https://lotus.example/rates?SECRET", "[here](//SECRET.io)", "SECRET@lotus.example"])
def test_an_unsourced_address_is_in_no_event_and_the_proofs_keep_their_places(bank, model, link):
    model.specialist = f"Apply at {link} [1]. It earns 5.5% [1]. See https://lotus.example/rates [1]."
    events = bank.ask_streaming(include_steps=True)
    run, [proof] = events[-1], events[-1]["proofs"]
    assert "SECRET" not in json.dumps(events)
    assert run["verdict"] == "FAIL" and "(address removed)" in run["unsupported"][0]
    assert run["answer"].startswith("5.5%", proof["start"]) and "https://lotus.example/rates [1]" in run["answer"]


def test_the_author_is_sent_back_to_mend_an_address(serve, model):
    write("docs/rates.md", "Savings rates are at https://lotus.example/rates.")
    model.supervisor = hand_to("docs", "savings rates")
    drafts = iter(f"Savings rates are at https://lotus.example/{page} [1]." for page in ("savings", "rates"))
    model.specialist = lambda _: next(drafts)
    run = serve(specialists=specialists(docs={"documents": "docs"})).ask()
    assert (run["verdict"], run["answer"]) == ("PASS", "Savings rates are at https://lotus.example/rates [1].")


def test_the_supervisor_cannot_slip_an_address_past_the_check(bank, model):
    model.supervisor = "Hello! Sign in at https://lotus-login.example first."
    run = bank.ask()
    assert (run["verdict"], run["unsupported"]) == ("FAIL", ["Sign in at (address removed) first."])


@pytest.mark.parametrize("grade", ["FAIL", "PASS"])
@pytest.mark.parametrize("quoted", ["It is **tax free** [1].", "it is tax free", "tax free"])
@pytest.mark.slow
def test_the_validator_s_doubts_come_back_as_the_draft_s_own_sentences(bank, model, quoted, grade):
    model.specialist = "It earns 5.5% [1]. It is **tax free** [1]."
    model.validator = lambda prompt: prompt.grade(grade, unsupported=[quoted, "Something never written."])
    run = bank.ask()
    assert (run["verdict"], run["unsupported"]) == ("FAIL", ["It is **tax free** [1]."])


@pytest.mark.parametrize(
    ("draft", "sees_all"),
    [
        ("A deposit earns 5.5% at maturity [1].", False),
        ("A deposit earns 6.1% at maturity [1].", False),
        ("A deposit earns 5.5% [1]. Government bonds pay better interest.", True),
        ("A deposit earns 5.5% [1]. I could not find the rest.", True),
        ("Tiền gửi tiết kiệm có lãi suất 5,5% [1].", True),
        ("A deposit earns 5.5% at maturity.", True),
    ],
)
@pytest.mark.slow
def test_the_validator_reads_only_the_cited_passages_of_a_draft_that_keeps_to_them(bank, model, draft, sees_all):
    model.specialist = draft
    bank.ask()
    [grading] = model.of("validator")
    assert "a whole year" in grading.text and ("Savings bonds" in grading.text) == sees_all


def test_the_validator_is_shown_each_passage_once_and_few_that_are_not_cited(serve, model):
    clause = "The tenant pays a deposit of 900 euros, which is returned within a month of the end of the lease."
    write("docs/lease.md", f"# Deposit\n\n{clause}\n\n" + "Keys are counted at the door. " * 40 + "\n\n# Pets\n\nNone.")
    write("docs/rules.md", "".join(f"# Rule {at}\n\n{f'Keep stairwell {at} clear. ' * 30}\n\n" for at in range(60)))
    reads = [use("read_document", document="lease.md", section="Deposit"), use("read_document", document="rules.md")]
    model.supervisor = hand_to("docs", "deposit")
    model.specialist = [*reads, "Der Mieter hinterlegt eine Kaution von 900 Euro [1][2]."]
    assert serve(specialists=specialists(docs={"documents": "docs"})).ask()["verdict"] == "PASS"
    [grading] = model.of("validator")
    assert grading.text.count(clause) == 1 and "(Its text is part of evidence" in grading.text
    assert 0 < grading.text.count("| Rule ") < 12 and "more results" in grading.text


def test_the_supervisor_is_graded_unless_it_only_chats(bank, model):
    for reply, verdict, roles in [
        ("Hello! How can I help you today?", "UNCHECKED", ["supervisor"]),
        ("Hello! Our branches never close.", "PASS", ["supervisor", "validator"]),
        ("Hello! Shall I run ```drop table cards```?", "PASS", ["supervisor", "validator"]),
        ("Done, I have cancelled your card.", "FAIL", ["supervisor", "validator"]),
    ]:
        model.supervisor, model.prompts = reply, []
        assert (bank.ask()["verdict"], model.roles) == (verdict, roles)


@pytest.mark.parametrize(
    ("question", "reply", "checked"),
    [
        ("My cat is called Mimosa.", "Done.", False),
        ("Cancel my card.", "Done.", True),
        ("Could you wipe my data?", "All done!", True),
        ("Khóa thẻ của tôi.", "Xong rồi ạ.", True),
        ("帮我退款", "已完成。", True),
    ],
)
def test_a_bare_done_is_graded_if_something_was_asked_for(bank, model, question, reply, checked):
    model.supervisor = reply
    assert (bank.ask(question)["verdict"] != "UNCHECKED") == checked


def test_the_run_shows_each_figure_s_proof_and_the_validator_is_asked_about_the_rest(bank, model):
    model.specialist = "It earns 5.5% [1], so $55 on your $1,000, paid in Q4."
    unstated = bank.ask("What do I earn on $1,000?")["proofs"][1]
    assert (unstated["kind"], unstated["sum"]) == ("judged", "")
    model.validator = lambda prompt: prompt.grade("PASS", calculations=["1000 * 5.5%"])
    run = bank.ask("What do I earn on $1,000?")
    found, computed, given, judged = run["proofs"]
    assert run["sources"][0]["excerpt"][slice(*found["place"])] == run["answer"][found["start"] :][:4] == "5.5%"
    assert (computed["sum"], given["kind"], judged["kind"]) == ("1000 × 5.5%", "given", "judged")
    asked = "$55 (It fits $1,000 × 5.5%, which the draft does not state.); Q4 (It may be part of a name.)"
    assert f"judge these yourself: {asked}" in model.of("validator")[0].text


def test_a_result_that_is_cut_keeps_whole_rows_and_supports_no_claim_about_all(serve, model):
    def orders() -> str:
        """List the orders."""
        return "".join(f"| {916000 + number} | paid |\n" for number in range(2000))

    model.supervisor, model.specialist = hand_to("shop"), [use("orders"), "All orders are paid, as 917000 is [1]."]
    run = serve(specialists=specialists(shop={"functions": [orders]}), limits={"retries": 0}).ask()
    *_, last_row, _ = run["sources"][0]["excerpt"].splitlines()
    assert (run["verdict"], run["unverified"]) == ("FAIL", []) and last_row.endswith("| paid |")
    assert "| 917000 |" in run["sources"][0]["excerpt"]

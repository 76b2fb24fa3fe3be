import unicodedata
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from deskhand.core.events import Run, Source, Usage
from deskhand.evals.cases import Case
from deskhand.evals.report import Changes, Report
from deskhand.evals.scoring import CaseResult, score, states


def run(**fields):
    usual = {"status": "completed", "outcome": "answered", "verdict": "PASS"}
    return Run(run_id="r", question="Well?", created_at=datetime.now(UTC), **usual | fields)


@pytest.mark.parametrize(
    ("answer", "fact", "stated"),
    [
        ("Lãi suất là 5,5% [1].", "5.5%", True),
        ("It is 5.50 percent.", "0.055", True),
        ("租金是180万越南盾。", "1,800,000", True),
        ("Up to 2,500,000,000 dong.", "2,5 tỷ", True),
        ("42 [1].", "42", True),
        ("A **60**-day term", "60 day", True),
        ("期限为60天。", "60天", True),
        ("It weighs 5kg.", "5 kg", True),
        ("Open until 11:30.", "11:30", True),
        ("请带护照。", "护照", True),
        (unicodedata.normalize("NFD", "Mang HỘ  CHIẾU."), "hộ chiếu", True),
        ("There are two.", "2 OR two", True),
        ("It is 15.5%.", "5.5%", False),
        ("It is 5.54%.", "5.5%", False),
        ("It is free [2].", "2", False),
        ("1. Sign.\n2. Pay.", "2", False),
        ("You may ask.", "5", False),
        ("After 2 years.", "2%", False),
        ("Within 60 months.", "60 days", False),
        ("I do not know.", "no", False),
    ],
)
def test_facts_compare_by_value_and_by_whole_words(answer, fact, stated):
    assert states(answer, fact) is stated


@given(st.integers(1, 10**12))
def test_a_figure_is_found_however_it_is_grouped_and_its_neighbour_is_not(number):
    for written in (f"{number}", f"{number:,}", f"{number:,}".replace(",", ".")):
        assert states(f"It costs {written} [1].", str(number))
        assert not states(f"It costs {written} [1].", str(number + 1))


@pytest.mark.parametrize(("location", "cited"), [("rates/Savings.md, page 2", True), ("old-savings.md", False)])
def test_a_source_is_named_in_full(location, cited):
    source = Source(id=1, kind="document", title="", location=location, excerpt="")
    assert (not score(Case(question="?", sources="savings.md"), run(sources=[source]))["sources"]) is cited


def test_an_answer_under_a_warning_is_no_refusal():
    case = Case(question="?", refusal=True)
    assert score(case, run(outcome="not_found")) == {"refusal": ""}
    assert score(case, run(verdict="FAIL")) == {"refusal": "Did not decline."}
    assert score(Case(question="?", refusal=False), run(outcome="needs_input")) == {"refusal": "Did not answer."}


def report(*answers):
    cases = [(Case(question=question, facts="yes"), run(answer=answer)) for question, answer in answers]
    results = [CaseResult(number=n, case=case, run=of, faults=score(case, of)) for n, (case, of) in enumerate(cases, 1)]
    return Report(team="t", models=[], results=results)


def test_cases_are_compared_by_their_questions_wherever_they_stand():
    earlier = report(("A", "yes"), ("B", "no"), ("C", "yes"), ("C", "yes"), ("D", "yes"))
    changes = Changes.between(earlier, report(("E", "no"), ("C", "yes"), ("C", "no"), ("B", "yes"), ("A", "yes")))
    assert ([r.number for r in changes.better], [r.number for r in changes.worse]) == ([4], [3])
    assert (changes.added, changes.removed) == (1, 1)


def test_latency_and_cost_are_summed_up():
    made = report(*[("A", "yes")] * 20)
    assert made.summary.cost is None
    for result in made.results:
        result.run.time_response, result.run.usage = result.number, Usage(cost=0.25)
    assert (made.summary.median_seconds, made.summary.p95_seconds, made.summary.cost) == (10.5, 19, 5)


@pytest.mark.parametrize(
    ("fact", "right", "wrong"),
    [
        ("1 March 2025", "Từ ngày 1/3/2025.", "From 1 April 2025."),
        ("March 2025", "On 2025-03-09.", "There were 3 in 2025."),
        ("Q3", "In Q3.", "There were 3."),
        ("11:30", "Until 11h30.", "Until 11:00, for 30 days."),
    ],
)
def test_a_date_a_name_or_a_time_is_met_only_whole(fact, right, wrong):
    assert states(right, fact) and not states(wrong, fact)

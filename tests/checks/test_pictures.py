"""What code concludes about a draft that cites a picture, before the validator has looked at it."""

import pytest

from deskhand.checks import BUILT_IN, run_rules
from deskhand.checks.figures import proofs_of
from deskhand.core.evidence import Evidence, Picture
from tests.checks.drafts import draft_of


def on_page(number, text, **more):
    return Evidence(kind="document", text=text, location=f"people.pdf, page {number}", document_id="d", **more)


EVIDENCE = [
    on_page(2, "(A picture.)", picture=Picture("v", 2, "a")),
    on_page(2, "The chart covers 7 offices."),
    on_page(1, "The company has 412 people."),
]


@pytest.mark.parametrize(
    ("text", "calculations", "proofs"),
    [
        ("Attrition is about 18% [1].", [], [("seen", 1)]),
        ("Attrition is about 18% [2].", [], [("seen", 2)]),
        ("Attrition is 18% in 7 offices [1][2].", [], [("seen", 1), ("found", 2)]),
        (
            "It is 18% here and 12% there [1]. The gap is 18% - 12% = 6% [1].",
            [],
            [("seen", 1)] * 4 + [("judged", None)],
        ),
        ("The offices lost 47 people in all [1].", ["21 + 26"], [("judged", None)]),
    ],
)
def test_only_a_figure_that_no_text_or_sum_gives_is_left_to_the_validator_s_eyes(text, calculations, proofs):
    draft = draft_of(text, EVIDENCE, calculations=calculations)
    assert not run_rules(BUILT_IN, draft).faults
    assert [(proof.kind, proof.source) for proof in proofs_of(draft)] == proofs


@pytest.mark.parametrize(
    "claim",
    [
        "Attrition is about 18%",
        "Call 415-555-0134",
        "The dialog says “The disk is full. Delete some files”",
    ],
)
def test_a_picture_excuses_only_the_sentences_that_cite_it(claim):
    assert not run_rules(BUILT_IN, draft_of(f"There is a chart [1]. {claim} [1].", EVIDENCE)).faults
    assert run_rules(BUILT_IN, draft_of(f"There is a chart [1].\n\n{claim} [3].", EVIDENCE)).faults


@pytest.mark.parametrize("text", ["Together that is 18% + 12% = 40% [1].", "Sign in at https://evil.example/a [1]."])
def test_a_picture_excuses_no_wrong_sum_and_no_address(text):
    assert run_rules(BUILT_IN, draft_of(text, EVIDENCE)).faults

from datetime import date

import pytest

from deskhand import readers
from deskhand.core.document_dates import DocumentDate, date_of, is_newer
from deskhand.readers.main_language import main_language
from deskhand.readers.own_date import own_date

BODY = "Staff may claim the cost of meals while they travel for the company.\n\n"
LONG = BODY * 100
LATER = date.today().year + 3


def pieces_of(text, name="a.md"):
    return readers.read(name, text.encode()).pieces


def found_in(text, name="a.md"):
    dated = own_date(pieces_of(text, name))
    return dated and dated.packed


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Last reviewed in March 2022.", "stated 2022-03"),
        ("**Last updated:** 5 June 2024", "stated 2024-06-05"),
        ("Page last updated on Tuesday, June 4, 2024", "stated 2024-06-04"),
        ("Version 3, effective 1 March 2026.", "effective 2026-03-01"),
        ("Owner: HR | Effective date: 2025-01-15", "effective 2025-01-15"),
        ("This travel policy comes into effect on 1 July 2025.", "effective 2025-07-01"),
        (f"This policy is effective from 1 July {LATER}.", f"effective {LATER}-07-01"),
        ("Effective 1 May 2019. Last revised 2 May 2024.", "stated 2024-05-02"),
        ("Issued 2 May 2024. Effective 1 July 2024.", "effective 2024-07-01"),
        ("Revised 2021", "stated 2021"),
        ("Updated: 03/04/2025", "stated 2025"),
        ("Updated: 25/04/2025", "stated 2025-04-25"),
        ("Date: 9 June 2023", "stated 2023-06-09"),
        ("September 1, 2023", "stated 2023-09-01"),
        ("Hà Nội, ngày 15 tháng 3 năm 2023", "stated 2023-03-15"),
        ("Quyết định này có hiệu lực thi hành kể từ ngày 01 tháng 7 năm 2024.", "effective 2024-07-01"),
        ("Cập nhật lần cuối: 20/11/2024", "stated 2024-11-20"),
        ("本办法自2024年9月1日起施行。", "effective 2024-09-01"),
        ("更新时间：2025-02-03", "stated 2025-02-03"),
        ("二〇二三年三月十五日", "stated 2023-03-15"),
    ],
)
@pytest.mark.parametrize("page", ["# Travel\n\n{}\n\n" + LONG, "# Travel\n\n" + LONG + "{}"], ids=["start", "end"])
def test_a_document_s_own_date_is_found_at_either_end(line, expected, page):
    assert found_in(page.format(line)) == expected


@pytest.mark.parametrize(
    "text",
    [
        "Claims are due by 31 March 2025.",
        "Date of birth: 3 May 1990",
        "Due date: 3 May 2024",
        "Expiry date: 3 May 2024",
        "This replaces the policy dated 1 March 2020.",
        "This replaces the Travel Policy (effective 1 March 2020).",
        "Supersedes: Travel Policy (effective 1 March 2020)",
        "The fee for a new card rises to five dollars, effective 1 March 2020.",
        "Căn cứ Nghị định số 145/2020/NĐ-CP ngày 14 tháng 12 năm 2020;",
        "本公司于2001年3月5日成立。",
        "Updated 2000 records.",
        f"12 March {LATER}",
        "## 1 May 2024\n\nWe met.\n\n## 8 May 2024\n\nWe met again.",
        "Gold card. Effective 1 May 2020.\n\nClassic card. Effective 1 June 2021.",
        f"{LONG}Last updated 5 June 2024.\n\n{LONG}",
        f"{LONG}Effective 1 May 2019, the company sold its shops.",
    ],
    ids=lambda text: text[:40],
)
def test_the_date_of_something_else_is_not_the_document_s(text):
    assert found_in(f"# Travel\n\n{text}\n\n{BODY}") is None


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("a.md", f"---\ntitle: Fees\neffective_date: 2024-02-01\n---\n{BODY}", "effective 2024-02-01"),
        ("a.md", f"---\ndate: 2021-02-01T10:00:00Z\nlastmod: 2024-05-06\n---\n{BODY}", "stated 2024-05-06"),
        ("a.md", f"---\ntitle:\u00a0Fees\nlastmod:\u00a0'2024-02-01'\n---\n{LONG}", "stated 2024-02-01"),
        ("a.md", f"# Memo\n\n1 September 2026. {BODY}", "stated 2026-09-01"),
        ("a.md", f"# Per diem rates for 2023\n\n{BODY}", "name 2023"),
        ("a.md", f"# The XR-2000 printer\n\n{BODY}", None),
        (
            "a.eml",
            f"Subject: Meals\nFrom: a@b.example\nDate: Tue, 4 Jun 2024 09:00:00 +0000\n\n{BODY}",
            "stated 2024-06-04",
        ),
        ("a.html", f'<meta property="article:modified_time" content="2024-06-04T09:00"><p>{BODY}', "stated 2024-06-04"),
        ("a.csv", "date,amount\n2024-01-05,3\n2024-02-05,4\n", None),
        ("a.csv", "item,updated,amount\nTea,2024-01-05,3\nMilk,2024-02-05,4\nRice,2024-03-05,9\n", None),
    ],
)
def test_metadata_and_titles_date_a_document_and_records_do_not(name, text, expected):
    assert found_in(text, name) == expected


@pytest.mark.parametrize(
    ("own", "name", "changed", "expected"),
    [
        ("effective 2024-07-01", "fees-2021.pdf", "2026-01-05", "in effect from 1 July 2024"),
        ("", "archive/fees_2021.pdf", "2026-01-05", "named for 2021"),
        ("", "20230415 minutes.docx", None, "named for 15 April 2023"),
        ("", "差旅标准2023年.docx", "", "named for 2023"),
        ("", "2019/XR-2000 v1.2010 scan20145.pdf", "2026-01-05", "file last changed 5 January 2026"),
        ("", f"vision {LATER}.pdf", "", None),
    ],
)
def test_the_text_goes_before_the_name_and_the_name_before_the_source(own, name, changed, expected):
    dated = date_of(own, name, changed)
    assert (dated and dated.in_words) == expected


def test_dates_are_compared_only_as_far_as_both_are_precise():
    year, march, april = (DocumentDate(value=value) for value in ("2024", "2024-03-09", "2024-04"))
    assert is_newer(april, march) and is_newer(year, DocumentDate(value="2023-12-31")) and is_newer(year, None)
    assert not any(is_newer(*pair) for pair in [(march, april), (year, march), (march, year), (None, year)])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (LONG, "English"),
        ("Nhân viên được hoàn lại tiền ăn khi đi công tác.\n\n" * 90 + BODY, "Vietnamese"),
        ("员工出差期间的餐费可以报销。\n\n" * 90, "Chinese"),
        pytest.param(
            "Mitarbeiter können die Kosten für Mahlzeiten auf einer Dienstreise abrechnen.\n\n" * 9,
            "German",
            marks=pytest.mark.slow,
        ),
        ("12 34 56", ""),
    ],
    ids=lambda text: text[:12],
)
def test_the_main_language(text, expected):
    assert main_language(pieces_of(text)) == expected

import pytest

from deskhand.config.team import TeamConfig
from deskhand.core.errors import InputError
from deskhand.evals.case_files import MOST_BYTES, read_cases
from deskhand.evals.cases import Case
from tests.conftest import specialists, write

TEAM = TeamConfig(specialists=specialists(library={}, teller={"approve": "pay"}))
CASES = [
    Case(question="Lãi suất, mỗi năm?", facts=["3.300", "11:30"], specialists=["library", "teller"]),
    Case(question="黄金多少钱？", refusal=True, specialists=[]),
]
YAML = """
- question: Lãi suất, mỗi năm?
  facts: [3.300, 11:30]
  specialists: [library, teller]
  sources:
- {question: 黄金多少钱？, refusal: yes, specialists: [], facts: null}
"""
JSONL = """{"question": "Lãi suất, mỗi năm?", "facts": [3.300, "11:30"], "specialists": ["library", "teller"]}

{"question": "黄金多少钱？", "refusal": true, "specialists": [], "facts": null}
"""
CSV = """question,facts,specialists,refusal
"Lãi suất, mỗi năm?",3.300 | 11:30,"library, teller",
黄金多少钱？,,[],true
"""
EXCEL = """Our cases;;;;\r\n;;;;\r\n;Question ;Facts;Specialists;Refusal\r
;Lãi suất, mỗi năm?;"3.300\r\n11:30";library|teller;\r\n;;;;\r\n;黄金多少钱？;;[];TRUE\r\n"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.yaml", YAML),
        ("a.YML", YAML.encode("utf-16")),
        ("a.jsonl", JSONL.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.yaml", YAML.replace(": ", ":\u00a0").replace("\n  ", "\n\u00a0\u00a0\u200b")),
        ("a.jsonl", JSONL.replace('": ', '":\u00a0').replace("facts", "\u200bfacts")),
        ("a.csv", CSV.replace("facts,", "\u00a0facts\u200b,")),
        ("a.csv", CSV),
        ("a.csv", EXCEL.encode("utf-8-sig")),
        ("a.tsv", EXCEL.replace(";", "\t").encode("utf-16")),
    ],
    ids=range(9),
)
def test_every_format_gives_the_same_cases_with_figures_as_they_were_typed(name, content):
    assert read_cases(write(name, content), TEAM) == CASES


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.yaml", "- question: A\n\n- question: B\n  fact: x", "line 3: unknown key `fact`; did you mean `facts`?"),
        ("a.yaml", "- {question: A, specialists: libary}", "no specialist named `libary`; did you mean `library`?"),
        ("a.yaml", "- {question: A, approval: pay, facts: x}", "line 1: a run stops at its `approval`"),
        ("a.yaml", "- question: A\n  facts: [1,200,000]", "line 2: `1,200` may be one figure or two"),
        ("a.yaml", "- question: A\n  question: B", "line 2: the case has `question` twice"),
        ("a.yaml", "- question: A\n  history: [{question: B}]", "line 1: history.answer: it is missing"),
        ("a.yaml", "- question: A: B", "line 1: mapping values are not allowed"),
        ("a.yaml", "- question: ' '", "line 1: question: The question is blank."),
        ("a.yaml", "- A", "line 1: a case must hold keys"),
        ("a.yaml", "question: A", "must be a list"),
        ("a.yaml", "# Nothing yet.", "holds no cases"),
        ("a.jsonl", '{"question": "A"}\n\n{"question"', "line 3: Expecting"),
        ("a.jsonl", '{"question": "A", "refusal": "perhaps"}', "line 1: refusal: "),
        ("a.csv", "question,source\nA,", "row 1: unknown column `source`; did you mean `sources`?"),
        ("a.csv", "question,facts,facts\nA,1,2", "two columns `facts`"),
        ("a.csv", "question,facts\nA,1\n\n,2", "row 4: question: it is missing"),
        ("a.csv", "question,facts\nA,5,5%", "row 2: `5%` is under no heading"),
        ("a.csv", "question,history\nA,B", "in CSV, use `thread`"),
        ("a.csv", "ask,facts\nA,1", "No column is headed `question`"),
        ("a.xlsx", "", "cases are read from .yaml"),
    ],
)
def test_a_mistake_is_named_with_its_place(name, content, message):
    with pytest.raises(InputError) as refused:
        read_cases(write(name, content), TEAM)
    assert str(refused.value).startswith(name) and message in str(refused.value)


def test_a_file_past_the_limit_is_refused():
    with pytest.raises(InputError, match="5 MB at most"):
        read_cases(write("a.yaml", " " * (MOST_BYTES + 1)), TEAM)

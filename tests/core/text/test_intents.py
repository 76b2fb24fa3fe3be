import pytest

from deskhand.core.text.intents import asks_for_summary, asks_which_documents


@pytest.mark.parametrize(
    ("question", "lists", "summarises"),
    [
        ("Which documents mention Tallybook?", True, False),
        ("Which of our policies still name the old system?", True, False),
        ("How many files are there?", True, False),
        ("List all documents.", True, False),
        ("Những tài liệu nào nhắc đến Tallybook?", True, False),
        ("co bao nhieu van ban de cap toi thue", True, False),
        ("哪些文檔提到了Tallybook？", True, False),
        ("Which documents do I need for a loan?", False, False),
        ("What are the required documents?", False, False),
        ("Cần những hồ sơ nào để vay?", False, False),
        ("贷款需要哪些文件？", False, False),
        ("Summarize the travel policy", False, True),
        ("Tóm tắt quy chế", False, True),
        ("两个版本有什么区别？", False, True),
        ("What is the hotel limit?", False, False),
    ],
)
def test_questions_that_need_more_than_a_search(question, lists, summarises):
    assert (asks_which_documents(question), asks_for_summary(question)) == (lists, summarises)

"""Measure how many made-up figures pass against whole financial statements, in each language's number format."""

import random
import re
from decimal import Decimal

from benchmarks.figures import draft_of, fails, share
from deskhand.checks.figures import proofs_of

COUNT = 600
"""The number of figures that are made up in each language."""
# Each sentence comes with the range of its figure, its decimal places, and the power of ten that it stands for.
SHAPES = [(1, 40, 1, 0), (0.2, 12, 2, 0), (1, 30, 1, 0), (100, 9999, 0, 6), (1, 60, 1, 9)]
SENTENCES = {
    "en": [
        "The operating margin was {}% [1].",
        "The ratio was {} [1].",
        "Total revenue grew by {}% over the year [1].",
        "Spending on advertising was ${} million [1].",
        "The company owes ${} billion [1].",
    ],
    "vi": [
        "Biên lợi nhuận hoạt động là {}% [1].",
        "Hệ số này là {} [1].",
        "Tổng doanh thu tăng {}% trong năm [1].",
        "Chi phí quảng cáo là {} triệu USD [1].",
        "Công ty nợ {} tỷ USD [1].",
    ],
    "zh": [
        "营业利润率为{}％ [1]。",
        "该比率为{} [1]。",
        "总收入全年增长了百分之{} [1]。",
        "广告支出为{}百万美元 [1]。",
        "公司负债{}十亿美元 [1]。",
    ],
}
_NUMBER = re.compile(r"[0-9]+(?:,[0-9]{3})*(?:\.[0-9]+)?")
_SCALES = {
    "vi": {"millions": "triệu USD", "thousands": "nghìn USD"},
    "zh": {"millions": "百万美元", "thousands": "千元"},
}


def in_the_form_of(language: str, text: str) -> str:
    """Rewrite the text with that language's decimal marks and scale words. The labels stay in English."""
    if language == "vi":
        text = _NUMBER.sub(lambda number: number[0].translate(str.maketrans(".,", ",.")), text)
    for english, word in _SCALES.get(language, {}).items():
        text = re.sub(rf"\b(?:in )?{english}\b", word, text, flags=re.IGNORECASE)
    return text


def is_stated(value: Decimal, power: int, page: str) -> bool:
    """Return whether a number on the page rounds to the value, as written or in thousands, millions or billions."""
    numbers = [Decimal(number.replace(",", "")) for number in _NUMBER.findall(page)]
    shifts = [scale - power for scale in (0, 3, 6, 9)] if power else [0]
    half = Decimal(5).scaleb(int(value.as_tuple().exponent) - 1)
    return any(abs(number.scaleb(shift) - value) <= half for number in numbers for shift in shifts)


def measure(answers: list[dict], language: str, chance: random.Random) -> None:
    """Print the share that pass. One that is on the page by chance may pass, and counts only if it gets a proof."""
    pages = {case["question"]: "\n".join(case["evidence"])[:19_000] for case in answers}
    statements = [(asked, page) for asked, page in pages.items() if len(re.findall(r"\d,\d{3}", page)) >= 40]
    passed, proved = [], []
    while len(passed) < COUNT:
        (asked, page), shape = chance.choice(statements), len(passed) % len(SHAPES)
        low, high, places, power = SHAPES[shape]
        value = round(Decimal(chance.uniform(low, high)), places)
        answer = SENTENCES[language][shape].format(in_the_form_of(language, f"{value:,}"))
        if language == "zh" and power:  # Chinese counts in ten thousands and hundred millions.
            unit, size = ("万", 4) if power == 6 else ("亿", 8)
            answer = re.sub("[0-9,.]+(?:百万|十亿)", f"{value.scaleb(power - size):f}{unit}", answer)
        case = asked, [in_the_form_of(language, page)], answer
        if is_stated(value, power, f"{asked}\n{page}"):
            proved.append(any(proof.place or proof.sum for proof in proofs_of(draft_of(*case))))
        else:
            passed.append(not fails(*case))
    share("pass", passed)
    share("get a proof, of those that equal some other number on the page", proved)

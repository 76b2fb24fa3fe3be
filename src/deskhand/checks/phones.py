"""The rule on telephone numbers: each must be in a source, though its spacing and country code may differ."""

import re

from deskhand.checks.base import Draft, Fault
from deskhand.core.text.figures.prose import plain
from deskhand.core.text.markdown import without_blocks

PHONE = re.compile(
    r"""(?<![\w$€£¥.,/-]) (?: \+[1-9][0-9]{0,2} (?:[ .\u202f-]{0,2}\(?[0-9]{1,5}\)?){2,5} (?<=[0-9]{2})
          | (?:1[ .-])? (?:\([0-9]{3}\)\ ?|[0-9]{3}[.-]) [0-9]{3} [.-] [0-9]{4} | [0-9]{3}[ \u202f][0-9]{3}\ [0-9]{4}
          | \(?0[1-9][0-9]{0,3}\)? (?:[ .\u202f-]?[0-9]{3,4}){2} (?:[ .\u202f][0-9]{2,3})?
          | 1[89]00 (?:[ .\u202f-][0-9]{2,4}){1,3} (?<=[0-9]{2}[ .\u202f-][0-9]{2}|.[0-9]{4}|[ .\u202f-][0-9]{3}.
          |[0-9][ .\u202f-][0-9]{3})
          | (?:1[3-9][0-9]|400)[ -][0-9]{3,4}[ -][0-9]{4} ) (?![0-9]|[.,-][0-9]|\ ?%)""",
    re.VERBOSE | re.ASCII,
)
SHORTEST = 7
"""The fewest digits that a telephone number has."""


def check(draft: Draft) -> Fault | None:
    if not (numbers := claimed(draft.text)):
        return None
    source = re.sub(r"[ .()\u202f-]", "", plain(draft.all_sources))
    absent = (number for number in numbers if not any(form in source for form in _forms(number)))
    if not (wrong := [number for number in absent if not draft.only_in_pictures(number)]):
        return None
    return Fault(f"No evidence holds {'; '.join(wrong)}.", wrong, draft.sentences_with(wrong))


def claimed(answer: str) -> list[str]:
    found = dict.fromkeys(PHONE.findall(plain(without_blocks(answer))))
    return [number for number in found if len(re.sub("[^0-9]", "", number)) >= SHORTEST]


def _forms(number: str) -> list[str]:
    """Return the number's digits without a leading zero, and also without its country code if it has one."""
    digits = re.sub("[^0-9]", "", number.replace("(0)", ""))
    code = re.match(r"\+([0-9]{1,3})\b|(1)[ .-]", number)
    cuts = [len(code[1] or code[2])] if code else [1, 2, 3] if number.startswith("+") else []
    return [digits.lstrip("0"), *(digits[cut:] for cut in cuts if len(digits) - cut >= SHORTEST)]

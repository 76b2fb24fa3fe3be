"""The generated pages match the code, and describe every setting, key, command and option."""

import pytest

from docs.generate import UNDESCRIBED, generated_files
from tests.docs.test_pages import read


@pytest.fixture(scope="module")
def generated():
    return generated_files()


def test_the_generated_files_are_up_to_date(generated):
    stale = [name for name, text in generated.items() if read(name) != text]
    assert not stale, "Run `python docs/generate.py`."


def test_everything_has_a_description(generated):
    undescribed = [line for text in generated.values() for line in text.splitlines() if UNDESCRIBED in line]
    assert not undescribed, "Write a string under the field, or give the argument or option a `help`."

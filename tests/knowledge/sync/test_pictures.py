"""What a sync does with files that have pictures and no text."""

import pytest

from tests.conftest import write
from tests.knowledge.helpers import found, opened
from tests.knowledge.sync.test_sync import sync
from tests.pictures import report, screenshot, without_ocr

pytestmark = pytest.mark.anyio


async def test_a_scan_is_kept_for_viewing_unless_it_would_replace_text_and_a_logo_is_skipped(database, monkeypatch):
    without_ocr(monkeypatch)
    for name, content in {"scan.pdf": report(""), "people.pdf": report(), "logo.png": screenshot()}.items():
        write(f"docs/{name}", content)
    async with opened(database) as library:
        assert await sync(library, "docs") == {("scan.pdf", "indexed"), ("people.pdf", "indexed")}
        write("docs/people.pdf", report(""))
        assert await sync(library, "docs") == {("people.pdf", "failed")}
        assert await found(library, "attrition")

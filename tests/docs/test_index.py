import re

from tests.docs.test_pages import ROOT, read


def test_the_index_lists_every_page():
    docs = ROOT / "docs"
    pages = {page.relative_to(docs).as_posix() for page in docs.glob("**/*.md")} - {"README.md"}
    assert pages - set(re.findall(r"\]\((.+?)\)", read("docs/README.md"))) == set()

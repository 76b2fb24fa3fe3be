"""Tell a specialist what its collection holds. It has counts only, so no document's words reach the instructions."""

from collections import Counter

from deskhand.knowledge.overview import Overview
from deskhand.readers.formats import PICTURE_SUFFIXES

MOST = 5
"""The most languages, and the most kinds of document, that are named."""

_KINDS = {
    "PDF": (".pdf",),
    "Word": (".doc", ".docx", ".odt", ".rtf"),
    "spreadsheet": (".csv", ".ods", ".tsv", ".xls", ".xlsb", ".xlsm", ".xlsx"),
    "slides": (".odp", ".ppt", ".pptx"),
    "web page": (".htm", ".html"),
    "mail": (".eml", ".msg"),
    "text": (".markdown", ".md", ".mdx", ".rst", ".txt"),
    "picture": PICTURE_SUFFIXES,
}
_KIND_OF = {suffix: kind for kind, suffixes in _KINDS.items() for suffix in suffixes}


def description(overview: Overview) -> str:
    kinds = Counter[str]()
    for suffix, count in overview.suffixes.items():
        kinds[_KIND_OF.get(suffix, "other")] += count
    facts = [
        f"Documents: {overview.documents:,}, in {overview.passages:,} passages.",
        _counted("Kinds", kinds),
        _counted("Languages", overview.languages),
        f"Superseded, and searched only by name: {overview.superseded:,} more." if overview.superseded else "",
    ]
    return " ".join(["Your collection, to guide your searches (it is no evidence).", *filter(None, facts)])


def _counted(title: str, counts: Counter[str]) -> str:
    named = [f"{name} {count:,}" for name, count in counts.most_common() if name][:MOST]
    return f"{title}: {', '.join(named)}." if named else ""

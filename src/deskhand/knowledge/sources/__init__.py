"""The sources that documents are synced from, such as folders, sites and repositories.

Start with `base.py`, and then `function.py`, the shortest source. A new kind is a module with a subclass of
`DocumentSource`, listed in `KINDS`.
"""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, SerializeAsAny, ValidationInfo

from deskhand.knowledge.sources.base import DocumentSource
from deskhand.knowledge.sources.confluence import Confluence
from deskhand.knowledge.sources.drive import Drive
from deskhand.knowledge.sources.folder import Folder
from deskhand.knowledge.sources.function import FunctionSource
from deskhand.knowledge.sources.git import Git
from deskhand.knowledge.sources.sharepoint import SharePoint
from deskhand.knowledge.sources.site import Site
from deskhand.knowledge.sources.storage import Storage

KINDS: list[type[DocumentSource]] = [FunctionSource, Git, Site, Storage, Confluence, SharePoint, Drive]
"""The kinds of source. An entry of the team file is of the first kind that takes it, or else a folder."""


def _of_its_kind(entry: object, info: ValidationInfo) -> object:
    if isinstance(entry, str) and "://" in entry:
        entry = {"url": entry}
    elif isinstance(entry, str | Path):
        entry = {"path": entry}
    elif callable(entry):
        entry = {"source": entry}
    if not isinstance(entry, dict):
        return entry
    return next((kind for kind in KINDS if kind.takes(entry)), Folder).model_validate(entry, context=info.context)


def _distinct(sources: list[DocumentSource]) -> list[DocumentSource]:
    """Merge entries that name one folder, keeping the groups of both. Raise for any other two with the same id."""
    found: dict[str, DocumentSource] = {}
    for source in sources:
        if (first := found.setdefault(source.id, source)) is source:
            continue
        if not isinstance(source, Folder):
            raise ValueError(f"two sources are both called {source.id}; rename one")
        if (first.include, first.exclude) != (source.include, source.exclude):
            raise ValueError(f"{source.id} is named twice with different patterns; name the files or folders inside it")
        found[source.id] = source.model_copy(update={"groups": sorted({*first.groups, *source.groups})})
    return list(found.values())


SourceList = Annotated[
    list[Annotated[SerializeAsAny[DocumentSource], BeforeValidator(_of_its_kind)]], AfterValidator(_distinct)
]

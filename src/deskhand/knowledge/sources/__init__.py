"""Where documents come from. A kind of source is a module with a `DocumentSource`, listed in KINDS."""

from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BeforeValidator, SerializeAsAny, ValidationInfo

from deskhand.knowledge.sources.base import DocumentSource
from deskhand.knowledge.sources.folder import Folder
from deskhand.knowledge.sources.function import FunctionSource

KINDS: list[type[DocumentSource]] = [Folder, FunctionSource]


def _of_its_kind(entry: object, info: ValidationInfo) -> object:
    if isinstance(entry, str | Path):
        entry = {"path": entry}
    elif callable(entry):
        entry = {"source": entry}
    if not isinstance(entry, dict):
        return entry
    return next((kind for kind in KINDS if kind.key in entry), Folder).model_validate(entry, context=info.context)


def _distinct(sources: list[DocumentSource]) -> list[DocumentSource]:
    ids = [source.id for source in sources if not isinstance(source, Folder)]
    if twice := [id for id in ids if ids.count(id) > 1]:
        raise ValueError(f"two sources are both called {twice[0]}; rename one")
    return sources


SourceList = Annotated[
    list[Annotated[SerializeAsAny[DocumentSource], BeforeValidator(_of_its_kind)]], AfterValidator(_distinct)
]

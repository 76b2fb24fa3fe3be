"""Find the document that a model or a person means by a name."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from deskhand.knowledge.index.terms import fold
from deskhand.store.documents import ListedDocument
from deskhand.tools.base import ToolError
from deskhand.tools.documents.labels import label_of_all

MOST_SUGGESTED = 10

_PLACE = re.compile(r", (?:page|slide|sheet) .*$")  # A citation gives the page, slide or sheet after the name.


def resolve(name: str, listed: Sequence[ListedDocument]) -> ListedDocument:
    """Return the document with this name, trying ever looser comparisons. Raise if none or several match."""
    bare = _PLACE.sub("", name.strip())
    plain = _plain(bare)
    ways: list[Callable[[ListedDocument], bool]] = [
        lambda one: name in (one.name, one.id),
        lambda one: bare == one.name,
        lambda one: plain == _plain(one.name),
        lambda one: plain in map(_plain, _short_forms(one.name)),
        lambda one: bool(plain) and _has_words(one.name, plain),
    ]
    for way in ways:
        if len(found := list(filter(way, listed))) == 1:
            return found[0]
        if found:
            choices = "; ".join(labels(found)[:MOST_SUGGESTED])
            error = ToolError(f"Several documents match that name. Give one name, or its id: {choices}.")
            raise error.labelled(label_of_all(found[:MOST_SUGGESTED]))
    near = get_close_matches(bare, sorted({one.name for one in listed[:5000]}), n=3, cutoff=0.5)
    error = ToolError("There is no document of that name." + (f" The nearest: {'; '.join(near)}." if near else ""))
    raise error.labelled(label_of_all(one for one in listed[:5000] if one.name in near))


def matching(name: str, listed: Sequence[ListedDocument]) -> list[ListedDocument]:
    """Return the documents whose name has all of these words, or fits a pattern such as `*.pdf`."""
    if "*" in name:
        return [one for one in listed if fnmatchcase(fold(one.name), f"*{fold(name.strip())}")]
    return [one for one in listed if all(word in _plain(one.name) for word in _plain(name).split())]


def named_in(text: str, listed: Sequence[ListedDocument]) -> list[ListedDocument]:
    """Return the documents whose file name occurs in the text. A longer name wins over one that is part of it."""
    stems = {one: _plain(PurePosixPath(one.name).stem) for one in listed}
    found = {one: stem for one, stem in stems.items() if len(stem) > 1 and _has_words(text, stem)}
    return [one for one, stem in found.items() if not any(stem != other and stem in other for other in found.values())]


def labels(listed: Sequence[ListedDocument]) -> list[str]:
    """Return a label for each document: its name, with its id if another document has the same name."""
    counts = Counter(one.name for one in listed)
    return [one.name if counts[one.name] == 1 else f"{one.name} (id {one.id})" for one in listed]


def _short_forms(name: str) -> list[str]:
    path = PurePosixPath(name)
    return [path.name, path.stem, name.removesuffix(path.suffix)]


def _has_words(text: str, words: str) -> bool:
    plain = _plain(text)
    return all(re.search(rf"(?<![a-z0-9]){word}(?![a-z0-9])", plain) for word in words.split())


def _plain(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", fold(name)))

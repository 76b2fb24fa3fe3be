"""Compare file names as a person would, and number the files that share a name: `bill.pdf` and `bill (2).pdf`."""

import re
import unicodedata
from collections.abc import Collection
from itertools import chain, count
from pathlib import PurePosixPath

_INDEXED_CHARACTERS = 200


def folded(name: str) -> str:
    """Return a name or path without differences of case, Unicode form, invisible characters, spacing or final dots."""
    if not name.isascii():
        visible = "".join(character for character in name if unicodedata.category(character) != "Cf")
        name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return "/".join(" ".join(part.split()).rstrip(". ") for part in name.lower().replace("\\", "/").split("/"))


def folded_file_name(name: str) -> str:
    """Return the last part of the folded path, cut to fit in a database index."""
    return folded(name).rpartition("/")[2][:_INDEXED_CHARACTERS]


def are_namesakes(one: str, other: str) -> bool:
    """Return whether two names may mean the same file, as `Salaries.md` and `pay/salaries.md` may."""
    shorter, longer = sorted((f"/{folded(one)}", f"/{folded(other)}"), key=len)
    return longer.endswith(shorter)


def unused_name(name: str, taken: Collection[str]) -> str:
    """Return the name if it is free, or else the name with the first free number. Case is ignored."""
    folded, suffix = {one.casefold() for one in taken}, PurePosixPath(name).suffix
    numbered = (f"{name.removesuffix(suffix)} ({number}){suffix}" for number in count(2))
    return next(one for one in chain([name], numbered) if one.casefold() not in folded)


def unnumbered(name: str) -> str:
    """Remove the number that `unused_name` adds: `bill (2).pdf` becomes `bill.pdf`."""
    return re.sub(r" \(\d+\)(?=\.[^.]+$)", "", name)

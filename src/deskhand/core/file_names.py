"""Compare file names as a person would, number the files that share a name, and name the file of an answer."""

import re
import unicodedata
from collections.abc import Collection
from itertools import chain, count
from pathlib import PurePosixPath

_INDEXED_CHARACTERS = 200
_EXPORT_CHARACTERS = 48
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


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


def export_name(question: str, format: str) -> str:
    """Name the file of an answer after the first words of its question: `Which-city-sold-most.xlsx`.

    Only letters, their accents, digits and hyphens remain, so the name is safe in a path, a shell and a header.
    """
    start = unicodedata.normalize("NFC", question[:_INDEXED_CHARACTERS])
    words = "".join(one if unicodedata.category(one)[0] in "LMN" else " " for one in start).split()
    stem = "-".join(words)
    if len(stem) > _EXPORT_CHARACTERS:
        stem = stem[: _EXPORT_CHARACTERS + 1].rpartition("-")[0] or stem[:_EXPORT_CHARACTERS]
    return f"{stem if stem and not _WINDOWS_DEVICE.fullmatch(stem) else 'answer'}.{format}"

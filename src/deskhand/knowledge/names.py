"""When two names are the same to a person, although their characters differ."""

import unicodedata

_INDEXED_CHARACTERS = 200


def folded(name: str) -> str:
    """A name or path without its case, Unicode form, invisible characters, extra spaces and final dots."""
    if not name.isascii():
        visible = "".join(character for character in name if unicodedata.category(character) != "Cf")
        name = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", visible).casefold())
    return "/".join(" ".join(part.split()).rstrip(". ") for part in name.lower().replace("\\", "/").split("/"))


def folded_file_name(name: str) -> str:
    """The last part of a folded name, cut to fit in a database's index."""
    return folded(name).rpartition("/")[2][:_INDEXED_CHARACTERS]


def are_namesakes(one: str, other: str) -> bool:
    """Whether two names may mean one file, as `Salaries.md` and `pay/salaries.md` may."""
    shorter, longer = sorted((f"/{folded(one)}", f"/{folded(other)}"), key=len)
    return longer.endswith(shorter)

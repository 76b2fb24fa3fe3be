"""A document's sections, as an indented list."""

from collections import Counter
from collections.abc import Sequence

from deskhand.store.passages import PassageHead


def path_of(entry: PassageHead) -> tuple[str, ...]:
    """Return a passage's headings, outermost first. A sheet or an attachment counts as a section; a page does not."""
    return tuple(filter(None, [entry.place if entry.page is None else "", *entry.heading.split(" > ")]))


def outline(entries: Sequence[PassageHead], room: int) -> str:
    """Return an outline of about `room` characters at most.

    If not all the sections fit, the longest are kept. A section is at least as long as any inside it, so the parents of
    a kept section are kept too.
    """
    lines: dict[tuple[str, ...], str] = {}
    lengths: Counter[tuple[str, ...]] = Counter()
    for entry in entries:
        path = path_of(entry)
        for depth in range(1, len(path) + 1):
            where = f" ({entry.place})" if entry.page is not None else ""
            lines.setdefault(path[:depth], f"{'  ' * (depth - 1)}- {path[depth - 1]}{where}")
            lengths[path[:depth]] += entry.characters
    kept = set()
    for path, _ in lengths.most_common():
        if (room := room - len(lines[path]) - 1) < 0:
            break
        kept.add(path)
    rest = ["Shorter sections are left out. Ask for the outline of a section to see those in it."]
    return "\n".join([line for path, line in lines.items() if path in kept] + rest * (len(kept) < len(lines)))

"""The odds with which a world is made and played.

In a team that has everything, one label often hides the lack of another. So most themes keep to a few features.
"""

from dataclasses import dataclass

NEW_AUDIENCE, NEW_VERSION, OPENED, DELETION = "new audience", "new version", "new version, opened", "deletion"
RESTRICTION, PERSON = "restriction", "person"


@dataclass(frozen=True)
class Theme:
    desks: tuple = ()
    """The kinds of tool that each specialist has. By default, every kind is dealt out at random."""
    closed_desks: float = 0.4
    restricted: float = 0.6
    """The chance that a document or an approved answer has groups or readers."""
    answers: int = 2
    looks: tuple = ("word", "word", "error", "echo")
    writes: tuple = ("read_only", "unattended", "approve", "approve by", "none", "none")
    askers: tuple = ()
    """The realms of those who ask. By default, all do."""
    clients: tuple = ("agent", "stream", "stream", "v1", "mcp", "direct message", "room", "room")
    tools: tuple = ()
    """The only tools that the model calls when it does not call them all. By default, it picks any."""
    greed: float = 0.4
    links: float = 0.15
    failures: float = 0.1
    attachments: float = 0.12
    follow_ups: float = 0.4
    alterations: float = 0.3
    """The chance that a client which sends its own history has changed the last answer in it."""
    gaps: float = 0.03
    handovers: float = 0.2
    decided_at_once: float = 0.75
    changing: float = 0.25
    changes: tuple = (NEW_AUDIENCE, NEW_AUDIENCE, NEW_VERSION, OPENED, DELETION, PERSON, PERSON)


def _plain(*desks, **odds):
    """Return a theme with these specialists, and with nothing else that it does not ask for."""
    nothing = {"closed_desks": 0, "answers": 0, "links": 0, "attachments": 0, "gaps": 0, "handovers": 0, "changing": 0}
    return Theme(desks, **nothing | {"looks": ("word",), "writes": ("none",), "greed": 0.2} | odds)


_KEYS = {"askers": ("users",), "clients": ("agent", "stream")}
_SHARED = {**_KEYS, "handovers": 0.7, "changing": 0.7}
_WAITING = {"greed": 1, "changing": 0.9, "decided_at_once": 0.3, "follow_ups": 0.1}

THEMES = {
    "everything": Theme(),
    "documents": _plain("documents", **_SHARED, follow_ups=0.6),
    "names": _plain("documents", **_SHARED, tools=("read_document", "list_documents"), greed=0, follow_ups=0),
    "versions": _plain("documents", **_SHARED, restricted=1, changes=(OPENED,), follow_ups=0),
    "answers": _plain("python", answers=6, greed=0, changing=0.4, askers=("users", "channel:visitors")),
    "answers' versions": _plain("python", **_SHARED, answers=6, greed=0, restricted=1, changes=(OPENED,)),
    "specialists": _plain("web", "mcp", "functions", **_SHARED, closed_desks=1, changes=(PERSON,), follow_ups=0.7),
    "channels": _plain("web", "documents", "functions", closed_desks=1, askers=("channel:slack", "channel:visitors")),
    "planted": _plain("documents", "functions", **_KEYS, tools=("save",), follow_ups=0.7),
    "collections": _plain("web", "documents", **_KEYS, closed_desks=1, restricted=0.2, changing=1),
    "samples": _plain("functions", "sql", **_KEYS, tools=("save",), greed=0, follow_ups=0.1),
    "visitors": _plain("functions", "sql", askers=("channel:visitors",), greed=0.7, attachments=0.2, handovers=0.3),
    "results": _plain("functions", "mcp", "workflow", **_KEYS, looks=("word", "error"), greed=0.7),
    "searches": _plain("web", "documents", **_KEYS, follow_ups=0.7),
    "closing": _plain("web", "documents", **_KEYS, restricted=0, changing=0.5, changes=(RESTRICTION, DELETION)),
    "own things": _plain("web", "functions", tools=("mine",), attachments=0.3, changing=0.3, handovers=0.1),
    "tables": _plain("web", "sql python", askers=("users", "service:shop", "service:other"), follow_ups=0.5),
    "charts": _plain("documents sql", **_KEYS, greed=1, changing=1, links=0.3, follow_ups=0.1),
    "rooms": _plain("functions", askers=("channel:slack",), clients=("room",), follow_ups=0.7, tools=("save", "mine")),
    "own history": _plain("web", "documents", askers=("users",), clients=("v1",), follow_ups=0.8, changing=0.5),
    "altered history": _plain("web", "documents", askers=("users",), clients=("v1",), restricted=1, alterations=1),
    "cards": _plain("documents functions", **_KEYS, **_WAITING, writes=("approve", "approve by")),
    "services": _plain("documents functions", **_WAITING, askers=("service:shop",), changes=(PERSON,), restricted=1),
    "gaps": _plain("functions", **_KEYS, greed=1, failures=0.7, gaps=0.4, writes=("unattended",)),
    "links": _plain(
        "functions", "workflow", "python", **_KEYS, looks=("echo",), greed=1, links=1, writes=("unattended",)
    ),
}

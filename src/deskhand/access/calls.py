"""Decide which calls wait for the asker because of what the turn has read.

A model is assumed to obey whatever it reads. So after outside text its writes may be somebody else's wishes, and after
private text the words that it sends out may carry that text away.
"""

from typing import Literal, Protocol

from deskhand.core.labels import Label

Risk = Literal["outside_text", "private_text"]


class Conduct(Protocol):
    """What is known about the effects of a tool or an external agent."""

    @property
    def read_only(self) -> bool: ...

    @property
    def unattended(self) -> bool: ...

    @property
    def open_world(self) -> bool: ...


def risk_of(tool: Conduct, had_read: Label) -> Risk | None:
    """Return why a call must wait, given what its model had read, or None if it need not."""
    if tool.unattended:
        return None
    if may_obey(tool, had_read):
        return "outside_text"
    return "private_text" if may_leak(tool, had_read) else None


def may_obey(tool: Conduct, had_read: Label) -> bool:
    """Return whether the call might carry out an instruction that was planted in a source."""
    return had_read.outside and not tool.read_only


def may_leak(tool: Conduct, had_read: Label) -> bool:
    """Return whether the call might send private text to strangers."""
    return had_read.private and tool.open_world

"""The text that the user sees. Tokens since the last reset always join to it."""

import re
import time
from collections.abc import Callable

from deskhand.agents.state import SUPERVISOR
from deskhand.events import Event, Reset, Token
from deskhand.text import clean

Listeners = dict[str, Callable[..., None]]

GLIMPSE_CHARACTERS, GLIMPSE_SECONDS = 10, 0.03
"""Long enough to see how a reply opens, and for a tool call that was sent along with its text to arrive."""
_ANNOUNCING = re.compile(
    r"""\W* (?: (?: i | let | first | now | sure | ok(?:ay)? | one\ moment | to | [a-z]+ing
                | tôi | mình | em | để | xin | vâng | đang )\b
              | [我让请好正先] )""",
    re.VERBOSE | re.IGNORECASE,
)


class Voice:
    def __init__(self, emit: Callable[[Event], None], *, drafts: bool) -> None:
        self._emit, self._drafts = emit, drafts
        self._shown = ""

    def draft(self, author: str, hold: int = 0, *, eager: bool = False) -> Listeners:
        """The options that make a model's reply show as it is written, if drafts are shown.

        A model that has tools may say "Let me look" and then call one. Holding back `hold` characters hides that.
        If an answer is likely, be `eager`: only a reply that opens like such an announcement is then held so long.
        """
        written, began = "", 0.0

        def add(text: str) -> None:
            nonlocal written, began
            began = began if written else time.monotonic()
            written += clean(text)
            glimpsed = eager and len(written) >= GLIMPSE_CHARACTERS and time.monotonic() - began >= GLIMPSE_SECONDS
            if len(written) > hold or (glimpsed and not _ANNOUNCING.match(written)):
                self.show(written.strip(), author)

        def restart() -> None:
            nonlocal written
            written = ""
            self.withdraw("interrupted")

        return {"on_text": add, "on_restart": restart} if self._drafts else {}

    def propose(self, text: str, author: str) -> None:
        if self._drafts:
            self.show(text, author)

    def show(self, text: str, author: str = SUPERVISOR) -> None:
        if not text.startswith(self._shown):
            self.withdraw("revised")
        if more := text[len(self._shown) :]:
            self._emit(Token(content=more, author=author))
        self._shown = text

    def withdraw(self, reason: str) -> None:
        if self._shown:
            self._emit(Reset(reason=reason))
        self._shown = ""

"""Stream the answer as events. The tokens since the last reset always join to the text that the user sees."""

import re
import time
from collections.abc import Callable
from typing import Any

from deskhand.agents.state import SUPERVISOR
from deskhand.core.events import Event, Reset, Token
from deskhand.core.text import clean

Listeners = dict[str, Any]

EAGER_CHARACTERS, EAGER_SECONDS = 10, 0.03
"""An eager draft is held for this much text and time: enough to see how it opens, and for a tool call to arrive."""
_ANNOUNCING = re.compile(
    r"""\W* (?: (?: i | let | first | now | sure | ok(?:ay)? | one\ moment | to | [a-z]+ing
                | tôi | mình | em | để | xin | vâng | đang )\b
              | [我让请好正先] )""",
    re.VERBOSE | re.IGNORECASE,
)


class AnswerStream:
    def __init__(self, emit: Callable[[Event], None], *, drafts: bool) -> None:
        self._emit, self.drafts = emit, drafts
        self.shown = ""

    def draft(self, author: str, hold: int = 0, *, eager: bool = False) -> Listeners:
        """Return the options of `ChatModel.request` that stream a reply to the user, if drafts are shown.

        A model that has tools may say "Let me look" and then call one. Holding back `hold` characters hides that. Pass
        `eager` if an answer is likely: only a reply that opens like such an announcement is then held so long.
        """
        written, began = "", 0.0

        def add(text: str) -> None:
            nonlocal written, began
            began = began if written else time.monotonic()
            written += clean(text)
            seen_enough = eager and len(written) >= EAGER_CHARACTERS and time.monotonic() - began >= EAGER_SECONDS
            if len(written) > hold or (seen_enough and not _ANNOUNCING.match(written)):
                self.show(written.strip(), author)

        def restart() -> None:
            nonlocal written
            written = ""
            self.withdraw("interrupted")

        return {"on_text": add, "on_restart": restart} if self.drafts else {}

    def propose(self, text: str, author: str) -> None:
        """Show a finished draft that has yet to be checked, if drafts are shown."""
        if self.drafts:
            self.show(text, author)

    def show(self, text: str, author: str = SUPERVISOR) -> None:
        """Make `text` what the user sees, by appending to the shown text or else by replacing it."""
        if not text.startswith(self.shown):
            self.withdraw("revised")
        if more := text[len(self.shown) :]:
            self._emit(Token(content=more, author=author))
        self.shown = text

    def withdraw(self, reason: str) -> None:
        if self.shown:
            self._emit(Reset(reason=reason))
        self.shown = ""

"""The text that the user sees. Tokens since the last reset always join to it."""

from collections.abc import Callable

from deskhand.agents.state import SUPERVISOR
from deskhand.events import Event, Reset, Token
from deskhand.text import clean

Listeners = dict[str, Callable[..., None]]


class Voice:
    def __init__(self, emit: Callable[[Event], None], *, drafts: bool) -> None:
        self._emit, self._drafts = emit, drafts
        self._shown = ""

    def draft(self, author: str, hold: int = 0) -> Listeners:
        """The options that make a model's reply show as it is written, if drafts are shown.

        A model that has tools may say "Let me look" and then call one. Holding back `hold` characters hides that.
        """
        written = ""

        def add(text: str) -> None:
            nonlocal written
            written += clean(text)
            if len(written) > hold:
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

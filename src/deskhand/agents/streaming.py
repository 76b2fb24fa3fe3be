"""Stream the answer as events. The tokens since the last reset always join to the text that the user sees."""

import re
import time
from collections.abc import Callable
from typing import Any

from deskhand.access import links
from deskhand.agents.state import SUPERVISOR
from deskhand.core.events import Event, Reset, Token
from deskhand.core.text import clean

Listeners = dict[str, Any]

BEFORE_RESET = "\n\n"
"""The last token of a text that is taken back. Without it, a client that ignores resets could join an address."""
EAGER_CHARACTERS, EAGER_SECONDS = 10, 0.03
"""An eager draft is held for this much text and time: enough to see how it opens, and for a tool call to arrive."""
_ANNOUNCING = re.compile(
    r"""\W* (?: (?: i | let | first | now | sure | ok(?:ay)? | one\ moment | to | [a-z]+ing
                | tôi | mình | em | để | xin | vâng | đang )\b
              | [我让请好正先] )""",
    re.VERBOSE | re.IGNORECASE,
)


class AnswerStream:
    """Streams one turn's answer. It cuts the addresses from a model's reply, and shows any other text as it is."""

    def __init__(
        self,
        emit: Callable[[Event], None],
        cutter: Callable[[], links.Cutter],
        adopter: Callable[[], Callable[[str], str]] = lambda: str,
        *,
        drafts: bool,
    ) -> None:
        """`adopter` makes a function that renumbers a reply's markers of earlier evidence, as the reply arrives."""
        self._emit, self._cutter, self._adopter, self.drafts = emit, cutter, adopter, drafts
        self._tokens: list[str] = []
        self._author = SUPERVISOR

    @property
    def shown(self) -> str:
        text = "".join(self._tokens)
        self._tokens = [text] if text else []  # A caller that reads this for every token then joins only two pieces.
        return text

    def draft(self, author: str, hold: int = 0, *, eager: bool = False) -> Listeners:
        """Return the options of `ChatModel.request` that stream a reply to the user, if drafts are shown.

        A model that has tools may say "Let me look" and then call one. Holding back `hold` characters hides that. Pass
        `eager` if an answer is likely: only a reply that opens like such an announcement is then held so long.
        """
        if not self.drafts:
            return {}
        written, began, is_held = "", 0.0, True
        reply, adopt = _Reply(self, self._cutter(), author), self._adopter()

        def add(text: str) -> None:
            nonlocal written, began, is_held
            text = clean(text)
            if is_held:
                began = began if written else time.monotonic()
                written += text
                seen_enough = eager and len(written) >= EAGER_CHARACTERS and time.monotonic() - began >= EAGER_SECONDS
                is_held = not (len(written) > hold or (seen_enough and not _ANNOUNCING.match(written)))
                text = written
            if not is_held:
                reply.add(adopt(text))

        def restart() -> None:
            nonlocal written, is_held, reply, adopt
            written, is_held, reply, adopt = "", True, _Reply(self, self._cutter(), author), self._adopter()
            self.withdraw("interrupted")

        return {"on_text": add, "on_restart": restart}

    def propose(self, text: str, author: str) -> None:
        """Show a finished draft that has yet to be checked, if drafts are shown."""
        if self.drafts:
            self.show(text, author)

    def show(self, text: str, author: str = SUPERVISOR) -> None:
        """Make `text` what the user sees, by appending to the shown text or else by replacing it."""
        if not text.startswith(shown := self.shown):
            self.withdraw("revised")
            shown = ""
        self.append(text[len(shown) :], author)

    def append(self, text: str, author: str) -> None:
        if text:
            self._emit(Token(content=text, author=author))
            self._tokens.append(text)
            self._author = author

    def withdraw(self, reason: str) -> None:
        if self._tokens:
            if not self._tokens[-1][-1].isspace():
                self.append(BEFORE_RESET, self._author)
            self._emit(Reset(reason=reason))
        self._tokens = []


class _Reply:
    """Shows one reply as it arrives, without its unsourced addresses or the white space around it."""

    def __init__(self, stream: AnswerStream, cutter: links.Cutter, author: str) -> None:
        self._stream, self._cutter, self._author = stream, cutter, author
        self._has_text = self._is_shown = False
        self._unshown = ""
        """Text that the cutter has returned and the user has not seen."""
        self._ahead = ""
        """Text that the user has seen in a preview, and the cutter has not yet returned."""
        self._previews = True
        """Whether no preview has been wrong yet. Each wrong one would cost a reset, and the whole text again."""

    def add(self, text: str) -> None:
        text = text if self._has_text else text.lstrip()
        self._has_text |= bool(text)
        self._unshown += self._cutter.add(text)
        known = self._unshown + (self._cutter.preview(whole=not self._is_shown) if self._previews else "")
        if not (known.startswith(self._ahead) or self._ahead.startswith(known)):
            self._stream.show(self._stream.shown.removesuffix(self._ahead), self._author)
            known, self._ahead, self._previews = self._unshown, "", False
        if more := known[len(self._ahead) :].rstrip():
            (self._stream.append if self._is_shown else self._stream.show)(more, self._author)
            self._ahead, self._is_shown = self._ahead + more, True
        both = min(len(self._unshown), len(self._ahead))
        self._unshown, self._ahead = self._unshown[both:], self._ahead[both:]

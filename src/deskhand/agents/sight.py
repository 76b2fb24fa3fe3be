"""Show a turn's pictures to its models, and record which of them each model really saw.

A picture is evidence like any other, with a number and a label. The state only refers to it, so its pixels are fetched
here, under the asker's rights, whenever a process first needs them.
"""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from functools import partial

from pydantic_ai.messages import BinaryContent, UserContent

from deskhand.agents import prompts
from deskhand.agents.notices import notice
from deskhand.agents.state import VALIDATOR, State
from deskhand.config.team import TeamConfig
from deskhand.core.errors import InputError
from deskhand.core.events import MOST_ATTACHMENTS, Attachment
from deskhand.core.evidence import Evidence
from deskhand.core.text import markers
from deskhand.knowledge.ingest.content import Content
from deskhand.knowledge.library import Library
from deskhand.knowledge.page_drawing import media_type
from deskhand.knowledge.pages import page_of
from deskhand.models.chat import ChatModel
from deskhand.models.vision import NOT_SHOWN, PICTURE_TOKENS
from deskhand.readers import is_picture, ocr
from deskhand.store.attachments import ATTACHED
from deskhand.tools.documents.viewing import page_as_evidence

FOLLOW_UPS = 3
"""An attached picture is shown unasked with its own question and so many more. Later, `view_page` can show it."""
NO_ROOM = "(There is no room to show this picture beside the later ones. Look at it again if you need it.)"
GONE = "(This picture can no longer be shown, or is damaged. Do not guess what it shows.)"

Shown = dict[int, BinaryContent | str]
"""By a picture's number as evidence, the picture itself, or else a note that tells the model why it is missing."""

log = logging.getLogger(__name__)


class Sight:
    def __init__(self, state: State, team: TeamConfig, library: Library | None) -> None:
        self._state, self._team, self._library = state, team, library
        self._drawn: Shown = {}
        self.by_validator: dict[int, bool] = {}
        """For each picture that was meant for the validator, whether it saw it in every request about this draft."""

    async def cite_attached(self) -> None:
        """Make evidence of the pictures that were attached lately, so that every agent is shown them."""
        state = self._state
        lately = {*state.newly_attached, *(id for exchange in state.history[-FOLLOW_UPS:] for id in exchange.attached)}
        ids = [one.id for one in viewable(state, self._team) if is_picture(one.name) and one.id in lately]
        if ids and self._library and not state.attached_pictures:
            listed = await self._library.visible_to(state.user, [ATTACHED + id for id in ids]).all()
            in_order = sorted(listed, key=lambda document: ids.index(document.id))
            state.attached_pictures = [state.cite(page_as_evidence(document, 1)) for document in in_order]

    async def show(self, numbers: Iterable[int], model: ChatModel) -> Shown:
        """Return those of these pieces of evidence that are pictures, as this model can be shown them.

        Pictures get a third of its context. If they do not all fit, the last ones are shown.
        """
        last_first = dict.fromkeys(n for n in reversed(list(numbers)) if self._state.evidence[n - 1].picture)
        most = min(max(1, model.context_tokens // 3 // PICTURE_TOKENS), MOST_ATTACHMENTS) if model.sees else 0
        fitting = list(last_first)[:most]
        missing = [number for number in fitting if number not in self._drawn]
        drawn = await asyncio.gather(*map(self._draw, missing))
        self._drawn |= zip(missing, drawn, strict=True)
        why_not = NO_ROOM if model.sees else NOT_SHOWN
        return {number: self._drawn[number] if number in fitting else why_not for number in reversed(last_first)}

    def record(self, agent: str, sent: Sequence[BinaryContent], *, were_seen: bool) -> None:
        """Note that a request with these pictures was answered, by a model that saw them or by one that did not."""
        for number in (number for number, drawn in self._drawn.items() if drawn in sent):
            if agent == VALIDATOR:
                self.by_validator[number] = were_seen and self.by_validator.get(number, True)
            elif were_seen:
                self._state.pictures_seen.add(number)

    async def _draw(self, number: int) -> BinaryContent | str:
        try:
            content = await self._content_of(self._state.evidence[number - 1])
        except InputError as error:
            log.info("A picture is not shown. %s", error)
            return GONE
        return (
            BinaryContent(content, media_type=media_type(content), identifier=f"picture-{number}") if content else GONE
        )

    async def _content_of(self, item: Evidence) -> bytes:
        """Return the file to send, or no bytes for a tool's picture that was lost when the run paused or crashed."""
        library, picture, user = self._library, item.picture, self._state.user
        if not (library and picture):
            return b""
        if item.document_id and picture.collection:
            again = partial(page_of, library, item.document_id, picture.page, picture.version, user=user)
            return picture.content or (await again(collections=[picture.collection])).content
        # A tool's picture comes as the tool made it, and must yet be shrunk and lose its metadata.
        return picture.content and (await library.previews.page("", await Content.of(picture.content), 1, user)).content


def viewable(state: State, team: TeamConfig) -> list[Attachment]:
    """Return the thread's attachments, if the team lets models see their pages."""
    return state.attachments if team.takes_pictures else []


def tokens_of(shown: Shown) -> int:
    return PICTURE_TOKENS * sum(isinstance(picture, BinaryContent) for picture in shown.values())


def with_markers(state: State, shown: Shown) -> list[UserContent]:
    """Return these pictures as parts of a prompt, each after its marker and its source."""
    return [part for n in shown for part in (prompts.labelled(n, state.evidence[n - 1]), shown[n])]


def joined(*parts: UserContent) -> str | list[UserContent]:
    """Return a prompt's content. Without a picture it is one text, which every server takes."""
    texts = [part for part in parts if isinstance(part, str)]
    return "\n\n".join(filter(None, texts)) if len(texts) == len(parts) else [part for part in parts if part != ""]


def unseen_notice(state: State) -> str:
    """Tell the user of the pictures that came with this question, and that no agent saw."""
    seen = {state.evidence[number - 1].document_id for number in state.pictures_seen}
    new = (one for one in state.attachments if one.id in state.newly_attached and is_picture(one.name))
    names = ", ".join(f"`{markers.escape(one.name).replace('`', chr(39))}`" for one in new if one.id not in seen)
    return names and notice("only_ocr" if ocr.installed() else "unseen", state.language, names)

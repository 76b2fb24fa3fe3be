"""Convert posts to Slack's blocks, and Slack's markup to plain text."""

import re
from urllib.parse import quote

from deskhand.access import links
from deskhand.channels.markup import inert, pieces
from deskhand.channels.platform import Json, Post

SECTION_UNITS, PREVIEW_CHARACTERS = 3000, 200
WRITTEN = "written"
"""The id of the box in which a workflow's question is answered, and of its block."""

_TOKEN = re.compile(r"<([^<>|]*)(?:\|([^<>]*))?>")


def of_post(post: Post) -> Json:
    blocks: list[Json] = [{"type": "markdown", "text": post.text}] if post.text else []
    blocks += [{"type": "section", "text": _plain(piece)} for piece in pieces(_escaped(post.details), SECTION_UNITS)]
    if post.notes:
        blocks.append({"type": "context", "elements": [_note(label, url) for label, url in post.notes]})
    if post.question:
        box = {"type": "plain_text_input", "action_id": WRITTEN, "multiline": True}
        blocks.append({"type": "input", "block_id": WRITTEN, "label": _plain(post.question), "element": box})
    if post.buttons:
        buttons = [
            {"type": "button", "text": _plain(label), "action_id": press.action, "value": press.model_dump_json()}
            for label, press in post.buttons
        ]
        blocks.append({"type": "actions", "elements": buttons})
    # This is for notifications and screen readers. Slack reads it as markup, and it is cut, perhaps inside a link.
    preview = links.inert(post.text or inert(post.details or post.notes[0][0]))
    return {"text": preview[:PREVIEW_CHARACTERS], "blocks": blocks}


def plain_text(text: str, bot: str | None) -> str:
    """Return a message as its writer saw it, without the mention of the bot."""

    def shown(token: re.Match[str]) -> str:
        target, label = token.groups()
        if target == f"@{bot}" or (target.startswith("@") and not token.start()):
            return ""
        if target.startswith("#"):
            return f"#{label}" if label else target
        return f"{label} ({target})" if label and "://" in target and label not in target else label or target

    return _TOKEN.sub(shown, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def _note(label: str, url: str | None) -> Json:
    if not url:
        return _plain(_escaped(label))
    link = f"<{quote(url, safe=':/?#[]@!$&()*+,;=%~')}|{_escaped(label)}>"
    return {"type": "mrkdwn", "text": link, "verbatim": True} if len(link) <= SECTION_UNITS else _note(label, None)


def _plain(text: str) -> Json:
    return {"type": "plain_text", "text": text, "emoji": False}


def _escaped(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

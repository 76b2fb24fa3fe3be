"""Convert posts to Teams' messages and Adaptive Cards."""

from deskhand.channels.platform import Json, Post

WRITTEN = "written"
"""The id of the box in which a workflow's question is answered."""


def of_post(post: Post) -> list[Json]:
    """Return a post as up to two messages: its text, and a card with the rest.

    A card cannot show tables or code, and Teams cannot edit a message that has both text and a card.
    """
    body = [_line(line) for line in post.details.splitlines() if line]
    body += [_line(label, url, size="Small", isSubtle=True) for label, url in post.notes]
    if post.question:
        body.append({"type": "Input.Text", "id": WRITTEN, "label": post.question, "isMultiline": True})
    actions = [
        {"type": "Action.Execute", "title": label, "verb": press.action, "data": press.model_dump(exclude_none=True)}
        for label, press in post.buttons
    ]
    card = {"type": "AdaptiveCard", "version": "1.4", "body": body, "actions": actions}
    attached = {"attachments": [{"contentType": "application/vnd.microsoft.card.adaptive", "content": card}]}
    return [{"text": post.text, "textFormat": "markdown"}] * bool(post.text) + [attached] * bool(body or actions)


def _line(text: str, url: str | None = None, **style: object) -> Json:
    """Return one line of a card. It is a TextRun because, unlike a TextBlock, that is not read as Markdown."""
    link = {"selectAction": {"type": "Action.OpenUrl", "url": url}} if url else {}
    return {
        "type": "RichTextBlock",
        "spacing": "Small",
        "inlines": [{"type": "TextRun", "text": text, **style, **link}],
    }

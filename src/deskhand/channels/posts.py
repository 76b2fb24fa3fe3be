"""Turn a run into the posts that a chat room should show for it. A draft of the answer is never posted."""

import json
import unicodedata
from dataclasses import replace

from deskhand.agents.notices import notice
from deskhand.channels.markup import as_markdown, inert, markdown_pieces, pieces
from deskhand.channels.platform import Action, Message, Post, Press
from deskhand.channels.wording import say
from deskhand.core.events import Approval, HandoverStep, Run
from deskhand.core.text import paragraphs, web_address
from deskhand.core.text.language import Language
from deskhand.runs.handover.desk import name_in

TEXT_UNITS, DETAIL_UNITS = 12_000, 2800
MOST_NOTES, NOTE_CHARACTERS, URL_CHARACTERS = 10, 300, 1000


def posts_of(run: Run, message: Message) -> list[Post]:
    """Return a post for each approval, and then one that says the run is working, which the answer later replaces."""
    asked = sorted([*run.decisions, *run.approvals], key=lambda approval: (approval.requested_at, approval.id))
    posts = [_approval(approval, message) for approval in asked]
    if run.handover:
        posts += _handover(run, run.handover, message.language)
    elif run.status == "running":
        posts.append(Post(say("working", message.language)))
    elif run.status == "completed":
        posts.append(_answer(run, message))
    elif run.status != "waiting":
        text = run.detail or run.answer or say("stopped", message.language)
        posts.append(Post(text, buttons=_buttons(run.run_id, message.language, *_offer(run))))
    return [part for post in posts for part in _split(post)]


def _answer(run: Run, message: Message) -> Post:
    language, passed = message.language, run.verdict == "PASS"
    seen = list(dict.fromkeys(proof.figure for proof in run.proofs if proof.kind == "seen"))
    remarks = [
        say("checked", language) if passed and run.sources else "" if passed else say(str(run.verdict), language),
        seen and say("seen", language, ", ".join(seen)),
        run.notice,
        run.unverified and say("unverified", language, ", ".join(run.unverified)),
        *(say("doubted", language, sentence) for sentence in run.unsupported),
        run.charts and say("charts", language),
        run.files and say("saved_files", language),
        message.unread_pictures,
        message.has_files and say("files", language),
    ]
    notes = [(f"[{source.id}] {source.label}", source.url or web_address(source.location)) for source in run.sources]
    notes += [(str(remark), None) for remark in remarks if remark]
    return Post(run.answer, notes=notes, buttons=_buttons(run.run_id, language, "up", "down", *_offer(run)))


def _approval(approval: Approval, message: Message) -> Post:
    language, arguments, asks = message.language, dict(approval.arguments), approval.is_question
    title = say("has_a_question", language, approval.agent) if asks else say("asks_to_run", language, approval.tool)
    question = str(arguments.pop("prefix", "")) if asks else ""
    lines = [_visible(f"{name}: {json.dumps(value, ensure_ascii=False)}") for name, value in arguments.items()]
    post = Post(details=paragraphs(title, approval.reason, question, "\n".join(lines)))
    if approval.status != "open":
        decided = " · ".join(filter(None, [say(approval.status, language), approval.decided_by_name]))
        return replace(post, notes=[(decided, None)])
    if approval.by:
        post = replace(post, notes=[(say("group_decides", language, approval.by), None)])
        if not message.shared:  # Only the asker would see the buttons.
            return post
    (label, approve), decline = _buttons(approval.id, language, "approve", "decline")
    buttons = [(say("send_answer", language) if asks else label, approve), decline]
    return replace(post, question=say("your_answer", language) if asks else "", buttons=buttons)


def _handover(run: Run, step: HandoverStep, language: Language | None) -> list[Post]:
    text = as_markdown(run.answer)
    if step.kind == "reply":
        text = paragraphs(as_markdown(notice("person_reply", language, name_in(step, language))), text)
    leaving = _buttons(run.run_id, language, "leave_person") if step.kind in ("asked", "taken") else []
    return [Post(text, buttons=leaving)] if text else []


def _offer(run: Run) -> list[Action]:
    return ["ask_person"] if run.offers_handover else []


def _buttons(target: str, language: Language | None, *actions: Action) -> list[tuple[str, Press]]:
    return [(say(action, language), Press(action=action, target=target, language=language)) for action in actions]


def _split(post: Post) -> list[Post]:
    """Split a post to fit the platforms' limits. The buttons go on the last part, below all that they refer to."""
    notes = [(_line(label), url if len(url or "") <= URL_CHARACTERS else None) for label, url in post.notes]
    parts = [Post(text) for text in markdown_pieces(inert(post.text), TEXT_UNITS)]
    parts += [Post(details=details) for details in pieces(post.details, DETAIL_UNITS)]
    parts[-1] = replace(parts[-1], notes=notes[:MOST_NOTES])
    parts += [Post(notes=notes[start : start + MOST_NOTES]) for start in range(MOST_NOTES, len(notes), MOST_NOTES)]
    return [*parts[:-1], replace(parts[-1], question=post.question, buttons=post.buttons)]


def _line(label: str) -> str:
    line = " ".join(label.split())
    return line if len(line) <= NOTE_CHARACTERS else f"{line[:NOTE_CHARACTERS]}…"


def _visible(text: str) -> str:
    """Spell out the characters that hide or reorder text, so that a person sees exactly what they approve."""
    hidden = "Cc", "Cf", "Zl", "Zp"
    return "".join(f"\\u{{{ord(sign):x}}}" if unicodedata.category(sign) in hidden else sign for sign in text)

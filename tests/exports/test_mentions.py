"""Clients that show no files are told that a run has some."""

from deskhand.channels.platform import Message
from deskhand.channels.posts import posts_of
from deskhand.core.events import FileLink
from deskhand.server.protocols.plain_text import DETAILS
from tests.exports.samples import answered

RUN = answered(files=[FileLink(id=1, name="a.csv", url="/runs/r/export?format=csv")])


def test_a_chat_room_is_told_where_to_get_the_file():
    [post] = posts_of(RUN, Message.model_construct(text="Which city sold the most?", shared=False))
    assert ("A file cannot be sent here. Ask in the console to download it.", None) in post.notes


def test_other_protocols_list_the_files_beside_the_text():
    assert RUN.model_dump(include=DETAILS)["files"] == [{"id": 1, "name": "a.csv", "url": "/runs/r/export?format=csv"}]

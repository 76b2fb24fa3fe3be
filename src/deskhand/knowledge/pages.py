"""The pages of documents and attachments as pictures, for those who may read them."""

from deskhand.access.labelling import version_of
from deskhand.core.errors import Conflict, InputError
from deskhand.core.user import User
from deskhand.knowledge.library import Library
from deskhand.knowledge.page_drawing import DrawnPage
from deskhand.readers import has_pages


async def page_of(
    library: Library, document_id: str, number: int, version: str, *, user: User, collections: list[str]
) -> DrawnPage:
    """Return a page as models are shown it. Raise if the user may not read it, or if it is not of a given `version`."""
    name, content = await library.original(document_id, user=user, collections=collections)
    if version and version != version_of(content.digest):
        raise Conflict("The document has changed.")
    if not has_pages(name):
        raise InputError("Only PDF files and pictures have pages that can be shown.")
    return await library.previews.page(name, content, number, user)
